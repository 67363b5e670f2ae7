"""Measurements of speed, memory and strength, each beside its peer in the same run."""
