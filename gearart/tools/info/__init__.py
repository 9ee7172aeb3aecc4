"""`info`: what a design draws, and what it takes to plot."""
