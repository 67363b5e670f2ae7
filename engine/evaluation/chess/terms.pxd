from engine.evaluation.chess.army cimport ArmyRef, Score
from engine.rules.bits cimport Bits

cdef extern from *:
    const Bits OUTPOST_RANKS "0x00007E7E7E000000ULL"
    const Bits HOME_CENTRE "0x000000003C3C3C00ULL"

cdef enum:
    PLACEMENT, MOBILITY, PAWN_STRUCTURE, PASSED_PAWNS, KING_SHELTER, KING_ATTACK, THREATS
    BISHOP_PAIR, MINOR_PIECES, ROOK_FILES, SPACE, TEMPO, TERMS

ctypedef Score* Scores

cdef struct Worth:
    Score squares[6][64]
    Score doubled, isolated, backward, exposed, supported, unstoppable
    Score bishop_pair, bishop_pawn, knight_outpost, bishop_outpost, sheltered_minor
    Score open_file, half_open_file, cornered_rook, space
    Score pawn_threat, push_threat, hanging, tempo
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

cdef struct Danger:
    int attacker[5]
    int safe_check[5]
    int attack, weak_square, no_queen, threshold

cdef void score_pieces(ArmyRef us, ArmyRef them, Scores out) noexcept nogil
cdef void score_position(ArmyRef us, ArmyRef them, Scores out) noexcept nogil
cdef int reach(ArmyRef us, ArmyRef them, int kind, Bits attacks, Bits room) noexcept nogil
cdef Score placement(ArmyRef us) noexcept nogil
cdef Score minor_pieces(ArmyRef us, ArmyRef them) noexcept nogil
cdef Score rook_file(ArmyRef us, ArmyRef them, int square, int moves) noexcept nogil
cdef Score pawn_structure(ArmyRef us, ArmyRef them) noexcept nogil
cdef Score passed_pawns(ArmyRef us, ArmyRef them) noexcept nogil
cdef Score king_shelter(ArmyRef us, ArmyRef them) noexcept nogil
cdef Score king_attack(ArmyRef us, ArmyRef them) noexcept nogil
cdef Score threats(ArmyRef us, ArmyRef them) noexcept nogil
cdef Score space(ArmyRef us, ArmyRef them) noexcept nogil
