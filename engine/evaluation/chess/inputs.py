"""The network's inputs: a row of weights for each kind of piece, of each side, on each square.

A side sees the board from its own end, with its own king on the left. An orientation is what to
xor with a square to see it so. A rook that may still castle is a kind of its own.
"""

import cython
from cython.cimports.engine.evaluation.chess.evaluator import MATERIAL_TERMS, usual_worth
from cython.cimports.engine.evaluation.chess.inputs import CASTLING_ROOK, Diagram, DiagramRef
from cython.cimports.engine.evaluation.chess.layers import Changes, Rows
from cython.cimports.engine.rules.bits import Bits, has, lowest, popcount
from cython.cimports.engine.rules.chess.board import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    BoardRef,
)


def diagram_of(board: BoardRef) -> Diagram:
    diagram = cython.declare(Diagram)
    kinds: cython.pointer[Bits] = board.kinds
    diagram.digits[0] = board.castling | kinds[PAWN] | kinds[BISHOP] | kinds[QUEEN]
    diagram.digits[1] = board.castling | kinds[KNIGHT] | kinds[BISHOP] | kinds[KING]
    diagram.digits[2] = kinds[ROOK] | kinds[QUEEN] | kinds[KING]
    diagram.black = board.sides[1]
    return diagram


def coded(diagram: DiagramRef, code: cython.int) -> Bits:
    """The squares that have that code. The empty ones have 0."""
    squares: Bits = ~cython.cast(Bits, 0)
    digit: cython.int
    for digit in range(3):
        squares &= diagram.digits[digit] if code >> digit & 1 else ~diagram.digits[digit]
    return squares


def stage_of(diagram: DiagramRef) -> cython.int:
    """The outputs have a set of weights for every four pieces."""
    return (popcount(~coded(diagram, 0)) - 1) >> 2


def material_lead(diagram: DiagramRef) -> cython.int:
    """White's. The network adds to this, so that it stays sane in positions unlike any it met."""
    lead: cython.int = 0
    kind: cython.int
    for kind in range(MATERIAL_TERMS):
        pieces: Bits = coded(diagram, kind + 1)
        if kind == ROOK:
            pieces |= coded(diagram, CASTLING_ROOK)
        lead += usual_worth[kind] * (popcount(pieces) - 2 * popcount(pieces & diagram.black))
    return lead


def orientation_of(diagram: DiagramRef, side: cython.int) -> cython.int:
    king: cython.int = lowest(
        coded(diagram, KING + 1) & (diagram.black if side else ~diagram.black)
    )
    return 56 * side + (7 if king & 4 else 0)


def find_changes(
    before: DiagramRef, after: DiagramRef, orientation: cython.int, out: cython.pointer[Changes]
) -> cython.void:
    """The rows that turn the sums for one diagram into those for another."""
    changed: Bits = before.black ^ after.black
    digit: cython.int
    for digit in range(3):
        changed |= before.digits[digit] ^ after.digits[digit]
    list_rows(before, changed, orientation, cython.address(out.removed))
    list_rows(after, changed, orientation, cython.address(out.added))


def list_rows(
    diagram: DiagramRef, squares: Bits, orientation: cython.int, out: cython.pointer[Rows]
) -> cython.void:
    digits: cython.pointer[Bits] = diagram.digits
    rivals: Bits = ~diagram.black if orientation & 56 else diagram.black
    squares &= digits[0] | digits[1] | digits[2]
    out.count = popcount(squares)
    index: cython.int
    for index in range(out.count):
        square: cython.int = lowest(squares)
        code: cython.int = has(digits[0], square) + 2 * has(digits[1], square)
        code += 4 * has(digits[2], square)
        out.of[index] = (7 * has(rivals, square) + code - 1) * 64 + (square ^ orientation)
        squares &= squares - 1
