from engine.evaluation.chess.army cimport ArmyRef

cdef enum:
    FULL_SHARE = 16

cdef int mop_up(ArmyRef us, ArmyRef them) noexcept nogil
cdef int winning_share(ArmyRef us, ArmyRef them) noexcept nogil
cdef bint holds_the_corner(ArmyRef us, ArmyRef them) noexcept nogil
cdef bint stops_the_lone_pawn(ArmyRef us, ArmyRef them) noexcept nogil
