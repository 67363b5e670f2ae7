cimport cython
from libc.string cimport memset

from engine.rules.memory cimport Block
from engine.rules.position cimport MAX_PLY, Move

# Each of these enums is in the order of its Python twin, in snapshot.py or visits.py.

cdef enum Exit:
    OPEN
    TERMINAL
    ESTIMATE
    SEARCHED
    CUTOFF
    TABLE_HIT
    STOOD_PAT
    NULL_CUT
    PROBABLE_CUT
    FUTILE
    LOOKED_UP
    PROBED
    FOLLOWED
    BOUNDED
    SAMPLED
    RECURRED

cdef enum Purpose:
    MAIN
    NULL_TEST
    PROBCUT_TEST
    SINGULAR_TEST
    BEAM_RANKING
    STAR_PROBE
    SECONDARY_CHECK

cdef enum Treatment:
    PLAIN
    SCOUTED
    REDUCED
    REPEATED
    SINGULAR_EXTENSION
    CHECK_EXTENSION
    COLLAPSED

cdef enum Source:
    NATURAL
    PREVIOUS_LINE
    TABLE_MOVE
    CAPTURE
    KILLER
    HISTORY
    SHALLOW_SEARCH
    POLICY

cdef enum Acted:
    BY_QUIESCENCE = 1
    BY_BEAM = 2
    BY_SINGULAR = 4
    BY_FUTILITY = 8
    BY_FALLIBLE = 16
    BY_INTERNAL_REDUCTION = 32
    BY_TACTICS = 64
    BY_TREND = 128

cpdef enum:  # What a table knows of a score. A table hit's `detail` is one of these.
    AT_MOST = 1
    AT_LEAST = 2
    EXACTLY = 3  # Both.

cdef struct Arrival:  # How the search came to a node.
    Move move
    char purpose
    char treatment
    char source

cdef struct Counters:
    long long nodes
    long long leaves
    long long cutoffs
    long long skipped
    long long searched
    long long table_hits
    long long extensions

cdef struct Entry:  # Scores are for the side to move at the node.
    Arrival arrival
    long long visit
    long long last_visit
    double alpha
    double beta
    double score
    double detail  # A technique's number, for the note: what it is depends on the exit.
    int unsearched
    short detail_depth
    short depth
    short ply
    char exit
    unsigned char acted

@cython.final
cdef class Sheet:
    cdef Block memory
    cdef object spares
    cdef Entry* entries
    cdef short* plies  # Of each place in `entries`. One past the horizon is vacant.
    cdef int* vacant  # The recorder's stack of such places.
    cdef bint is_shared
    cdef int used  # With `deepest` and `count`: what it held when it was shared.
    cdef int deepest
    cdef int count

    cdef bytes copy(self, int used, int deepest, int count)

@cython.final
cdef class Recorder:
    cdef Entry* open[MAX_PLY]
    cdef int held[MAX_PLY]
    cdef Sheet sheet
    cdef Entry* entries  # These three are the sheet's, kept at hand.
    cdef short* plies
    cdef int* vacant
    cdef int ready  # The height of that stack.
    cdef int used  # The places from here on have not been offered yet.
    cdef int budget
    cdef int horizon
    cdef readonly long long under
    cdef int under_ply
    cdef bint arrived

    cdef bint admits(self, int ply, long long visit) noexcept nogil
    cdef bint wants(self, int ply, long long visit) noexcept nogil
    cdef void offer_fresh_places(self, int count) noexcept nogil
    cdef void make_room(self) noexcept nogil
    cdef void take_sheet(self)

# A short search records nearly every node, so these two are here, to be inlined.

cdef inline void open_entry(
    Recorder r, int ply, Arrival* arrival, long long visit, int depth, double alpha, double beta
) noexcept nogil:
    if (r.ready == 0 or r.under) and not r.admits(ply, visit):
        return
    r.ready -= 1
    cdef int place = r.vacant[r.ready]
    cdef Entry* entry = r.entries + place
    memset(entry, 0, sizeof(Entry))  # Among others, its exit is now OPEN.
    # Field by field: the processor stalls on a wide read of what was just written in bytes.
    entry.arrival.move = arrival.move
    entry.arrival.purpose = arrival.purpose
    entry.arrival.treatment = arrival.treatment
    entry.arrival.source = arrival.source
    entry.visit = visit
    entry.alpha = alpha
    entry.beta = beta
    entry.depth = depth
    entry.ply = ply
    r.open[ply] = entry
    r.held[ply] += 1
    r.plies[place] = ply

cdef inline void close_entry(
    Recorder r, int ply, Exit exit, double score, long long visit, int unsearched
) noexcept nogil:
    cdef Entry* entry = r.open[ply]
    entry.exit = exit
    entry.score = score
    entry.last_visit = visit
    entry.unsearched = unsearched
