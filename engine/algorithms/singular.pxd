from engine.algorithms.state cimport Search
from engine.algorithms.table cimport TableEntry
from engine.rules.position cimport Moves

cdef int singular_plies(
    Search s, Moves moves, int count, int depth, double alpha, double beta, TableEntry* entry
) noexcept nogil
cdef int extension(Search s, int depth, int earned) noexcept nogil
