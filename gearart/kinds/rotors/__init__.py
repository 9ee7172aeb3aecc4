"""A chain of turning arms."""
