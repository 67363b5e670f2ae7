"""The errors that a caller's input can cause."""


class InvalidInput(ValueError):  # noqa: N818
    """Malformed text, an illegal move or a setting that does not apply."""


class IllegalMove(InvalidInput):
    """A move that is well formed, but that the rules forbid in this position."""


def quoted(text: object, limit: int = 40) -> str:
    """A user's input as a message shows it: on one line, and cut short if it is long."""
    shown = repr(text)
    return shown if len(shown) <= limit else shown[:limit] + "…"
