"""Showing where in a text the reader stopped."""

import re
from dataclasses import dataclass
from typing import Self

_PLACE = re.compile(r"line (\d+), column (\d+): (.*)", re.DOTALL)
_REACH = 18  # Characters shown on either side: with more, a phone would hide the caret.


@dataclass(frozen=True, slots=True)
class Typo:
    line: int
    column: int
    cause: str
    before: str
    character: str
    after: str

    @classmethod
    def find(cls, text: str, message: str, lines_added: int = 0) -> Self | None:
        """None if the message names no place. The reader saw `lines_added` ahead of the text."""
        place = _PLACE.fullmatch(message)
        if place is None:
            return None
        line, column = int(place[1]) - lines_added, int(place[2])
        row = text.split("\n")[line - 1].rstrip("\r").replace("\t", " ")
        before, after = row[: column - 1], row[column:]
        return cls(
            line,
            column,
            place[3],
            before if len(before) <= _REACH else "…" + before[-_REACH:],
            row[column - 1 : column] or " ",
            after if len(after) <= _REACH else after[:_REACH] + "…",
        )
