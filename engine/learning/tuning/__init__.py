"""Tuning an evaluation by logistic regression on games that the engine plays against itself."""
