"""Playing a game against the engine, watching it think, and replaying the game."""
