"""Learnt guesses at which quiet move a search will choose."""
