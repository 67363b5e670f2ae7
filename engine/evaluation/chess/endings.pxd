from engine.evaluation.chess.army cimport ArmyRef
from engine.rules.chess.attacks cimport several

cdef enum:
    FULL_SHARE = 16
    BARE_KING = 400  # More than the network adds to a lead, so that the last man is worth taking.

cdef int mop_up(ArmyRef us, ArmyRef them) noexcept nogil
cdef int winning_share(ArmyRef us, ArmyRef them) noexcept nogil
cdef bint holds_the_corner(ArmyRef us, ArmyRef them) noexcept nogil
cdef bint stops_the_lone_pawn(ArmyRef us, ArmyRef them) noexcept nogil

cdef inline int leaders_share(ArmyRef armies, bint first_leads) noexcept nogil:
    return winning_share(armies + 1 - first_leads, armies + first_leads)

cdef inline bint hunts(ArmyRef us, ArmyRef them) noexcept nogil:
    """Their king is bare, and we have a rook's worth of pieces."""
    return not several(them.all) and us.material >= 5

cdef inline bint is_hunt(ArmyRef armies) noexcept nogil:
    """Self-play ends its games before this, so the network knows nothing of it."""
    return hunts(armies, armies + 1) or hunts(armies + 1, armies)
