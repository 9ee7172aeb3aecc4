"""Not a kind: what `spiro` and `nested` share."""
