"""What kinds share: rolling wheels, shaped outlines, teeth and kits, and solvers."""
