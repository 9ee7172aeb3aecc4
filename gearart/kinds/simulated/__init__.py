"""Not a kind: what `rig`, `chain` and `table` share."""
