"""One side's pieces, seen from its own end of the board: the same code then serves both sides."""

cimport cython
from libc.stdint cimport int32_t, int64_t

from engine.rules.bits cimport Bits

# A middlegame figure in the low half and an endgame figure in the high half, to be added as one.
ctypedef int64_t Score

cdef struct Army:
    Bits kinds[6]
    Bits all
    Bits attacks[6]  # By kind.
    Bits attacked
    Bits attacked_twice
    Bits zone  # The squares round the king.
    Bits castling
    int king
    int pressure  # Danger to the rival king from the pieces that reach its zone.
    int material  # Without pawns, in the usual 3, 3, 5 and 9.
    bint to_move

ctypedef Army* ArmyRef

cdef inline Score pair(int middle, int end) noexcept nogil:
    return <Score>end * 0x100000000LL + middle

@cython.cdivision(True)
cdef inline int taper(Score score, int phase) noexcept nogil:
    """Phase 24 is the opening, and 0 a pawn ending. Rounding towards 0 favours neither side."""
    cdef int middle = <int32_t>score
    return (middle * phase + <int>((score - middle) >> 32) * (24 - phase)) // 24

cdef inline Bits ahead_of(Bits squares) noexcept nogil:
    squares |= squares << 8
    squares |= squares << 16
    return (squares | squares << 32) << 8

cdef inline Bits behind(Bits squares) noexcept nogil:
    squares |= squares >> 8
    squares |= squares >> 16
    return (squares | squares >> 32) >> 8

cdef inline int gap(int one, int other) noexcept nogil:
    return one - other if one > other else other - one

cdef inline int distance(int one, int other) noexcept nogil:
    """In king's steps."""
    return max(gap(one & 7, other & 7), gap(one >> 3, other >> 3))

cdef inline void add_attacks(ArmyRef army, int kind, Bits squares) noexcept nogil:
    army.attacks[kind] |= squares
    army.attacked_twice |= army.attacked & squares
    army.attacked |= squares
