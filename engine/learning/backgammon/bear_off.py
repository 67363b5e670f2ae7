"""Building the bear-off table: each home board's chances follow from those of lower numbers."""

import struct
from itertools import combinations_with_replacement
from typing import Any

import cython
from cython.cimports.engine.knowledge.tables.bear_off import (
    CERTAIN,
    HOME_BOARDS,
    MAX_ROLLS,
    home_number,
)
from cython.cimports.engine.rules.backgammon.board import (
    CHECKERS,
    HOME,
    HOP_BITS,
    MAX_MOVES,
    OFF,
    SIDE_BYTES,
    Side,
    hops_of,
    origin_of,
    target_of,
)
from cython.cimports.engine.rules.backgammon.moves import generate
from cython.cimports.engine.rules.position import Move
from cython.cimports.libc.string import memcpy, memset


def bear_off_table() -> bytes:
    """The table, as its file holds it."""
    last_off: RollCounts = RollCounts(CHECKERS)
    first_off: RollCounts = RollCounts(1)
    for side in sorted(_home_boards(), key=_number):
        last_off.fill(side)
        first_off.fill(side)
    return last_off.as_bytes() + first_off.as_bytes()


def _home_boards() -> list[bytes]:
    layouts = combinations_with_replacement(range(OFF, HOME + 1), CHECKERS)
    return [
        bytes(map(points.count, range(HOME + 1))).ljust(SIDE_BYTES, b"\0") for points in layouts
    ]


def _number(side: bytes) -> int:
    return home_number(side)


def number_after(side: Side, move: Move) -> cython.int:
    after = cython.declare(cython.uchar[SIDE_BYTES])
    memcpy(after, side, SIDE_BYTES)
    hops: Move = hops_of(move)
    while hops:
        after[origin_of(hops)] -= 1
        after[target_of(hops)] += 1
        hops >>= HOP_BITS
    return home_number(after)


class RollCounts:
    """The rolls needed to have `goal` checkers off, when each is played for the lowest mean."""

    def __init__(self, goal: int) -> None:
        self.goal = goal
        rows = memoryview(bytearray(8 * HOME_BOARDS * MAX_ROLLS))
        self.chances: Any = rows.cast("d", (HOME_BOARDS, MAX_ROLLS))
        self.means: Any = memoryview(bytearray(8 * HOME_BOARDS)).cast("d")

    def fill(self, side: Side) -> cython.void:
        if side[OFF] >= self.goal:
            return
        number: cython.int = home_number(side)
        self.chances[number, 0] = self.means[number] = 1
        high: cython.int
        low: cython.int
        rolls: cython.int
        for high in range(1, 7):
            for low in range(1, high + 1):
                probability: cython.double = 1.0 / 36 if high == low else 1.0 / 18
                child: cython.int = self.best_play(side, high, low)
                self.means[number] += probability * self.means[child]
                for rolls in range(1, MAX_ROLLS):
                    self.chances[number, rolls] += probability * self.chances[child, rolls - 1]

    def best_play(self, side: Side, high: cython.int, low: cython.int) -> cython.int:
        """The number of the home board that it leaves."""
        moves = cython.declare(Move[MAX_MOVES])
        nobody = cython.declare(cython.uchar[SIDE_BYTES])
        memset(nobody, 0, SIDE_BYTES)
        best: cython.int = 0
        for index in range(generate(side, nobody, high, low, moves)):
            child: cython.int = number_after(side, moves[index])
            if index == 0 or self.means[child] < self.means[best]:
                best = child
        return best

    def as_bytes(self) -> bytes:
        row = struct.Struct(f"<{MAX_ROLLS}H")
        rows: Any = memoryview(self.chances).tolist()
        return b"".join([row.pack(*[round(p * CERTAIN) for p in chances]) for chances in rows])
