from engine.rules.position cimport Move, Position

cpdef bint is_quiet(Position position, Move best) noexcept nogil
