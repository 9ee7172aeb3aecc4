"""`gearart explore`: proposing designs, judging them, and choosing a varied set of the best."""
