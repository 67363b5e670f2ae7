"""Boards as programs print them and people draw them, turned into each game's own notation."""

import re
from collections.abc import Callable

from engine.errors import InvalidInput
from engine.rules.connect4 import Connect4
from engine.rules.position import Position

Rows = list[str]  # From the top, with a dot for an empty square.

_EMPTY = dict.fromkeys(map(ord, "-_·⭘⬜⬛◻"), ".")
_FRAME = re.compile(r"[\s|│,'\"\[\]\ufe0f]")
_RULE = re.compile(r"\s*(?:[-_]{9,}|[-_]{7})\s*")  # A line under the board, not a row of it.
_TURN = re.compile(
    r"(?im)(?<!\S)(?P<side>black|white|[*XO●○])(?:'s)?\s+(?:to move|to play|turn|moves next)"
    r"|^\s*(?:(?:turn|to move|side)\s*:?\s*)?(?P<alone>black|white|[*XO●○])\s*\Z"
)


def from_diagram(game: str, text: str) -> str | None:
    """None if the text holds no diagram of that game's board."""
    return _READERS[game](text) if game in _READERS else None


def _rows(text: str, width: int, height: int, marks: dict[str, str]) -> Rows | None:
    """`marks` gives, for each kind of piece, the signs that stand for it. A row may have a frame
    and a number on either side, and remarks to its right."""
    table = _EMPTY | {ord(sign): mark for mark, signs in marks.items() for sign in signs}
    row = re.compile(rf"\d?([.{''.join(marks)}]{{{width}}})(?![.{''.join(marks)}])")
    rows = []
    for line in text.splitlines():
        line = re.sub(r"(?<=[|│])\s+(?=[|│])|(?<=['\"]) ?(?=['\"])", ".", line)
        cells = _FRAME.sub("", re.split(r"(?<=\S)(?<![|│]) {3,}(?![ |│])", line.strip())[0])
        if not _RULE.fullmatch(line) and (match := row.match(cells.translate(table))):
            rows.append(match[1])
    return rows if len(rows) == height else None


def _tictactoe(text: str) -> str | None:
    lines = [line for line in re.split(r"\n|(?<=\]),", text) if "--" not in line]
    # Between bars, an empty square is often a blank, or the number by which it is chosen.
    for number, line in enumerate(lines):
        if len(cells := line.split("|")) == 3:
            lines[number] = "".join(cell.strip()[-1:] or "." for cell in cells)
            lines[number] = re.sub("[1-9]", ".", lines[number])
    rows = _rows("\n".join(lines), 3, 3, {"X": "Xx✕❌", "O": "Oo⭕"})
    return "".join(rows) if rows else None


def _othello(text: str) -> str | None:
    rows = _rows(text, 8, 8, {"X": "Xx*●⚫", "O": "Oo○⚪"})
    if rows is None:
        return None
    turn = _TURN.search(text)
    if not turn:
        raise InvalidInput(
            "this diagram does not say whose move it is: "
            "add the line “Black to move” or “White to move”"
        )
    is_black = (turn["side"] or turn["alone"]).lower() in ("black", "*", "x", "●")
    return f"{''.join(rows)} {'X' if is_black else 'O'}"


def _chess(text: str) -> str | None:
    figurines = zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True)
    rows = _rows(text, 8, 8, {letter: letter + figurine for letter, figurine in figurines})
    if rows is None:
        return None
    board = "/".join(re.sub(r"\.+", lambda run: str(len(run[0])), row) for row in rows)
    return f"{board} {'b' if re.search('(?i)black to (move|play)', text) else 'w'}"


def _connect4(text: str) -> str | None:
    columns, height = Connect4.size
    rows = _rows(text, columns, height, {"X": "XxRr🔴", "O": "OoYy🟡"})
    if rows is None:
        return None
    stacks = ["".join(column).rstrip(".") for column in zip(*reversed(rows), strict=True)]
    for number, stack in enumerate(stacks, 1):
        if "." in stack:
            raise InvalidInput(f"column {number} has a disc with nothing under it")
    red, yellow = ("".join(stacks).count(disc) for disc in "XO")
    if abs(red - yellow) > 1:
        raise InvalidInput(f"this position cannot arise: one side has {red} discs to {yellow}")
    order = "OX" if yellow > red else "XO"
    failed: set[tuple[int, ...]] = set()

    def finish(position: Position, heights: tuple[int, ...]) -> Position | None:
        """A position is written as its moves, so find an order in which the discs can have come."""
        if position.ply == red + yellow:
            return position
        if heights in failed or position.outcome() is not None:
            return None
        for column, top in enumerate(heights):
            if stacks[column][top : top + 1] == order[position.turn]:
                higher = (*heights[:column], top + 1, *heights[column + 1 :])
                if end := finish(position.play(str(column + 1)), higher):
                    return end
        failed.add(heights)
        return None

    if end := finish(Connect4(), (0,) * columns):
        return end.text()
    raise InvalidInput("this position cannot arise: no order of moves leads to it")


_READERS: dict[str, Callable[[str], str | None]] = {
    "tictactoe": _tictactoe,
    "connect4": _connect4,
    "othello": _othello,
    "chess": _chess,
}
