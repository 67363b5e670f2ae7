"""Stepping through one search."""
