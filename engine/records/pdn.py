"""Checkers, in Portable Draughts Notation. `1-0` is a win for Black, who moves first."""

import re
from collections.abc import Mapping

from engine.errors import InvalidInput, quoted
from engine.records.notation import Notation
from engine.records.record import Format

ENGLISH = "21"
ONLY_ENGLISH = f"only English checkers, GameType {ENGLISH}, is played here"


class CheckersNotation(Notation):
    formats = (Format.PDN,)
    word = re.compile(r"(?i)\d\d?(?:[-x×:]\d\d?)+")
    setup = re.compile(r"(?i)[BW] ?:.*")
    pasted = re.compile(r"(?i)\b[BW](?::[BW](?:[K\d-]|, ?)*){2}(?::[HF]\d+)*\.?")

    def identity(self) -> dict[str, str]:
        return {"GameType": ENGLISH}

    def is_named(self, tags: Mapping[str, str]) -> bool:
        return tags.get("GameType", "")[:1].isdigit() or super().is_named(tags)

    def check(self, tags: Mapping[str, str]) -> None:
        kind = tags.get("GameType") or ENGLISH
        if kind.partition(",")[0].strip() != ENGLISH:
            raise InvalidInput(
                f"GameType {quoted(kind)} is another kind of draughts, and {ONLY_ENGLISH}"
            )
