"""Two settings on one position, side by side."""
