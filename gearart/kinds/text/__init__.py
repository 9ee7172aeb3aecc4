"""Lettering, in single strokes or as outlines."""
