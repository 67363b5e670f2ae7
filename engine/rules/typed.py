"""Text as people type, paste and read it."""

import math
from typing import TypeAlias

from engine.errors import InvalidInput, quoted

# Cython reads an annotation of `str` as "exactly str", and would refuse its subclasses.
Typed: TypeAlias = str

MOST_CHARACTERS = 1_000_000

_DASHES = "‐‑‒–—―−﹘﹣"
_INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060"
_PLAIN = (
    {full_width: chr(full_width - 0xFEE0) for full_width in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(map(ord, _DASHES), "-")
    | dict.fromkeys(map(ord, _INVISIBLE), " ")
    | dict.fromkeys(map(ord, "⁄∕"), "/")
    | dict.fromkeys(map(ord, "“”„"), '"')
)


def plain(text: object, what: str) -> str:
    """The text with ASCII for its look-alikes, one for one, so that each keeps its column."""
    if not isinstance(text, str):
        raise InvalidInput(f"{what} is written as text, not as {quoted(text)}")
    if len(text) > MOST_CHARACTERS:
        raise InvalidInput(f"{what} is limited to 1 MB of text; this has {len(text):,} characters")
    return text.translate(_PLAIN)


def square_name(column: int, row: int) -> str:
    """`a1` for column 0, row 0."""
    return f"{chr(ord('a') + column)}{row + 1}"


def number_text(value: float) -> str:
    """Six significant digits at most, with a true minus sign and ∞."""
    if math.isinf(value):
        text = "∞"
    elif 1e5 <= abs(value) < 1e15:
        text = f"{abs(value):.0f}"
    else:
        text = f"{abs(value):.6g}"
    return "−" + text if value < 0 else text
