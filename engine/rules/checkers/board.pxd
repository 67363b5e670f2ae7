"""The board. Black plays up from the bottom. Squares' numbers, and their bits:

8 |  . 32  . 31  . 30  . 29      . 34  . 33  . 32  . 31
7 | 28  . 27  . 26  . 25  .     30  . 29  . 28  . 27  .  (26)
6 |  . 24  . 23  . 22  . 21      . 25  . 24  . 23  . 22
5 | 20  . 19  . 18  . 17  .     21  . 20  . 19  . 18  .  (17)
4 |  . 16  . 15  . 14  . 13      . 16  . 15  . 14  . 13
3 | 12  . 11  . 10  .  9  .     12  . 11  . 10  .  9  .  (8)
2 |  .  8  .  7  .  6  .  5      .  7  .  6  .  5  .  4
1 |  4  .  3  .  2  .  1  .      3  .  2  .  1  .  0  .
     a  b  c  d  e  f  g  h

With bits 8, 17 and 26 left out, every step is a shift by 4 or 5, and none wraps round the board.

A move:  bits 0-31 the pieces captured (none is on the top row), 32-37 the origin, 38-43 the target,
44-61 the direction of each hop (nine at most), and 62 if it crowns a man.
"""

from engine.rules.bits cimport Bits, bit
from engine.rules.position cimport FIRST, Move

cdef enum:
    LAST_BIT = 34
    # Twelve pieces, each with 16 routes at most: those of a king among nine men, three by three.
    MAX_MOVES = 192
    ORIGIN_SHIFT = 32
    TARGET_SHIFT = 38
    HOPS_SHIFT = 44
    CROWNS_SHIFT = 62

cdef extern from *:
    const Bits DARK_SQUARES "0x7FBFDFEFFULL"
    const Bits BOTTOM_ROW "0x00000000FULL"
    const Bits TOP_ROW "0x780000000ULL"
    const Bits CENTRE "0x00198CC00ULL"  # 10, 11, 14, 15, 18, 19, 22 and 23.
    const Bits DOUBLE_CORNERS "0x440000011ULL"  # 1, 5, 28 and 32.

cdef struct Board:
    Bits pieces[2]  # Black's and White's.
    Bits kings
    int idle  # Plies since a capture or a man's move.
    int recurrences  # How often this position has stood before.

ctypedef Board* BoardRef

cdef inline Bits captured(Move move) noexcept nogil:
    return move & 0xFFFFFFFFULL

cdef inline int origin(Move move) noexcept nogil:
    return move >> ORIGIN_SHIFT & 63

cdef inline int target(Move move) noexcept nogil:
    return move >> TARGET_SHIFT & 63

cdef inline bint crowns(Move move) noexcept nogil:
    return move >> CROWNS_SHIFT

cdef inline Bits stepped(Bits squares, int direction) noexcept nogil:
    """Directions 0 and 1 lead down, 2 and 3 up: to squares in rising order."""
    return squares >> (5 - direction) if direction < 2 else squares << (2 + direction)

cdef inline Bits above(Bits squares) noexcept nogil:
    return (squares << 4 | squares << 5) & DARK_SQUARES

cdef inline Bits below(Bits squares) noexcept nogil:
    return (squares >> 4 | squares >> 5) & DARK_SQUARES

cdef inline Bits vacant(BoardRef board) noexcept nogil:
    return DARK_SQUARES ^ board.pieces[0] ^ board.pieces[1]

cdef inline Bits risers(BoardRef board, int player) noexcept nogil:
    """The player's pieces that may move up."""
    return board.pieces[player] if player == FIRST else board.pieces[player] & board.kings

cdef inline Bits fallers(BoardRef board, int player) noexcept nogil:
    return board.pieces[player] & board.kings if player == FIRST else board.pieces[player]

cdef inline Bits can_jump(Bits own, Bits rivals, Bits kings, int player) noexcept nogil:
    """Those of the player's `own` pieces that can capture."""
    cdef Bits empty = DARK_SQUARES ^ own ^ rivals
    cdef Bits up = rivals >> 4 & empty >> 8 | rivals >> 5 & empty >> 10
    cdef Bits down = rivals << 4 & empty << 8 | rivals << 5 & empty << 10
    return own & (up | down & kings if player == FIRST else down | up & kings)

cdef inline Bits jumpers(BoardRef board, int player) noexcept nogil:
    return can_jump(board.pieces[player], board.pieces[player ^ 1], board.kings, player)

cdef inline void move_pieces(BoardRef board, int player, Move move) noexcept nogil:
    cdef Bits ends = bit(origin(move)) ^ bit(target(move))
    board.pieces[player] ^= ends
    board.pieces[player ^ 1] ^= captured(move)
    if board.kings & bit(origin(move)):
        board.kings ^= ends
    board.kings = board.kings & ~captured(move) | <Bits>crowns(move) << target(move)
