"""Training the network of chess by self-play."""
