"""Wheels within wheels."""
