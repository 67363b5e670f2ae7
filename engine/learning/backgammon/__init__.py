"""Training backgammon's network by self-play, and building its bear-off table."""
