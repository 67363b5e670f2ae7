"""Chess, in Portable Game Notation."""

import re
from collections.abc import Iterator, Mapping, Sequence

from engine.errors import InvalidInput, quoted
from engine.records.notation import Notation
from engine.records.record import Format, extended
from engine.rules.chess.position import Chess
from engine.rules.position import Position

OUR_RULES = ("", "standard", "chess", "normal", "classical", "from position")

_SAN = re.compile(r"([NBRQK]?)([a-h]?)([1-8]?)x?([a-h][1-8])[+#]?")


class ChessNotation(Notation):
    formats = (Format.PGN,)
    word = re.compile(
        r"(?i)(?:(?:[nbrqk♔-♟]?[a-h]?[1-8]?[-x×:]?[a-h][1-8]|[a-h][x:]?[a-h])=?[nbrq♔-♟]?"
        r"|[o0](-[o0])+|[^\W\d_]{1,2}x?[a-h][1-8]|(?:[pnbrqk]|kt){1,3}-(?:[nbrqk]|kt){1,2}[1-8])[+#]?"
    )
    setup = re.compile(r"(?:\w+/){7}.*")
    pasted = re.compile(
        r"(?:\w+/){7}\w+(?:\s+[wb]\b(?:\s+(?:-|[KQkq]+)(?!\S)(?:\s+(?:-|[a-h][36])(?!\S)"
        r"(?:\s+\d+(?![\d.])){0,2})?)?)?"
    )
    is_annotated = True

    def identity(self) -> dict[str, str]:
        return {}

    def check(self, tags: Mapping[str, str]) -> None:
        if tags.get("Variant", "").lower() not in OUR_RULES:
            raise InvalidInput(f"only standard chess is played here, not {quoted(tags['Variant'])}")

    def play(self, position: Position, written: str) -> Position:
        return extended(position, _plainly(position, written) or written)

    def plies_before(self, start: Position) -> int:
        return 2 * (int(start.text().split()[-1]) - 1) + start.turn

    def labels(self, start: Position, moves: Sequence[str]) -> Iterator[str]:
        assert isinstance(start, Chess)
        return iter(start._line_labels(moves))


def _plainly(position: Position, written: str) -> str | None:
    """The move that ordinary SAN names. This is ten times as fast as the position's own reader,
    which is left every other spelling, and every refusal."""
    match = _SAN.fullmatch(written)
    if not match:
        return None
    piece, file, rank, target = match.groups()
    if not piece and file == target[0]:  # As in bb3, which is a bishop's move.
        return None
    if not piece and not file:
        file = target[0]
    moves = [
        move
        for move in position.legal_moves()
        if move[2:] == target and file in ("", move[0]) and rank in ("", move[1])
    ]
    pieces = position.pieces()
    moves = [move for move in moves if pieces[move[:2]].upper() == (piece or "P")]
    return moves[0] if len(moves) == 1 else None
