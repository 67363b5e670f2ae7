"""One short page for each topic, around an example that the engine computes."""
