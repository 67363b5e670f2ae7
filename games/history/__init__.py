"""A visitor's list of games."""
