from engine.algorithms.state cimport Search
from engine.rules.bits cimport Bits
from engine.rules.memory cimport Block
from engine.rules.position cimport Move, Moves

cdef struct Bud:  # A node of the tree that the search grows.
    Move move
    long long visits
    double total  # Of the results, for the side to move there.
    int first_child
    int children

cdef class MonteCarlo(Search):
    cdef Block pool
    cdef Bud* buds
    cdef int grown
    cdef Bits random_state
    cdef double spread
    cdef long long recorded

    cdef double value(self, int depth, double alpha, double beta) noexcept nogil
    cdef double sample(self, Bud* bud) noexcept nogil
    cdef void expand(self, Bud* bud) noexcept nogil
    cdef Bud* select(self, Bud* bud) noexcept nogil
    cdef int random_index(self, Moves moves, int count) noexcept nogil
    cdef double random_share(self) noexcept nogil
    cdef Bud* most_visited(self, Bud* bud) noexcept nogil
    cdef void record(self, int index, int ply)
