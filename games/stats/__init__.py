"""A visitor's record: results by game and level, accuracy over time, and how often they err."""
