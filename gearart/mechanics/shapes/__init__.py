"""The outlines of gears that are not round."""
