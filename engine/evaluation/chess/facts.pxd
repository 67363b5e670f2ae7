from engine.evaluation.chess.army cimport ArmyRef
from engine.evaluation.chess.layers cimport Cursor, Facts
from engine.rules.bits cimport Bits, has

cdef enum:
    FROM_KING = 15 * 11  # Up to seven ranks either way, three files to the left and seven right.
    PASSER = 6  # After the six kinds.

cdef enum:  # Where each kind of fact has its rows. layers.h has their total.
    TURN = 0
    SQUARE = TURN + 2
    NEARNESS = SQUARE + 6 * 64
    FREEDOM = NEARNESS + 7 * FROM_KING
    ACTIVITY = FREEDOM + 4 * 16 * 2 * 2
    CONTEST = ACTIVITY + 4 * 4 * 3 * 4
    ADVANCE = CONTEST + 5 * 5 * 4 * 2 * 2
    DANGER = ADVANCE + 6 * 32
    CHECKS = DANGER + 16
    COURT = CHECKS + 16 * 2 * 2
    MENACE = COURT + 4 * 4 * 4
    PAWNS = MENACE + 16
    OFFICERS = PAWNS + 9 * 3
    BALANCE = OFFICERS + 3 * 3 * 3 * 2
    LEAD = BALANCE + 9 * 7 * 2
    END = LEAD + 32

cdef struct Outlook:  # What the facts about one side have in common. Squares are as it sees them.
    int turnings[2]  # A square xor these is that square as it, and as its rival, is shown it.
    int kings[2]  # Where each one's king then stands, by `spread`.
    Bits attacked  # By the rival.
    Bits attacked_twice
    Bits by_lesser[5]  # By kind: attacked by something cheaper.

ctypedef Outlook* OutlookRef

cdef void describe(ArmyRef armies, int lead, Facts* sides) noexcept nogil
cdef Cursor add_ground(ArmyRef us, ArmyRef them, Cursor out) noexcept nogil
cdef Cursor add_play(ArmyRef us, ArmyRef them, int lead, Cursor out) noexcept nogil
cdef Outlook outlook_of(ArmyRef us, ArmyRef them) noexcept nogil
cdef Cursor add_pawns(ArmyRef us, ArmyRef them, OutlookRef view, Cursor out) noexcept nogil
cdef Cursor add_officers(ArmyRef us, ArmyRef them, OutlookRef view, Cursor out) noexcept nogil
cdef Cursor add_kings(ArmyRef us, OutlookRef view, Cursor out) noexcept nogil
cdef Cursor add_material(ArmyRef us, ArmyRef them, Cursor out) noexcept nogil

cdef inline int clip(int value, int most) noexcept nogil:
    return max(0, min(most, value))

cdef inline int spread(int square) noexcept nogil:
    """On a board eleven files wide, where the difference of two squares tells how they lie."""
    return square + 3 * (square >> 3)

cdef inline Cursor add(Cursor out, int row) noexcept nogil:
    out.own = out.rival = row
    return out + 1

cdef inline Cursor add_nearness(Cursor out, OutlookRef view, int kind, int square) noexcept nogil:
    cdef int on_the_king = NEARNESS + kind * FROM_KING + 7 * 11 + 3
    out.own = on_the_king + spread(square ^ view.turnings[0]) - view.kings[0]
    out.rival = on_the_king + spread(square ^ view.turnings[1]) - view.kings[1]
    return out + 1

cdef inline Cursor add_place(Cursor out, OutlookRef view, int kind, int square) noexcept nogil:
    out.own = SQUARE + 64 * kind + (square ^ view.turnings[0])
    out.rival = SQUARE + 64 * kind + (square ^ view.turnings[1])
    return add_nearness(out + 1, view, kind, square)

cdef inline Cursor add_contest(
    Cursor out, ArmyRef us, OutlookRef view, int kind, int square
) noexcept nogil:
    """How cheap a piece attacks this one, how well it is guarded, and whether a second attacks."""
    cdef int attack = (has(view.attacked, square) + has(view.by_lesser[4], square)
                       + has(view.by_lesser[3], square) + has(view.by_lesser[1], square))
    cdef int guard = max(3 * has(us.attacks[0], square),
                         has(us.attacked, square) + has(us.attacked_twice, square))
    cdef int row = ((kind * 5 + attack) * 4 + guard) * 2 + has(view.attacked_twice, square)
    return add(out, CONTEST + row * 2 + us.to_move)
