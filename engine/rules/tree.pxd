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

    cdef void go(self, int vertex) noexcept nogil
