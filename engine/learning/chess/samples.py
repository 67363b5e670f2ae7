"""What self-play keeps of each position: a board to a diagram, and back."""

import cython
from cython.cimports.engine.evaluation.chess.inputs import (
    CASTLING_ROOK,
    Diagram,
    coded,
    diagram_of,
)
from cython.cimports.engine.rules.bits import Bits, lowest
from cython.cimports.engine.rules.chess.attacks import flip
from cython.cimports.engine.rules.chess.board import EMPTY, ROOK, BoardRef, survey
from cython.cimports.libc.string import memset


def drawn(board: BoardRef) -> Diagram:
    diagram: Diagram = diagram_of(board)
    digit: cython.int
    if board.turn:
        for digit in range(3):
            diagram.digits[digit] = flip(diagram.digits[digit])
        diagram.black = flip(board.sides[0])
    return diagram


def set_up(board: BoardRef, diagram: cython.pointer[Diagram], turn: cython.int) -> cython.void:
    """What is needed to list the moves, but for a capture en passant."""
    kind: cython.int
    memset(board.squares, EMPTY, 64)
    board.castling = coded(diagram, CASTLING_ROOK)
    for kind in range(6):
        pieces: Bits = coded(diagram, kind + 1) | (board.castling if kind == ROOK else 0)
        board.kinds[kind] = pieces
        while pieces:
            board.squares[lowest(pieces)] = kind
            pieces &= pieces - 1
    board.sides[0] = ~coded(diagram, 0) ^ diagram.black
    board.sides[1] = diagram.black
    board.turn = turn
    survey(board, 0)
