"""The transposition table: what is known of a position, by whichever moves it was reached.

A score that lay outside its window is kept as the bound that it is. A win is kept as its distance
from the stored position, not from the root, so that it is right at any ply.

A position's key leaves out how near a draw for want of progress is. Within one search that differs
little, but over a game it would hide the draw. So an earlier search's score counts only if that
search had as many plies left here; if not, the entry still gives its move.
"""

from libc.limits cimport INT_MIN, UCHAR_MAX
from libc.math cimport copysign, fabs

from engine.algorithms.state cimport Search, annotate, cuts, leave_leaf, memo_for, returned
from engine.evaluation.scale cimport WIN_SCORE, is_decided
from engine.rules.bits cimport prefetch
from engine.rules.position cimport Key, Move
from engine.trace.recorder cimport AT_LEAST, AT_MOST, EXACTLY, TABLE_HIT

cdef enum:
    PLIES_PER_AGE = 4  # What an entry loses in worth with each search since it was written.

cdef struct Slot:
    Key key
    Move move
    double score
    unsigned int generation
    unsigned char depth
    unsigned char plies_left
    char bound
    char estimated  # The score rests on an evaluation somewhere, and so is not certain.

cdef inline Slot* pair_for(Search s, Key key) noexcept nogil:
    """A pair is one cache line, and the table's size is a power of two."""
    return <Slot*>s.table.data + (key & (s.table.size // sizeof(Slot) - 2))

cdef inline void send_for(Search s, Move move) noexcept nogil:
    """Entries take long to come from memory: ask for the next node's before making the move."""
    cdef Key key
    if s.keeps_memos:
        key = s.position.likely_key_after(move)
        prefetch(memo_for(s, key))
        if s.on.table:
            prefetch(pair_for(s, key))

cdef inline Slot* find(Search s, Key key) noexcept nogil:
    cdef Slot* pair = pair_for(s, key)
    if pair[0].key == key and pair[0].generation >= s.table.oldest:
        return pair
    if pair[1].key == key and pair[1].generation >= s.table.oldest:
        return pair + 1
    return NULL

cdef inline double moved(Search s, double score, int plies) noexcept nogil:
    """The score, were the end of the game that many plies farther."""
    if s.position.counts_plies and is_decided(score):
        return score - copysign(1, score) * plies
    return score

cdef inline bint still_holds(Search s, Slot* slot) noexcept nogil:
    if slot.generation == s.table.generation:
        return True
    cdef int left = s.position.plies_left()
    cdef bint wins_too_late = is_decided(slot.score) and WIN_SCORE - fabs(slot.score) > left
    return slot.plies_left == left and not wins_too_late

cdef inline bint recall(Search s, Key key, Slot* known) noexcept nogil:
    """Copy the position's entry, with its score as seen from the root."""
    cdef Slot* slot = find(s, key)
    if slot == NULL:
        return False
    known[0] = slot[0]
    known.score = moved(s, slot.score, s.ply)
    if not still_holds(s, slot):
        known.bound = 0
    return True

cdef inline bint settles(Search s, Slot* known, int depth, double alpha, double beta) noexcept nogil:
    if s.ply == 0 or known.depth < depth or (known.depth > depth and not s.on.deep_table):
        return False
    if known.bound & AT_LEAST and cuts(s, known.score, beta):
        return True
    if known.bound & AT_MOST and cuts(s, -known.score, -alpha):
        return True
    # Inside the window the node is searched all the same, for its line; but dice end the line.
    return known.bound == EXACTLY and s.position.has_chance

cdef inline double leave_by_table(Search s, Slot* known, double alpha, double beta) noexcept nogil:
    s.estimates += known.estimated
    if s.tracing:
        s.frames[s.ply].counters.table_hits += 1
        annotate(s, known.bound, known.depth)
    return leave_leaf(s, TABLE_HIT, returned(s, known.score, alpha, beta))

cdef inline int worth(Search s, Slot* slot) noexcept nogil:
    """Of two entries, the one that is worth less makes way."""
    if slot.generation < s.table.oldest:
        return INT_MIN
    return slot.depth - <int>PLIES_PER_AGE * <int>min(s.table.generation - slot.generation, 1000)

cdef inline void remember(
    Search s, Key key, int depth, double score, double alpha, double beta, bint estimated
) noexcept nogil:
    if alpha == beta:  # Only a strict search has such a window, and its score may bound nothing.
        return
    cdef int bound = AT_MOST if score <= alpha else AT_LEAST if score >= beta else EXACTLY
    cdef Move move = s.frames[s.ply].line[0]
    cdef Slot* slot = find(s, key)
    if slot == NULL:
        slot = pair_for(s, key)
        slot += worth(s, slot + 1) < worth(s, slot)
    elif s.on.deep_table and bound != EXACTLY and depth + 3 < slot.depth and still_holds(s, slot):
        return
    elif bound == AT_MOST:  # No move proved best, so the old one is still the better guess.
        move = slot.move
    cdef int left = 0 if s.owns_tables else s.position.plies_left()
    score, depth = moved(s, score, -s.ply), min(depth, UCHAR_MAX)
    slot[0] = Slot(key, move, score, s.table.generation, depth, left, bound, estimated)
