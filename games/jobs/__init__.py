"""Running engine work in the background, and streaming it to those who watch."""

from games.jobs.pool import start, stop

__all__ = ["start", "stop"]
