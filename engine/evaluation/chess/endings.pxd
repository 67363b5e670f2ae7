from engine.evaluation.chess.army cimport ArmyRef

cdef enum:
    FULL_SHARE = 16
    DRAWN_SHARE = 3  # An ending with no more than this is as good as drawn.
    BARE_KING = 400  # More than the network adds to a lead, so that the last man is worth taking.

cdef int mop_up(ArmyRef us, ArmyRef them) noexcept nogil
cdef int winning_share(ArmyRef us, ArmyRef them) noexcept nogil
cdef bint holds_the_corner(ArmyRef us, ArmyRef them) noexcept nogil
cdef bint stops_the_lone_pawn(ArmyRef us, ArmyRef them) noexcept nogil
cdef int leaders_share(ArmyRef armies, bint first_leads) noexcept nogil
cdef bint can_mate_bare_king(ArmyRef us, ArmyRef them) noexcept nogil
cdef bint has_bare_king(ArmyRef armies) noexcept nogil
