from libc.string cimport memcpy

from engine.algorithms.budget cimport Budget
from engine.evaluation.evaluator cimport Evaluator
from engine.evaluation.scale cimport decided
from engine.rules.memory cimport Block
from engine.rules.position cimport DRAWN, MAX_PLY, Move, Moves, Position, Status
from engine.trace.recorder cimport CUTOFF, ESTIMATE, TERMINAL, Counters, Exit, Recorder

cdef struct Frame:  # What the search keeps for each ply of the path that it is on.
    Move move  # The one that led to this ply.
    Moves line  # The best line found from here.
    int line_length

cdef class Search:
    cdef Position position
    cdef Evaluator evaluator
    cdef readonly Recorder recorder
    cdef readonly Budget budget
    cdef bint tracing
    cdef Counters* counters  # The recorder's.
    cdef bint fail_hard
    cdef bint strict

    cdef int ply
    cdef readonly int deepest
    cdef readonly long long nodes
    cdef readonly long long leaves
    cdef readonly long long estimates
    cdef long long next_poll
    cdef readonly bint stopped

    cdef Frame frames[MAX_PLY + 1]
    cdef Block memory
    cdef Moves stack
    cdef int held
    cdef readonly int most_held
    cdef Moves root_moves
    cdef int root_count
    cdef Move previous_line[MAX_PLY]
    cdef int previous_length
    cdef int followed

    cdef double value(self, int depth, double alpha, double beta) noexcept nogil
    cdef bint poll(self) noexcept nogil

# The steps that every algorithm takes at every node. They are here so that they are inlined.

cdef inline bint enter(Search s, double alpha, double beta) noexcept nogil:
    """Count the node and record its window. False if the search has to stop instead."""
    if s.nodes >= s.next_poll and not s.poll():
        return False
    s.nodes += 1
    s.frames[s.ply].line_length = 0
    if s.tracing:
        s.counters[s.ply].nodes += 1
        if s.ply <= s.recorder.horizon:
            s.recorder.enter(s.ply, s.frames[s.ply].move, s.nodes, alpha, beta)
    return True

cdef inline double leave_leaf(Search s, Exit exit, double score) noexcept nogil:
    s.leaves += 1
    if s.tracing:
        s.counters[s.ply].leaves += 1
        if s.ply <= s.recorder.horizon:
            s.recorder.leave(s.ply, exit, score, s.nodes)
    return score

cdef inline double leave_terminal(Search s, Status status) noexcept nogil:
    cdef double score = 0 if status == DRAWN else s.position.utility()
    if s.position.counts_plies:
        score = decided(score, s.ply)
    return leave_leaf(s, TERMINAL, score)

cdef inline bint at_horizon(Search s, int depth) noexcept nogil:
    return depth <= 0 or s.ply == MAX_PLY - 1

cdef inline double leave_estimate(Search s) noexcept nogil:
    s.estimates += 1
    return leave_leaf(s, ESTIMATE, s.evaluator.estimate(s.position))

cdef inline int push_moves(Search s) noexcept nogil:
    """Put the legal moves on top of the stack, at `s.stack + s.held`, and count them."""
    cdef int count
    if s.ply == 0:
        count = s.root_count
        memcpy(s.stack + s.held, s.root_moves, count * sizeof(Move))
    else:
        count = s.position.moves(s.stack + s.held)
    s.held += count
    s.most_held = max(s.most_held, s.held)
    s.deepest = max(s.deepest, s.ply + 1)
    return count

cdef inline void descend(Search s, Move move) noexcept nogil:
    s.position.make(move)
    s.ply += 1
    s.frames[s.ply].move = move

cdef inline void ascend(Search s, Move move) noexcept nogil:
    s.ply -= 1
    s.position.unmake(move)

cdef inline void adopt_line(Search s, Move move) noexcept nogil:
    """This node's best line is now `move`, then the line of the child that was just left."""
    cdef Frame* frame = &s.frames[s.ply]
    cdef int index
    frame.line[0] = move
    for index in range(frame[1].line_length):
        frame.line[index + 1] = frame[1].line[index]
    frame.line_length = frame[1].line_length + 1

cdef inline double leave_inner(
    Search s, Exit exit, double score, int searched, int count
) noexcept nogil:
    """Take this node's `count` moves off the stack, of which `searched` were searched."""
    s.held -= count
    if s.tracing:
        s.counters[s.ply].cutoffs += exit == CUTOFF
        s.counters[s.ply].searched += searched
        s.counters[s.ply].skipped += count - searched
        if s.ply <= s.recorder.horizon:
            s.recorder.leave(s.ply, exit, score, s.nodes)
    return score
