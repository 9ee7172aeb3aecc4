"""Toothed cones that draw on a sphere."""
