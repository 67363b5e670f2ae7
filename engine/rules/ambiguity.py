"""A move that can be read in more than one way."""

from collections.abc import Sequence

from engine.errors import InvalidInput


class AmbiguousMove(InvalidInput):
    """`readings` are the legal moves that it could be. A game's later moves may settle which."""

    def __init__(self, message: str, readings: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.readings = readings
