"""Runs of Samuel's learner: starting, watching and keeping them."""
