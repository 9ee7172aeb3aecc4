"""A chain of pendulums."""
