"""An SVG as a source: whether it still shows its design, and its lines when it does not."""
