"""Real gears: kits of parts, and the shape and limits of involute teeth."""
