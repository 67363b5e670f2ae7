from engine.rules.bits cimport Bits
from engine.rules.chess.board cimport BoardRef

cdef struct Attacks:  # The squares that one side attacks.
    Bits once
    Bits twice
    Bits by_pawns
    Bits by_lesser[6]  # By kind: with something cheaper.

cdef struct Context:
    Attacks ours
    Attacks theirs
    Bits taken
    Bits mine
    Bits greater[6]  # By kind: the rival's pieces that are worth more, but for the king.
    Bits loose  # The rival's pieces that one more attacker would win.
    Bits exposed  # Ours that are short of a guard.
    Bits rival_king
    Bits king_ring  # The squares beside him.
    Bits behind_ours  # The squares with one of our pawns further up the file.
    Bits behind_theirs
    Bits beside_theirs  # Those that one of their pawns could come to attack.
    int turn
    int orientation  # A square xor this is that square as seen from our end, with our king on the left.
    int king_seen  # The rival's.
    int stage  # From 0 in the endgame to 2 in the opening.
    int at_stake  # We stand to lose: 0 nothing, 1 a pawn, 2 a piece, 3 the king.

ctypedef Context* ContextRef

cdef void find_context(BoardRef board, ContextRef context) noexcept nogil
cdef void find_attacks(BoardRef board, int side, Attacks* attacked) noexcept nogil
cdef void find_targets(BoardRef board, ContextRef context) noexcept nogil
