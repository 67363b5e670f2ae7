cimport cython

from engine.rules.memory cimport Block
from engine.rules.position cimport MAX_PLY, Move

cdef enum Exit:  # In the order of snapshot.Ending.
    OPEN
    TERMINAL
    ESTIMATE
    SEARCHED
    CUTOFF

cdef struct Counters:
    long long nodes
    long long leaves
    long long cutoffs
    long long skipped
    long long searched
    long long table_hits
    long long extensions

cdef struct Entry:  # Scores are for the side to move at the node.
    Move move
    long long visit
    long long last_visit
    double alpha
    double beta
    double score
    short ply
    char exit

@cython.final
cdef class Recorder:
    cdef Counters counters[MAX_PLY]
    cdef int open[MAX_PLY]
    cdef int held[MAX_PLY]
    cdef Block memory
    cdef Entry* entries
    cdef int count
    cdef int budget
    cdef int horizon

    cdef void enter(self, int ply, Move move, long long visit, double alpha, double beta) noexcept nogil
    cdef void leave(self, int ply, Exit exit, double score, long long visit) noexcept nogil
    cdef void make_room(self) noexcept nogil
