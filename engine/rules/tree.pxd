from engine.rules.memory cimport Block
from engine.rules.position cimport Key, Move, Moves, Position, Status

cdef struct Vertex:
    double value  # MAX's. 0 for an inner node without an estimate.
    double probability
    int parent
    int first_child
    int children
    int turn
    bint is_chance

cdef struct Board:
    Vertex* vertices
    int here
    double ceilings[2]

cdef class Tree(Position):
    cdef Board board
    cdef Block vertex_memory
    cdef list typed
    cdef object names

    cdef Position copy(self, int plies)
    cdef void go(self, int vertex) noexcept nogil
    cdef int moves(self, Moves out) noexcept nogil
    cdef void make(self, Move move) noexcept nogil
    cdef void unmake(self, Move move) noexcept nogil
    cdef Status status(self) noexcept nogil
    cdef double utility(self) noexcept nogil
    cdef Key key(self) noexcept nogil
    cdef double probability(self, Move outcome) noexcept nogil
    cdef double ceiling(self, int player) noexcept nogil
    cdef size_t stack_size(self) noexcept
