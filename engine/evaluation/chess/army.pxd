"""One side's pieces, seen from its own end of the board: the same code then serves both sides."""

from libc.stdint cimport int64_t

from engine.rules.bits cimport Bits
from engine.rules.chess.attacks cimport beside, flip

# A middlegame figure in the low half and an endgame figure in the high half, to be added as one.
ctypedef int64_t Score

cdef struct Worth:
    Score squares[6][64]
    Score doubled, isolated, backward, exposed, supported, unstoppable
    Score bishop_pair, bishop_pawn, knight_outpost, bishop_outpost, sheltered_minor
    Score open_file, half_open_file, cornered_rook, space
    Score pawn_threat, push_threat, hanging, tempo
    Score king_threat, restricted, knight_pawn, supported_passer, central_passer, open_king_file
    Score knight_mobility[9]
    Score bishop_mobility[14]
    Score rook_mobility[15]
    Score queen_mobility[28]
    Score phalanx[8]
    Score passed[8]
    Score free_step[8]
    Score free_path[8]
    Score own_king_distance[8]
    Score rival_king_distance[8]
    Score shelter[8]
    Score storm[8]
    Score minor_threat[5]
    Score rook_threat[5]
    # Units of danger to the king, which have one figure for all stages.
    Score attacker[5]
    Score safe_check[5]
    Score attack, weak_square, no_queen, threshold

ctypedef Worth* WorthRef

cdef struct Army:
    WorthRef worth
    Bits kinds[6]
    Bits all
    Bits attacks[6]  # By kind.
    Bits attacked
    Bits attacked_twice
    Bits zone  # The squares round the king.
    Bits castling
    Score pressure  # Danger to the rival king from the pieces that reach its zone.
    int king
    int material  # Without pawns, in the usual 3, 3, 5 and 9.
    bint to_move

ctypedef Army* ArmyRef

cdef inline Score pair(int middle, int end) noexcept nogil:
    return <Score>end * 0x100000000LL + middle

cdef inline Bits ahead_of(Bits squares) noexcept nogil:
    squares |= squares << 8
    squares |= squares << 16
    return (squares | squares << 32) << 8

cdef inline Bits behind(Bits squares) noexcept nogil:
    squares |= squares >> 8
    squares |= squares >> 16
    return (squares | squares >> 32) >> 8

cdef inline Bits passed_pawns_of(ArmyRef us, ArmyRef them) noexcept nogil:
    cdef Bits guarded = behind(flip(them.kinds[0]))
    return us.kinds[0] & ~(guarded | beside(guarded) | behind(us.kinds[0]))

cdef inline int gap(int one, int other) noexcept nogil:
    return one - other if one > other else other - one

cdef inline int distance(int one, int other) noexcept nogil:
    """In king's steps."""
    return max(gap(one & 7, other & 7), gap(one >> 3, other >> 3))

cdef inline void add_attacks(ArmyRef army, int kind, Bits squares) noexcept nogil:
    army.attacks[kind] |= squares
    army.attacked_twice |= army.attacked & squares
    army.attacked |= squares
