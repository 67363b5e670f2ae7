"""What self-play keeps of each position: a board to a diagram, and back."""

import cython
from cython.cimports.engine.learning.chess.samples import CASTLING_ROOK, Diagram
from cython.cimports.engine.rules.bits import Bits
from cython.cimports.engine.rules.chess.attacks import flip
from cython.cimports.engine.rules.chess.board import EMPTY, ROOK, BoardRef, survey


def drawn(board: BoardRef) -> Diagram:
    diagram = cython.declare(Diagram)
    digit: cython.int
    kind: cython.int
    for digit in range(3):
        squares: Bits = board.castling
        for kind in range(6):
            if kind + 1 >> digit & 1:
                squares |= board.kinds[kind]
        diagram.digits[digit] = flip(squares) if board.turn else squares
    diagram.rivals = flip(board.sides[0]) if board.turn else board.sides[1]
    return diagram


def coded(diagram: cython.pointer[Diagram], code: cython.int) -> Bits:
    squares: Bits = ~cython.cast(Bits, 0)
    digit: cython.int
    for digit in range(3):
        squares &= diagram.digits[digit] if code >> digit & 1 else ~diagram.digits[digit]
    return squares


def set_up(board: BoardRef, diagram: cython.pointer[Diagram]) -> cython.void:
    """Only the pieces' sets, the castling rights and the turn."""
    kind: cython.int
    for kind in range(6):
        board.kinds[kind] = coded(diagram, kind + 1)
    board.castling = coded(diagram, CASTLING_ROOK)
    board.kinds[cython.cast(cython.int, ROOK)] |= board.castling
    board.sides[0] = ~coded(diagram, 0) ^ diagram.rivals
    board.sides[1] = diagram.rivals
    board.turn = 0


def set_up_to_move(board: BoardRef, diagram: cython.pointer[Diagram]) -> cython.void:
    """Also what is needed to list the moves, but for a capture en passant."""
    square: cython.int
    kind: cython.int
    set_up(board, diagram)
    for square in range(64):
        board.squares[square] = EMPTY
        for kind in range(6):
            if board.kinds[kind] >> square & 1:
                board.squares[square] = kind
    survey(board, 0)
