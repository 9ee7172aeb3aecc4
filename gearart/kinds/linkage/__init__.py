"""Planar mechanisms of cranks and bars."""
