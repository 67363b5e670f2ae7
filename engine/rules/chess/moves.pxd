from engine.rules.bits cimport Bits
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
cdef Moves add(Moves out, int origin, Bits targets) noexcept nogil
cdef Bits within_pin(BoardRef board, int king, int origin, Bits targets) noexcept nogil
