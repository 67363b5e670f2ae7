from engine.rules.bits cimport Bits

cdef extern from *:
    Bits flip "__builtin_bswap64"(Bits) noexcept nogil  # The board seen from the other side.
    const Bits FILE_A "0x0101010101010101ULL"
    const Bits FILE_B "0x0202020202020202ULL"
    const Bits FILE_H "0x8080808080808080ULL"
    const Bits RANK_1 "0xFFULL"
    const Bits END_RANKS "0xFF000000000000FFULL"
    const Bits DARK_SQUARES "0xAA55AA55AA55AA55ULL"
    const Bits C2_TO_H7 "0x0080402010080400ULL"

cdef struct Tables:
    Bits knight[64]
    Bits king[64]
    Bits straight[64]  # A rook's moves on an empty board.
    Bits rising[64]  # The two diagonals through a square, without it.
    Bits falling[64]
    Bits across[8][64]  # By file and blockers: the attacks along a rank, copied to every rank.
    Bits upright[8][64]  # By rank and blockers: the attacks along the a-file.
    Bits between[64][64]
    Bits beyond[64][64]  # The ray from the first square through the second, to the edge.

cdef Tables tables

cdef Bits slide(int square, int files, int ranks, Bits taken) noexcept
cdef Bits leap(int square, int files, int ranks) noexcept
cdef void fill_rays(int square, int files, int ranks) noexcept

cdef inline int across_index(Bits blockers) noexcept nogil:
    return (blockers * FILE_B) >> 58

cdef inline int upright_index(Bits blockers) noexcept nogil:
    return ((blockers & FILE_A) * C2_TO_H7) >> 58

cdef inline Bits along(Bits line, int square, Bits taken) noexcept nogil:
    return line & tables.across[square & 7][across_index(line & taken)]

cdef inline Bits bishop_attacks(int square, Bits taken) noexcept nogil:
    return along(tables.rising[square], square, taken) | along(tables.falling[square], square, taken)

cdef inline Bits rook_attacks(int square, Bits taken) noexcept nogil:
    return (along(RANK_1 << (square & 56), square, taken)
            | tables.upright[square >> 3][upright_index(taken >> (square & 7))] << (square & 7))

cdef inline Bits knight_attacks(int square) noexcept nogil:
    return tables.knight[square]

cdef inline Bits king_attacks(int square) noexcept nogil:
    return tables.king[square]

cdef inline Bits straight_from(int square) noexcept nogil:
    return tables.straight[square]

cdef inline Bits diagonal_from(int square) noexcept nogil:
    return tables.rising[square] | tables.falling[square]

cdef inline Bits between(int one, int other) noexcept nogil:
    return tables.between[one][other]

cdef inline Bits ray(int origin, int through) noexcept nogil:
    return tables.beyond[origin][through]

cdef inline Bits west(Bits squares) noexcept nogil:
    return (squares & ~FILE_A) >> 1

cdef inline Bits east(Bits squares) noexcept nogil:
    return (squares & ~FILE_H) << 1

cdef inline Bits beside(Bits squares) noexcept nogil:
    return west(squares) | east(squares)

cdef inline Bits forward(Bits squares, int side) noexcept nogil:
    return squares >> 8 if side else squares << 8

cdef inline Bits pawn_attacks(Bits pawns, int side) noexcept nogil:
    return beside(forward(pawns, side))

cdef inline bint several(Bits squares) noexcept nogil:
    return squares & (squares - 1) != 0
