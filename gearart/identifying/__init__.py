"""`identify`: from a drawing back to its gears."""
