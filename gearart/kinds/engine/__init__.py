"""Engine turning: the rose engine and the straight-line engine."""
