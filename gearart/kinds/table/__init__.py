"""The `table` kind: a board that swings under a fixed pen."""
