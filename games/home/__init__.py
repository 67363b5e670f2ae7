"""The front page: start a game, or go on with one."""
