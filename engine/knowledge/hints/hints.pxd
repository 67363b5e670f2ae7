from engine.rules.position cimport Key, Move, Position

cdef enum:
    MOVE_INDICES = 4096
    PIECE_TO_INDICES = 384
    CORRECTION_KEYS = 3
    CORRECTION_ENTRIES = 4096

cdef class Hints:
    cdef bint predicts_keys

    cdef int order_score(self, Position position, Move move) noexcept nogil
    cdef int move_index(self, Position position, Move move) noexcept nogil
    cdef int piece_to(self, Position position, Move move) noexcept nogil
    cdef double capture_value(self, Position position, Move move) noexcept nogil
    cdef double margin_scale(self, Position position) noexcept nogil
    cdef double danger(self, Position position) noexcept nogil
    cdef void correction_keys(self, Position position, int* out) noexcept nogil
    cdef Key key_after(self, Position position, Move move) noexcept nogil
