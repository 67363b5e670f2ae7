from engine.rules.bits cimport Bits, bit, lowest
from engine.rules.chess.attacks cimport ray
from engine.rules.chess.board cimport BoardRef
from engine.rules.position cimport Moves

cdef int generate(BoardRef board, Moves out, bint noisy_only) noexcept nogil
cdef bint has_move(BoardRef board) noexcept nogil
cdef Moves add_pawn_moves(BoardRef board, Moves out, Bits pawns, Bits captures, Bits pushes) noexcept nogil
cdef Moves add_pawn_steps(Moves out, Bits targets, int step) noexcept nogil
cdef Moves add_all_pawn_moves(BoardRef board, Moves out, Bits captures, Bits pushes) noexcept nogil
cdef Moves add_piece_moves(BoardRef board, Moves out, Bits allowed) noexcept nogil
cdef Moves add_castling(BoardRef board, Moves out) noexcept nogil
cdef Bits safe_for_king(BoardRef board, Bits squares) noexcept nogil

cdef inline Moves add(Moves out, int origin, Bits targets) noexcept nogil:
    while targets:
        out[0] = origin | lowest(targets) << 6
        out += 1
        targets &= targets - 1
    return out

cdef inline Bits within_pin(BoardRef board, int king, int origin, Bits targets) noexcept nogil:
    return targets & ray(king, origin) if board.pinned & bit(origin) else targets
