from engine.rules.bits cimport Bits, scramble
from engine.rules.position cimport Key, Move, Moves, Position, Status

cdef enum:
    COLUMNS = 7
    ROWS = 6
    CELLS = 42
    STRIDE = 7  # Bits from one column to the next.

cdef extern from *:
    const Bits BOTTOM_ROW "0x0040810204081ULL"
    const Bits ALL_CELLS "0xFDFBF7EFDFBFULL"
    const Bits ODD_ROWS "(0x0040810204081ULL * 0x15)"  # Rows 1, 3 and 5.
    const Bits FIRST_COLUMN "0x3FULL"

cdef struct Board:
    Bits mover  # The discs of the side to move.
    Bits taken
    int discs
    unsigned char columns[CELLS]  # Those played, in order: the position's text.

cdef inline Bits playable(Bits taken) noexcept nogil:
    """The lowest empty cell of each column."""
    return (taken + BOTTOM_ROW) & ALL_CELLS

cdef inline Key key_of(Bits mover, Bits taken) noexcept nogil:
    """The sum marks each column's height with one bit above the mover's discs, so it is unique."""
    return scramble(mover + taken + BOTTOM_ROW)

cdef inline Bits fours_along(Bits discs, int step) noexcept nogil:
    """The first cell of each line of four in one direction."""
    cdef Bits pairs = discs & (discs >> step)
    return pairs & (pairs >> 2 * step)

cdef inline bint has_four(Bits discs) noexcept nogil:
    return (fours_along(discs, 1) | fours_along(discs, STRIDE - 1)
            | fours_along(discs, STRIDE) | fours_along(discs, STRIDE + 1)) != 0

cdef inline Bits gaps_along(Bits discs, int step) noexcept nogil:
    cdef Bits two_before = (discs << step) & (discs << 2 * step)
    cdef Bits two_after = (discs >> step) & (discs >> 2 * step)
    return (two_before & ((discs << 3 * step) | (discs >> step))
            | two_after & ((discs >> 3 * step) | (discs << step)))

cdef inline Bits threats(Bits discs, Bits taken) noexcept nogil:
    """The empty cells that would give these discs four in a row."""
    return ((discs << 1) & (discs << 2) & (discs << 3) | gaps_along(discs, STRIDE - 1)
            | gaps_along(discs, STRIDE) | gaps_along(discs, STRIDE + 1)) & (ALL_CELLS ^ taken)

cdef class Connect4(Position):
    cdef Board board
