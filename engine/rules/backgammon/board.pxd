"""Each side counts its checkers from its own end, so its point p is the other side's 25 − p:

index   0     1 … 6    7 … 18     19 … 24          25
        off   home     outfield   the other home   bar

A set of points has bit p for point p. A move is up to four hops, one for each die played, sorted
so that the highest origin comes first. A roll has a bit of its own:

bits    41     40      39 … 30   29 … 20   19 … 10   9 … 5    4 … 0
move    0      1       hop 4     hop 3     hop 2     origin   target
roll    1      0                                     high     low
"""

from engine.rules.bits cimport Bits, bit, leading_zeros
from engine.rules.position cimport Move

cdef enum:
    OFF = 0
    HOME = 6  # The highest point of the home board.
    FAR_HOME = 19  # The lowest point of the opponent's.
    BAR = 25
    CHECKERS = 15
    SIDE_BYTES = 32  # Whole words, for the hash.
    POINT_BITS = 5
    HOP_BITS = 10
    # A double shares four hops among 15 checkers, in C(18, 4) ways at most. Other rolls have 450.
    MAX_MOVES = 3060

cdef extern from *:
    const Move PASS "(1ULL << 40)"
    const Move ROLL "(1ULL << 41)"

ctypedef unsigned char* Side

cdef struct Board:
    unsigned char checkers[2][SIDE_BYTES]
    int high  # The dice, or 0 before the roll.
    int low
    bint opening  # Nobody has moved, so the roll cannot be a double.

cdef inline int highest(Bits points) noexcept nogil:
    """OFF if there are none."""
    return 63 - leading_zeros(points | 1)

cdef inline Move hop(int origin, int target) noexcept nogil:
    return origin << POINT_BITS | target

cdef inline int origin_of(Move hops) noexcept nogil:
    """Of the first hop; 0 if there is none."""
    return hops >> POINT_BITS & 31

cdef inline int target_of(Move hops) noexcept nogil:
    return hops & 31

cdef inline Move hops_of(Move move) noexcept nogil:
    return move & (PASS - 1)

cdef inline void play_hops(Side mine, Side theirs, Move move) noexcept nogil:
    cdef Move hops = hops_of(move)
    cdef int target
    while hops:
        target = target_of(hops)
        mine[origin_of(hops)] -= 1
        mine[target] += 1
        if target != OFF and theirs[BAR - target]:
            theirs[BAR - target] = 0
            theirs[BAR] += 1
        hops >>= HOP_BITS

cdef inline Bits points_with(Side side, int least) noexcept nogil:
    """Where the side has that many checkers or more, the bar included."""
    cdef Bits points = 0
    cdef int point
    for point in range(1, BAR + 1):
        points |= <Bits>(side[point] >= least) << point
    return points

cdef inline Bits facing(Bits points) noexcept nogil:
    """The same points as the other side numbers them, without the bar."""
    cdef unsigned int x = points
    x = (x & 0x55555555U) << 1 | x >> 1 & 0x55555555U
    x = (x & 0x33333333U) << 2 | x >> 2 & 0x33333333U
    x = (x & 0x0F0F0F0FU) << 4 | x >> 4 & 0x0F0F0F0FU
    x = x << 24 | (x & 0xFF00U) << 8 | x >> 8 & 0xFF00U | x >> 24
    return x >> (31 - BAR) & (bit(BAR) - 2)
