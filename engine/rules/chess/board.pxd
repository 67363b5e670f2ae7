from engine.rules.bits cimport Bits, bit, lowest, popcount, scramble
from engine.rules.chess.attacks cimport (
    bishop_attacks, king_attacks, knight_attacks, pawn_attacks, rook_attacks,
)
from engine.rules.position cimport Key, Move

cdef enum:
    PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, EMPTY

cdef enum:
    CASTLING = 0x8000
    EN_PASSANT = 0x10000
    # Nine queens, two rooks, bishops and knights, and the king, with nothing in their way.
    MAX_MOVES = 9 * 27 + 2 * (14 + 13 + 8) + 8

cdef struct Board:
    Bits kinds[6]
    Bits sides[2]
    Bits castling  # The rooks that may still castle.
    Bits skipped  # The square that a pawn has just stepped over.
    Bits passant  # The same, but empty unless a capture there is legal.
    Bits checkers
    Bits pinned  # Of the side to move.
    Key placement  # The Zobrist hash of the pieces.
    unsigned char squares[64]  # The kind on each.
    int turn
    int clock  # Plies since a capture or a pawn move.
    int span  # How many plies back a repetition may lie. A null move cuts this short too.
    int number

ctypedef Board* BoardRef

cdef Key zobrist[2][7][64]  # Those of EMPTY are 0.

cdef void put(BoardRef board, int side, int kind, int square) noexcept nogil
cdef void lift(BoardRef board, int side, int square) noexcept nogil
cdef void advance(BoardRef board, Move move) noexcept nogil
cdef void pass_turn(BoardRef board, Bits skipped) noexcept nogil
cdef void survey(BoardRef board, Bits skipped) noexcept nogil
cdef Bits passant_takers(BoardRef board, Bits skipped) noexcept nogil
cdef bint lacks_material(BoardRef board) noexcept nogil

cdef inline int origin_of(Move move) noexcept nogil:
    return move & 63

cdef inline int target_of(Move move) noexcept nogil:
    return move >> 6 & 63

cdef inline int promotion_of(Move move) noexcept nogil:
    """0 unless the move is a promotion."""
    return move >> 12 & 7

cdef inline Bits occupied(BoardRef board) noexcept nogil:
    return board.sides[0] | board.sides[1]

cdef inline int king_of(BoardRef board, int side) noexcept nogil:
    return lowest(board.kinds[<int>KING] & board.sides[side])

cdef inline Bits diagonal_sliders(BoardRef board) noexcept nogil:
    return board.kinds[<int>BISHOP] | board.kinds[<int>QUEEN]

cdef inline Bits straight_sliders(BoardRef board) noexcept nogil:
    return board.kinds[<int>ROOK] | board.kinds[<int>QUEEN]

cdef inline int phase_of(BoardRef board) noexcept nogil:
    """24 in the opening, and 0 in a pawn ending."""
    cdef int minors = popcount(board.kinds[<int>KNIGHT] | board.kinds[<int>BISHOP])
    cdef int majors = popcount(board.kinds[<int>ROOK]) + 2 * popcount(board.kinds[<int>QUEEN])
    return min(24, minors + 2 * majors)

cdef inline Bits reach_of(int side, int kind, int square, Bits taken) noexcept nogil:
    if kind == <int>PAWN:
        return pawn_attacks(bit(square), side)
    if kind == <int>KNIGHT:
        return knight_attacks(square)
    if kind == <int>KING:
        return king_attacks(square)
    cdef Bits diagonal = 0 if kind == <int>ROOK else bishop_attacks(square, taken)
    return diagonal if kind == <int>BISHOP else diagonal | rook_attacks(square, taken)

cdef inline Bits attackers(BoardRef board, int square, int side, Bits taken) noexcept nogil:
    """That side's pieces that would attack the square if only `taken` were occupied."""
    return board.sides[side] & taken & (
        pawn_attacks(bit(square), side ^ 1) & board.kinds[<int>PAWN]
        | knight_attacks(square) & board.kinds[<int>KNIGHT]
        | king_attacks(square) & board.kinds[<int>KING]
        | bishop_attacks(square, taken) & diagonal_sliders(board)
        | rook_attacks(square, taken) & straight_sliders(board))

cdef inline Key key_of(BoardRef board) noexcept nogil:
    # The rights lie on ranks 1, 3, 6 and 8, which leaves rank 2 to hold the turn.
    return board.placement ^ scramble(board.castling | board.passant | bit(8 + board.turn))

cdef inline Key plain_key_after(BoardRef board, Move move) noexcept nogil:
    """Wrong after a promotion, and where a move concerns castling or a capture en passant."""
    cdef int side = board.turn, origin = origin_of(move), target = target_of(move)
    cdef int kind = board.squares[origin], victim = board.squares[target]
    cdef Key key = board.placement ^ zobrist[side][kind][origin] ^ zobrist[side][kind][target]
    return key ^ zobrist[side ^ 1][victim][target] ^ scramble(board.castling | bit(9 - side))
