"""Training chess's tables, network and policy by self-play."""
