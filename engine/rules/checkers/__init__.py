"""English checkers: the bitboards, the position, and its notation."""
