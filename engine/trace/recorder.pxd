cimport cython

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
    REPETITION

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
    RE_SEARCH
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
    OTHER_LINE
    REVERSED
    BEST_FIRST
    WORST_FIRST

cdef enum Acted:
    BY_QUIESCENCE = 1
    BY_BEAM = 2
    BY_SINGULAR = 4
    BY_FUTILITY = 8
    BY_FALLIBLE = 16
    BY_INTERNAL_REDUCTION = 32
    BY_QUIET_CHECKS = 64
    NOT_IMPROVING = 128
    BY_LOSING_CAPTURES = 256

cpdef enum:  # What a table knows of a score. A table hit's `detail` is one of these.
    AT_MOST = 1
    AT_LEAST = 2
    EXACTLY = 3  # Both.

cdef struct Arrival:  # How the search came to a node.
    Move move
    char purpose
    char treatment
    char source
    int keeps_turn  # The same player is to move as at the parent. As a char, it slows the copy.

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
    double alpha
    double beta
    double detail  # A technique's number, for the note: what it is depends on the exit.
    short detail_depth
    unsigned short acted
    short depth
    char exit
    unsigned char ply  # Written when the entry is copied out.
    long long last_visit  # These three are not written until the node is left.
    double score
    int unsearched

@cython.final
@cython.no_gc
cdef class RecordBuffer:
    cdef Block memory
    cdef object spares
    cdef Entry* entries
    cdef short* plies  # Of each place in `entries`. One deeper than `max_ply` is vacant.
    cdef int* vacant  # The recorder's stack of such places.
    cdef int used  # With `deepest` and `count`: what it held when it was kept.
    cdef int deepest
    cdef int count

    cdef bytes copy(self, int used, int deepest, int count)

@cython.final
@cython.no_gc
cdef class Recorder:
    cdef Entry* open[MAX_PLY]
    cdef int held[MAX_PLY]
    cdef RecordBuffer buffer
    cdef RecordBuffer kept  # That of the last iteration to be kept. It may be the one in hand.
    cdef Entry* entries  # These three are the buffer's, kept at hand.
    cdef short* plies
    cdef int* vacant
    cdef int ready  # The height of that stack.
    cdef int reserve  # With no more ready than this, `admits` has to be asked.
    cdef int used  # The places from here on have not been offered yet.
    cdef int budget
    cdef int max_ply
    cdef readonly long long under
    cdef int under_ply
    cdef bint arrived

    cdef bint admits(self, int ply, long long visit) noexcept nogil
    cdef bint wants(self, int ply, long long visit) noexcept nogil
    cdef void offer_fresh_places(self, int count) noexcept nogil
    cdef void make_room(self) noexcept nogil
    cdef void take_buffer(self)
    cdef void begin_iteration(self)
    cdef int whole_plies(self, int most) noexcept
    cdef int count_to(self, int plies) noexcept
    cdef void forget_entries(self)

# A short search records nearly every node, so these two are here, to be inlined.

cdef inline bint has_room(Recorder r) noexcept nogil:
    """If not, ask `admits` before `open_entry`."""
    return r.ready > r.reserve

cdef inline void open_entry(
    Recorder r, int ply, Arrival* arrival, long long visit, int depth, double alpha, double beta
) noexcept nogil:
    r.ready -= 1
    cdef int place = r.vacant[r.ready]
    cdef Entry* entry = r.entries + place
    r.open[ply] = entry
    r.held[ply] += 1
    r.plies[place] = ply
    # Field by field: the processor stalls on a wide read of what was just written in bytes.
    entry.arrival.move = arrival.move
    entry.arrival.purpose = arrival.purpose
    entry.arrival.treatment = arrival.treatment
    entry.arrival.source = arrival.source
    entry.arrival.keeps_turn = arrival.keeps_turn
    entry.visit = visit
    entry.alpha = alpha
    entry.beta = beta
    entry.depth = depth
    entry.detail = 0
    entry.detail_depth = 0
    entry.exit = OPEN
    entry.acted = 0

cdef inline void close_entry(
    Recorder r, int ply, Exit exit, double score, long long visit, int unsearched
) noexcept nogil:
    cdef Entry* entry = r.open[ply]
    entry.exit = exit
    entry.score = score
    entry.last_visit = visit
    entry.unsearched = unsearched
