from engine.algorithms.state cimport Search
from engine.algorithms.table cimport Slot
from engine.rules.position cimport Moves

cdef int singular_plies(
    Search s, Moves moves, int count, int depth, bint main_line, Slot* known
) noexcept nogil
cdef int extension(Search s, int earned) noexcept nogil
