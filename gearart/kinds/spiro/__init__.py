"""One wheel in or around one ring."""
