"""Evaluations that change: learnt, edited by hand, and matched against each other."""
