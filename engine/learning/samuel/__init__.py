"""Samuel's learner: A adjusts its weights after every move, and B takes them when A wins."""
