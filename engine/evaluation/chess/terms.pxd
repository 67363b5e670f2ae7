from engine.evaluation.chess.army cimport ArmyRef, Score
from engine.rules.bits cimport Bits

cdef extern from *:
    const Bits OUTPOST_RANKS "0x00007E7E7E000000ULL"
    const Bits HOME_CENTRE "0x000000003C3C3C00ULL"

cdef enum:
    PLACEMENT, MOBILITY, PAWN_STRUCTURE, PASSED_PAWNS, KING_SHELTER, KING_ATTACK, THREATS
    BISHOP_PAIR, MINOR_PIECES, ROOK_FILES, SPACE, TEMPO, TERMS

cdef enum:
    MAX_DANGER = 480

ctypedef Score* Scores

cdef void score_pieces(ArmyRef us, ArmyRef them, Scores out) noexcept nogil
cdef void score_position(ArmyRef us, ArmyRef them, Scores out) noexcept nogil
cdef int reach(ArmyRef us, ArmyRef them, int kind, Bits attacks, Bits room) noexcept nogil
cdef Score pawn_placement(ArmyRef us) noexcept nogil
cdef Score minor_pieces(ArmyRef us, ArmyRef them) noexcept nogil
cdef Score rook_file(ArmyRef us, ArmyRef them, int square, int moves) noexcept nogil
cdef Score pawn_structure(ArmyRef us, ArmyRef them) noexcept nogil
cdef Score passed_pawns(ArmyRef us, ArmyRef them) noexcept nogil
cdef Score king_shelter(ArmyRef us, ArmyRef them) noexcept nogil
cdef Score danger(ArmyRef us, ArmyRef them) noexcept nogil
cdef Score king_attack(ArmyRef us, ArmyRef them) noexcept nogil
cdef Score threats(ArmyRef us, ArmyRef them) noexcept nogil
cdef Score space(ArmyRef us, ArmyRef them) noexcept nogil
