"""The rules: one file for each game, behind the `Position` interface."""
