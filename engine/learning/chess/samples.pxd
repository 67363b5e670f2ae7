"""What self-play keeps of each position."""

from engine.rules.bits cimport Bits
from engine.rules.chess.attacks cimport flip
from engine.rules.chess.board cimport EMPTY, ROOK, BoardRef, survey

cdef enum:
    CASTLING_ROOK = 7

cdef struct Diagram:  # A board as its mover sees it: all that an evaluation reads, in 32 bytes.
    Bits digits[3]  # Of each square's kind plus one, in binary.
    Bits rivals

cdef struct Sample:
    Diagram board
    Diagram leaf  # The end of the line that the search chose.
    short score  # The search's. Like `outcome`, it is for the mover.
    signed char leaf_sign  # The score is the leaf's evaluation times this; 0 if it is no such thing.
    signed char outcome
    char quiet  # Whether quiescence would let the evaluation stand.
    char last  # Of its game.
    unsigned char origin, target  # Of the move chosen, if it is not noisy; else both are 0.

cdef inline Diagram drawn(BoardRef board) noexcept nogil:
    cdef Diagram diagram
    cdef Bits squares
    cdef int kind, digit
    for digit in range(3):
        squares = board.castling
        for kind in range(6):
            if kind + 1 >> digit & 1:
                squares |= board.kinds[kind]
        diagram.digits[digit] = flip(squares) if board.turn else squares
    diagram.rivals = flip(board.sides[0]) if board.turn else board.sides[1]
    return diagram

cdef inline Bits coded(Diagram* diagram, int code) noexcept nogil:
    cdef Bits squares = ~(<Bits>0)
    cdef int digit
    for digit in range(3):
        squares &= diagram.digits[digit] if code >> digit & 1 else ~diagram.digits[digit]
    return squares

cdef inline void set_up(BoardRef board, Diagram* diagram) noexcept nogil:
    """Only the pieces' sets, the castling rights and the turn."""
    cdef int kind
    for kind in range(6):
        board.kinds[kind] = coded(diagram, kind + 1)
    board.castling = coded(diagram, CASTLING_ROOK)
    board.kinds[<int>ROOK] |= board.castling
    board.sides[0] = ~coded(diagram, 0) ^ diagram.rivals
    board.sides[1] = diagram.rivals
    board.turn = 0

cdef inline void set_up_to_move(BoardRef board, Diagram* diagram) noexcept nogil:
    """Also what is needed to list the moves, but for a capture en passant."""
    cdef int square, kind
    set_up(board, diagram)
    for square in range(64):
        board.squares[square] = EMPTY
        for kind in range(6):
            if board.kinds[kind] >> square & 1:
                board.squares[square] = kind
    survey(board, 0)
