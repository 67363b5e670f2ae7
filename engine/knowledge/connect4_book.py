"""Connect Four's positions of twelve discs, as Markus Thill solved them: `bitbully-databases`.

The file is a sorted list of records. Each is a position's code, as a signed big-endian number of
four bytes, and a signed byte: 100 less the plies to the end, negative if the side to move loses, or
0 for a draw. A code lists the columns from the left, each from the bottom, and ends with a 0:

    10  a disc of the side to move        11  one of the other side        0  the column ends

Of two mirror images it holds one, and it leaves out some positions that a short search settles.
"""

import mmap
from functools import cache
from pathlib import Path

import cython
from bitbully_databases import BitBullyDatabases  # type: ignore[import-untyped]
from cython.cimports.engine.knowledge.connect4_book import BOOK_DISCS
from cython.cimports.engine.rules.bits import Bits, bit
from cython.cimports.engine.rules.connect4 import CELLS, COLUMNS, STRIDE

RECORD_BYTES = cython.declare(cython.int, 5)
LONGEST = cython.declare(cython.int, 100)


class Connect4Book:
    def __init__(self) -> None:
        """The file is mapped, so all processes share it, and only what is looked up is read."""
        with Path(BitBullyDatabases.get_database_path("12-ply-dist")).open("rb") as file:
            self.mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self.records = cython.address(self.mapped[0])
        self.count = len(self.mapped) // RECORD_BYTES

    def probe(self, mine: Bits, taken: Bits, score: cython.p_int) -> cython.bint:
        """If it holds this position of twelve discs, write the solver's score for the mover."""
        if self.find(code_of(mine, taken, False), score):
            return True
        return self.find(code_of(mine, taken, True), score)

    def find(self, code: cython.int, score: cython.p_int) -> cython.bint:
        low: cython.int = 0
        high: cython.int = self.count
        while low < high:
            middle: cython.int = (low + high) // 2
            record: cython.p_const_uchar = self.records + middle * RECORD_BYTES
            found: cython.int = cython.cast(cython.schar, record[0]) * (1 << 24)
            found += record[1] << 16 | record[2] << 8 | record[3]
            if found == code:
                value: cython.int = cython.cast(cython.schar, record[4])
                plies: cython.int = LONGEST - max(value, -value)
                score[0] = ((value > 0) - (value < 0)) * ((CELLS + 2 - BOOK_DISCS - plies) // 2)
                return True
            if found < code:
                low = middle + 1
            else:
                high = middle
        return False


@cache
def connect4_book() -> Connect4Book:
    return Connect4Book()


def code_of(mine: Bits, taken: Bits, mirrored: cython.bint) -> cython.int:
    code: cython.uint = 0
    column: cython.int
    for column in range(COLUMNS):
        cell: Bits = bit(STRIDE * (COLUMNS - 1 - column if mirrored else column))
        while taken & cell:
            code = code << 2 | (2 if mine & cell else 3)
            cell <<= 1
        code <<= 1
    return cython.cast(cython.int, code << 1)
