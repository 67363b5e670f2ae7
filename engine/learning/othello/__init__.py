"""Training Othello's pattern tables by self-play."""
