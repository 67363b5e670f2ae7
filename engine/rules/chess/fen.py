"""Forsyth-Edwards Notation, and the faults in a position that show without generating a move."""

import re
from collections import Counter
from dataclasses import dataclass

from engine.errors import InvalidInput, quoted
from engine.rules.typed import square_name

COLOURS = ("White", "Black")
LETTERS = "PNBRQKpnbrqk"
SQUARES = tuple(square_name(square % 8, square // 8) for square in range(64))
RANKS = tuple(SQUARES[first : first + 8] for first in range(56, -1, -8))
PGN_TAG = re.compile(r'\[\s*FEN\s*"([^"]*)"\s*\]', re.IGNORECASE)
CASTLING_ROOKS = {"K": "h1", "Q": "a1", "k": "h8", "q": "a8"}
HIGHEST_COUNT = 999_999


@dataclass(frozen=True, slots=True)
class Setup:
    pieces: dict[str, str]
    turn: int
    castling: tuple[str, ...]  # The squares of the rooks that may castle.
    passant: str
    clock: int
    number: int


def write_fen(setup: Setup) -> str:
    board = "/".join(["".join([setup.pieces.get(name, "1") for name in rank]) for rank in RANKS])
    for run in range(8, 1, -1):
        board = board.replace("1" * run, str(run))
    rights = "".join([right for right, rook in CASTLING_ROOKS.items() if rook in setup.castling])
    state = f"{'wb'[setup.turn]} {rights or '-'} {setup.passant or '-'}"
    # A game can be set up at the last move number that is read, and then be played on.
    return f"{board} {state} {setup.clock} {min(setup.number, HIGHEST_COUNT)}"


def read_fen(text: str) -> Setup:
    board, side, rights, passant, clock, number = _fields(text)
    pieces = _read_board(board)
    if side.lower() not in ("w", "b"):
        raise InvalidInput(f"the side to move is w or b, not {quoted(side)}")
    turn = "wb".index(side.lower())
    for colour in range(2):
        _check_army(pieces, colour)
    return Setup(
        pieces,
        turn,
        _read_castling(rights or _rights_at_home(pieces), pieces),
        _read_passant(passant.lower(), pieces, turn),
        _read_counter("the halfmove clock", clock),
        max(1, _read_counter("the move number", number)),  # Many programs write 0.
    )


def _fields(text: str) -> list[str]:
    """All six. Any but the first may be left out, and EPD goes on with operations ending in `;`."""
    if tag := PGN_TAG.fullmatch(text.strip()):
        text = tag[1]
    head, operations, _ = text.partition(";")
    fields = head.split()
    if operations and len(fields) > 4 and fields[4][0].isalpha():
        del fields[4:]
    if not 1 <= len(fields) <= 6:
        raise InvalidInput(
            "a FEN has 1 to 6 fields (pieces, side to move, castling, en passant square and two "
            f"counters); this has {len(fields)}"
        )
    return fields + ["w", "", "-", "0", "1"][len(fields) - 1 :]


def _read_board(board: str) -> dict[str, str]:
    rows = board.split("/")
    if len(rows) != 8:
        raise InvalidInput(f"a FEN has 8 ranks with / between them; this has {len(rows)}")
    pieces: dict[str, str] = {}
    for names, row in zip(RANKS, rows, strict=True):
        rank = names[0][1]
        if stray := re.search(f"[^1-8{LETTERS}]", row):
            raise InvalidInput(f"rank {rank}: {quoted(stray[0])} is not a piece or a count, 1 to 8")
        cells = "".join("." * int(mark) if mark.isdigit() else mark for mark in row)
        if len(cells) != 8:
            raise InvalidInput(f"rank {rank} has {len(cells)} squares, not 8")
        pieces |= {name: cell for name, cell in zip(names, cells, strict=True) if cell != "."}
    return pieces


def _check_army(pieces: dict[str, str], colour: int) -> None:
    army = {name: letter.upper() for name, letter in pieces.items() if letter.islower() == colour}
    counts, side = Counter(army.values()), COLOURS[colour]
    if counts["K"] != 1:
        raise InvalidInput(f"{side} has {counts['K'] or 'no'} kings, and needs exactly one")
    for name, letter in army.items():
        if letter == "P" and name[1] in "18":
            raise InvalidInput(f"a pawn cannot stand on the first or last rank, as on {name}")
    if counts["P"] > 8:
        raise InvalidInput(f"{side} has {counts['P']} pawns, and a side has 8 at most")
    if len(army) > 16:
        raise InvalidInput(f"{side} has {len(army)} pieces, and a side has 16 at most")
    dark = sum((ord(name[0]) + int(name[1])) % 2 == 0 for name in army if army[name] == "B")
    extras = (counts["Q"] - 1, counts["R"] - 2, counts["N"] - 2, dark - 1, counts["B"] - dark - 1)
    promoted = sum(max(0, extra) for extra in extras)
    if promoted > 8 - counts["P"]:
        raise InvalidInput(
            f"{side} has too many promoted pieces: {promoted}, with {counts['P']} of 8 pawns left"
        )


def _rights_at_home(pieces: dict[str, str]) -> str:
    """Where nothing is said, as in a problem, a king and a rook at home may castle."""
    return "".join(right for right in CASTLING_ROOKS if _is_at_home(right, pieces)) or "-"


def _is_at_home(right: str, pieces: dict[str, str]) -> bool:
    corner = CASTLING_ROOKS[right]
    found = pieces.get("e" + corner[1]), pieces.get(corner)
    return found == tuple("KR" if right.isupper() else "kr")


def _read_castling(rights: str, pieces: dict[str, str]) -> tuple[str, ...]:
    if rights == "-":
        return ()
    if not set(rights) <= set(CASTLING_ROOKS) or len(set(rights)) < len(rights):
        raise InvalidInput(f"castling rights are - or some of KQkq, not {quoted(rights)}")
    for right in rights:
        corner = CASTLING_ROOKS[right]
        home = "e" + corner[1]
        if not _is_at_home(right, pieces):
            raise InvalidInput(
                f"the castling right {right} needs {COLOURS[right.islower()]}'s king on {home} "
                f"and rook on {corner}"
            )
    return tuple(CASTLING_ROOKS[right] for right in rights)


def _read_passant(square: str, pieces: dict[str, str], turn: int) -> str:
    if square == "-":
        return ""
    start, skipped, landing = (square[0] + rank for rank in ("765", "234")[turn])
    if square not in SQUARES or square != skipped:
        raise InvalidInput(
            f"with {COLOURS[turn]} to move, the en passant square is - or on rank {skipped[1]}, "
            f"not {quoted(square)}"
        )
    if pieces.get(landing) != "pP"[turn] or start in pieces or skipped in pieces:
        raise InvalidInput(
            f"the en passant square is {square}, but no {COLOURS[1 - turn].lower()} pawn can have "
            f"just moved from {start} to {landing}"
        )
    return square


def _read_counter(name: str, text: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", text):
        raise InvalidInput(
            f"{name} is a whole number from 0 to {HIGHEST_COUNT:,}, not {quoted(text)}"
        )
    return int(text)
