"""Othello's trained evaluation: the final disc difference that pattern tables predict.

Entries are twentieths of a disc and each weight is 5, so the score is in hundredths of a disc.
Every four moves begin a new phase, with tables of its own.
"""

import cython
from cython.cimports.engine.evaluation.evaluator import Values
from cython.cimports.engine.evaluation.patterns import (
    MOBILITY,
    MOVE_COUNTS,
    PARITY,
    PHASE_MOVES,
    PHASES,
    PLACES,
    ROW_CODES,
    TERMS,
    WORDS,
    Codes,
)
from cython.cimports.engine.rules.bits import Bits, popcount
from cython.cimports.engine.rules.othello import WIDTH, Board, Othello, mobility
from cython.cimports.libc.string import memcpy

from engine.evaluation import pattern_families as layout
from engine.evaluation.terms import Feature

if not cython.compiled:
    from engine.evaluation.evaluator import Evaluator
    from engine.rules.position import Position

PHASE_COUNT = PHASES
WEIGHT = 100 / layout.ENTRIES_PER_DISC
QUADRANT = cython.declare(Bits, 0x0F0F0F0F)
PHASE_SIZE = cython.declare(cython.int, layout.PHASE_SIZE)
READINGS = cython.declare(cython.int[TERMS], layout.READINGS)
TABLE_STARTS = cython.declare(cython.int[TERMS], layout.TABLE_STARTS)


def _fill_row_codes() -> None:
    patterns = [pattern for family in layout.FAMILIES for pattern in family.patterns()]
    discs: cython.int
    row: cython.int
    column: cython.int
    power: Bits
    place: cython.int
    for place, pattern in enumerate(patterns):
        for digit, square in enumerate(pattern):
            row, column, power = square // WIDTH, square % WIDTH, int(3**digit)
            power <<= place % 4 * 16
            for discs in range(256):
                ROW_CODES[row][discs][place // 4] += power * (discs >> column & 1)


_fill_row_codes()


class PatternEvaluator(Evaluator):
    features = tuple(
        [
            Feature(name, WEIGHT, f"{summary}: the learnt worth, in twentieths of a disc.")
            for name, summary in [
                *[(family.name, family.summary) for family in layout.FAMILIES],
                ("mobility", "How many legal moves each side has"),
                ("parity", "Who is due the last move, and the odd quadrants open to the mover"),
            ]
        ]
    )
    unit = 350

    def use_tables(self, content: bytes) -> None:
        """Every phase's entries in turn, as 16-bit numbers. They are shared, and only read."""
        if len(content) != 2 * PHASES * PHASE_SIZE:
            raise ValueError("these tables were made for other patterns")
        self.content = content
        self.entries = cython.cast(cython.p_short, cython.cast(cython.p_char, content))

    def measure(self, position: Position, out: Values) -> cython.void:
        board: Board = cython.cast(Othello, position).board
        codes = cython.declare(cython.ushort[PLACES])
        encode(board, codes)
        entries: cython.p_short = self.entries + phase_of(board) * PHASE_SIZE
        place: cython.int = 0
        for term in range(TERMS):
            table: cython.p_short = entries + TABLE_STARTS[term]
            total: cython.int = 0
            for _ in range(READINGS[term]):
                total += table[codes[place]]
                place += 1
            out[term] = total


def phase_of(board: Board) -> cython.int:
    return min((popcount(board.mover | board.waiter) - 4) // PHASE_MOVES, PHASES - 1)


def encode(board: Board, out: Codes) -> cython.void:
    """Which entry of its table each place reads."""
    words = cython.declare(Bits[WORDS])
    word: cython.int
    for word in range(WORDS):
        words[word] = 0
    row: cython.int
    for row in range(WIDTH):
        mine: cython.pointer[Bits] = ROW_CODES[row][board.mover >> WIDTH * row & 255]
        theirs: cython.pointer[Bits] = ROW_CODES[row][board.waiter >> WIDTH * row & 255]
        for word in range(WORDS):
            words[word] += mine[word] + 2 * theirs[word]
    memcpy(out, words, cython.sizeof(words))
    my_moves: cython.int = min(popcount(board.legal), MOVE_COUNTS - 1)
    their_moves: cython.int = min(popcount(mobility(board.waiter, board.mover)), MOVE_COUNTS - 1)
    out[MOBILITY] = my_moves * MOVE_COUNTS + their_moves
    empty: Bits = ~(board.mover | board.waiter)
    out[PARITY] = odd_quadrants_open(empty, board.legal) * 4 + popcount(empty) % 4


def odd_quadrants_open(empty: Bits, legal: Bits) -> cython.int:
    """The quadrants with an odd number of empty squares, and a legal move."""
    count: cython.int = 0
    index: cython.int
    for index in range(4):
        quadrant: Bits = QUADRANT << (index & 1) * 4 + (index >> 1) * 32
        count += popcount(empty & quadrant) & (legal & quadrant != 0)
    return count
