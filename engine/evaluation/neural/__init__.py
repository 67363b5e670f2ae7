"""Backgammon's neural network: what it is shown, its layers, and how its answer is read."""
