"""The `rig` kind: a harmonograph built from parts."""
