"""Games whose moves are run together in a string: f5d6c3, 4453, b2a1c3."""

import re
from collections.abc import Iterator, Mapping, Sequence

from engine.errors import InvalidInput, quoted
from engine.records.game_text import Word
from engine.records.notation import Notation
from engine.records.record import Format, extended
from engine.rules.position import Position

_SCORE = re.compile(r"(\d\d?)[-:](\d\d?)")
_SIGNED = re.compile(r"[-+]?\d\d?")


class StringNotation(Notation):
    formats = (Format.TAGGED, Format.BARE)
    # One move, or whatever stands in its place: nothing but separators may be skipped.
    move = re.compile(r"(?i)[a-z]\d+|[^-;/.]+")

    def moves_in(self, words: Sequence[Word], index: int) -> list[str]:
        moves = self.move.findall(words[index].text)
        if not moves and index and not self.move.search(words[index - 1].text):
            raise InvalidInput("this is a row of a diagram, and a game is read from its moves")
        return moves


class TicTacToeNotation(StringNotation):
    word = re.compile(r"(?i)(?:[a-c][1-3][-;]?)+")
    setup = re.compile(r"(?i)(?:[XO.]{3}/?){3}")
    pasted = re.compile(r"(?i)\A(?:[XO.]{3}/?){3}(?![XO.*])")


class Connect4Notation(StringNotation):
    word = re.compile(r"(?:\d;?)+")
    setup = re.compile(r"\d+")
    positions_are_moves = True
    move = re.compile(r"[^-;/.]")

    def moves_in(self, words: Sequence[Word], index: int) -> list[str]:
        """Solvers' test sets put a position's score after it, on the same line."""
        text, line = words[index]
        on_its_line = [word for word in words[max(0, index - 2) : index + 2] if word.line == line]
        is_tail = len(on_its_line) == 2 and on_its_line[1] is words[index]
        if is_tail and len(string := on_its_line[0].text) > 2 and _SIGNED.fullmatch(text):
            if text[0] in "-+0":
                return []
            raise InvalidInput(
                f"{quoted(text)} could be moves or a score: write {string[:42]}{text} if it is "
                f"moves, or {string[:42]} alone if it is a score"
            )
        return super().moves_in(words, index)


class OthelloNotation(StringNotation):
    """Transcripts leave passes out, and give the result in discs: 43-21, Black's first."""

    word = re.compile(r"(?i)(?:[a-h][1-8][-;]?|pass|pa|ps|--)+")
    setup = re.compile(r"(?i)[-XO*. ]{65,}")
    pasted = re.compile(r"(?i)[-XO*.]{64} ?[XO*](?![\w*.-]| to )")
    move = re.compile(r"(?i)pass|pa|ps|--|[a-z]\d+|[^-;/.]+")

    def is_named(self, tags: Mapping[str, str]) -> bool:
        return tags.get("Game", "").lower() == "reversi" or super().is_named(tags)

    def moves_in(self, words: Sequence[Word], index: int) -> list[str]:
        is_score = 0 < index == len(words) - 1 and _SCORE.fullmatch(words[index].text)
        return [] if is_score else super().moves_in(words, index)

    def play(self, position: Position, written: str) -> Position:
        if written[-1].isdigit() and position.legal_moves() == ["pass"]:
            position = position.play("pass")
        return extended(position, written.lower())

    def outcome(self, result: str) -> int | None:
        if score := _SCORE.fullmatch(result):
            black, white = map(int, score.groups())
            return (black > white) - (black < white)
        return super().outcome(result)

    def labels(self, start: Position, moves: Sequence[str]) -> Iterator[str]:
        # A pass that ends the record could not be inferred.
        return ("" if m == "pass" and n < len(moves) else m for n, m in enumerate(moves, 1))
