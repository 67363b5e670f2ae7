"""Matches between two settings or weight sets, played in the background."""
