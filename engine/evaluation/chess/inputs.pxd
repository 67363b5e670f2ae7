from engine.evaluation.chess.army cimport ArmyRef
from engine.evaluation.chess.layers cimport Cursor, InputList
from engine.rules.bits cimport Bits

cdef enum:
    FROM_KING = 15 * 11  # Up to seven ranks either way, three files to the left and seven right.
    PASSER = 6  # After the six kinds.

cdef enum:  # Where each kind of input has its rows. layers.h has their total.
    TURN = 0
    SQUARE = TURN + 2
    NEARNESS = SQUARE + 6 * 64
    MOBILITY = NEARNESS + 7 * FROM_KING
    ACTIVITY = MOBILITY + 4 * 16 * 2 * 2
    CONTEST = ACTIVITY + 4 * 4 * 3 * 4
    ADVANCE = CONTEST + 5 * 5 * 4 * 2 * 2
    DANGER = ADVANCE + 6 * 32
    CHECKS = DANGER + 16
    KING_RING = CHECKS + 16 * 2 * 2
    THREATS = KING_RING + 4 * 4 * 4
    PAWNS = THREATS + 16
    OFFICERS = PAWNS + 9 * 3
    BALANCE = OFFICERS + 3 * 3 * 3 * 2
    LEAD = BALANCE + 9 * 7 * 2
    END = LEAD + 32

cdef struct Perspective:  # Each side sees the board from its own end, with its king on the left.
    int orientations[2]  # A square of ours xor these is that square as we, and as they, see it.
    int kings[2]  # Where each one's king then stands, by `spread`.

cdef struct Attacks:  # The rival's, on squares as we hold them.
    Bits once
    Bits twice
    Bits by_lesser[5]  # By kind: with something cheaper.

ctypedef Perspective* PerspectiveRef
ctypedef Attacks* AttacksRef

cdef void describe(ArmyRef armies, int lead, InputList* sides) noexcept nogil
cdef Cursor add_pawn_king_inputs(ArmyRef us, ArmyRef them, Cursor out) noexcept nogil
cdef Cursor add_other_inputs(ArmyRef us, ArmyRef them, int lead, Cursor out) noexcept nogil
cdef Perspective perspective_of(ArmyRef us, ArmyRef them) noexcept nogil
cdef Attacks attacks_by(ArmyRef them) noexcept nogil
cdef Cursor add_pawns(ArmyRef us, ArmyRef them, AttacksRef theirs, Cursor out) noexcept nogil
cdef Cursor add_officers(ArmyRef us, ArmyRef them, AttacksRef theirs, Cursor out) noexcept nogil
cdef Cursor add_kings(ArmyRef us, AttacksRef theirs, Cursor out) noexcept nogil
cdef Cursor add_material(ArmyRef us, ArmyRef them, Cursor out) noexcept nogil
cdef Cursor add_place(Cursor out, PerspectiveRef view, int kind, int square) noexcept nogil
cdef Cursor add_nearness(Cursor out, PerspectiveRef view, int kind, int square) noexcept nogil
cdef Cursor add_contest(Cursor out, ArmyRef us, AttacksRef theirs, int kind, int square) noexcept nogil
cdef Cursor add(Cursor out, int row) noexcept nogil
cdef int spread(int square) noexcept nogil
cdef int clip(int value, int most) noexcept nogil
