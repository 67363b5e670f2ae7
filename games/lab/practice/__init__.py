"""Exercises: setting, solving and marking them, and printing them with a key."""
