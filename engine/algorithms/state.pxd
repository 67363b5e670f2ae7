from libc.stdint cimport int64_t
from libc.string cimport memcpy

from engine.algorithms.buffers cimport TableBuffer
from engine.algorithms.budget cimport Budget
from engine.evaluation.evaluator cimport Evaluator
from engine.evaluation.scale cimport decided
from engine.knowledge.endgames cimport Endgames
from engine.knowledge.policies.policy cimport Policy
from engine.rules.bits cimport scramble
from engine.rules.memory cimport Block
from engine.rules.position cimport DEEDS, DRAWN, KINSHIPS, MAX_PLY, Key, Move, Moves, Position, Status
from engine.trace.recorder cimport (
    ESTIMATE, FOLLOWED, MAIN, NATURAL, PLAIN, PROBED, SEARCHED, TERMINAL,
    Acted, Arrival, Counters, Entry, Exit, Purpose, Recorder, Source,
    close_entry, has_room, open_entry,
)

cdef enum:
    FITTED_DEPTHS = 32
    MEMOS = 1 << 17

cdef struct Memo:  # An evaluation, kept: each pass meets the positions of the last again.
    Key key
    double score

cdef struct Switches:
    bint ordering
    bint continuation
    bint policy
    bint table
    bint deep_table
    bint pvs
    bint star
    bint quiescence
    bint quiet_table
    bint tactics
    bint repetition
    bint correction
    bint secondary
    bint singular
    bint focus
    bint beam
    bint probcut
    bint null_move
    bint reductions
    bint internal_reduction
    bint futility
    bint trend
    bint bold

cdef struct Fit:  # ProbCut's line for one depth: deep ≈ a·shallow + b, with error σ.
    int shallow
    double a
    double b
    double sigma

cdef struct Frame:  # What the search keeps for each ply of the path that it is on.
    Arrival arrival
    Moves line  # The best line found from here.
    int line_length
    Counters counters  # With tracing: of all the nodes at this ply, in this pass.
    Purpose purpose  # What this node's moves are being searched for.
    Source lead  # Why its first move is first; NATURAL if it is not special.
    bint noisy_lead
    double mark  # That of the move in hand, in the ordering.
    int searched
    int extension  # The plies that its first move has earned by being singular.
    double standing  # Its own evaluation, if a guess may rest on that; else −∞.
    double evaluation  # With `trend` or `correction`: the same wherever it can stand pat.
    int families[KINSHIPS]  # With `correction`.
    int deed  # With `continuation`: of the move that led here, and who made it.
    Move killers[2]

cdef class Search:
    cdef Position root
    cdef Position position
    cdef Evaluator evaluator
    cdef readonly Recorder recorder
    cdef readonly Budget budget
    cdef bint tracing
    cdef int horizon  # The recorder's, kept at hand; −1 without one.

    cdef Switches on
    cdef readonly bint prunes
    cdef bint fail_hard
    cdef bint strict
    cdef bint guesses
    cdef readonly double unit
    cdef int beam_width
    cdef Fit fits[FITTED_DEPTHS]
    cdef Endgames endgames
    cdef bint has_endgames
    cdef Policy policy
    cdef object tables
    cdef bint owns_tables
    cdef TableBuffer table
    cdef bint keeps_memos
    cdef TableBuffer memos
    cdef TableBuffer history
    cdef TableBuffer continuations
    cdef TableBuffer corrections

    cdef int ply
    cdef int root_depth
    cdef readonly int deepest
    cdef readonly long long nodes
    cdef readonly long long leaves
    cdef readonly long long estimates
    cdef long long next_poll
    cdef long long quiet_by  # The node count at which the quiescence search under way must end.
    cdef int quiet_from  # The ply at which it began.
    cdef public long long pause_at
    cdef readonly bint stopped

    cdef Frame frames[MAX_PLY + 1]
    cdef TableBuffer lines
    cdef Block memory
    cdef Moves stack
    cdef double* marks
    cdef int held
    cdef readonly int most_held
    cdef Moves root_moves
    cdef int root_count
    cdef bint is_restricted  # To some of the root's moves, so that its score is not the position's.
    cdef Move previous_line[MAX_PLY]
    cdef int previous_length
    cdef int followed

    cdef double value(self, int depth, double alpha, double beta) noexcept nogil
    cdef double best_of(
        self, Moves moves, int count, int depth, double alpha, double beta
    ) noexcept nogil
    cdef bint poll(self) noexcept nogil
    cdef int plies_reached(self) noexcept

cdef inline double just_above(double x) noexcept nogil:
    """The next double after a finite one: (x, just_above(x)) is a null window."""
    cdef int64_t bits
    x += 0.0  # −0 becomes +0.
    memcpy(&bits, &x, sizeof(x))
    bits += 1 if bits >= 0 else -1
    memcpy(&x, &bits, sizeof(x))
    return x

cdef inline double just_below(double x) noexcept nogil:
    return -just_above(-x)

cdef inline bint cuts(Search s, double score, double beta) noexcept nogil:
    return score > beta or (score == beta and not s.strict)

cdef inline double returned(Search s, double score, double alpha, double beta) noexcept nogil:
    """Failing hard, a score never leaves the window."""
    return max(alpha, min(beta, score)) if s.fail_hard else score

cdef inline bint off_main_line(Search s, double alpha, double beta) noexcept nogil:
    """Where a guess may cut: below the root, and with `pvs` only in a null window."""
    return s.ply > 0 and (not s.on.pvs or beta <= just_above(alpha))

cdef inline double* marks_of(Search s, Moves moves) noexcept nogil:
    """A number for each of these moves on the stack, free for the node that holds them."""
    return s.marks + (moves - s.stack)

# The steps that every algorithm takes at every node. They are here so that they are inlined.

cdef inline bint is_admitted(Search s) noexcept nogil:
    cdef bint admitted = s.recorder.admits(s.ply, s.nodes)
    s.horizon = s.recorder.horizon
    return admitted

cdef inline bint enter(Search s, int depth, double alpha, double beta) noexcept nogil:
    """Count the node and record its window. False if the search has to stop instead."""
    if s.nodes >= s.next_poll and not s.poll():
        return False
    s.nodes += 1
    cdef Frame* frame = s.frames + s.ply
    frame.line_length = 0
    if s.tracing:
        frame.counters.nodes += 1
        if s.ply <= s.horizon and (has_room(s.recorder) or is_admitted(s)):
            open_entry(s.recorder, s.ply, &frame.arrival, s.nodes, depth, alpha, beta)
    return True

cdef inline double leave_leaf(Search s, Exit exit, double score) noexcept nogil:
    s.leaves += 1
    if s.tracing:
        s.frames[s.ply].counters.leaves += 1
        if s.ply <= s.horizon:
            close_entry(s.recorder, s.ply, exit, score, s.nodes, 0)
    return score

cdef inline void annotate(Search s, double detail, int depth) noexcept nogil:
    """Record the numbers with which a technique acted at this node."""
    if s.ply <= s.horizon:
        s.recorder.open[s.ply].detail = detail
        s.recorder.open[s.ply].detail_depth = depth

cdef inline void credit(Search s, Acted technique) noexcept nogil:
    """Record that a technique acted at this node, without ending it."""
    cdef Entry* entry
    if s.ply <= s.horizon:
        entry = s.recorder.open[s.ply]
        entry.acted |= technique

cdef inline double leave_terminal(Search s, Status status) noexcept nogil:
    cdef double score = 0 if status == DRAWN else s.position.utility()
    if s.position.counts_plies:
        score = decided(score, s.ply)
    return leave_leaf(s, TERMINAL, score)

cdef inline bint at_horizon(Search s, int depth) noexcept nogil:
    return depth <= 0 or s.ply == MAX_PLY - 1

cdef inline Memo* memo_for(Search s, Key key) noexcept nogil:
    return <Memo*>s.memos.data + key % <Key>MEMOS

cdef inline double estimate(Search s) noexcept nogil:
    """The evaluation of the node that the search is in."""
    if not s.keeps_memos:
        return s.evaluator.estimate(s.position)
    cdef Key key = s.position.key()
    cdef Memo* memo = memo_for(s, key)
    key ^= scramble(s.memos.oldest)  # So that none from before the buffer was emptied matches.
    if memo.key != key:
        memo[0] = Memo(key, s.evaluator.estimate(s.position))
    return memo.score

cdef inline double leave_estimate(Search s) noexcept nogil:
    s.estimates += 1
    return leave_leaf(s, ESTIMATE, estimate(s))

cdef inline int hold(Search s, int count) noexcept nogil:
    s.held += count
    s.most_held = max(s.most_held, s.held)
    s.deepest = max(s.deepest, s.ply + 1)
    return count

cdef inline int push_moves(Search s) noexcept nogil:
    """Put the legal moves on top of the stack, at `s.stack + s.held`, and count them."""
    cdef int count
    if s.ply == 0:
        count = s.root_count
        memcpy(s.stack + s.held, s.root_moves, count * sizeof(Move))
    else:
        count = s.position.moves(s.stack + s.held)
    return hold(s, count)

cdef inline void arrive(Search s, Move move, Purpose purpose) noexcept nogil:
    s.ply += 1
    s.frames[s.ply].arrival = Arrival(move, purpose, PLAIN, NATURAL)

cdef inline void descend(Search s, Move move) noexcept nogil:
    s.position.make(move)
    arrive(s, move, MAIN)

cdef inline void descend_for(Search s, Move move, Purpose purpose) noexcept nogil:
    if s.on.continuation:
        s.frames[s.ply + 1].deed = s.position.turn * <int>DEEDS + s.position.deed(move)
    s.position.make(move)
    arrive(s, move, purpose)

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
        s.frames[s.ply].counters.cutoffs += exit != SEARCHED and exit != PROBED and exit != FOLLOWED
        s.frames[s.ply].counters.searched += searched
        s.frames[s.ply].counters.skipped += count - searched
        if s.ply <= s.horizon:
            close_entry(s.recorder, s.ply, exit, score, s.nodes, count - searched)
    return score

cdef inline double leave_guess(Search s, Exit exit, double score, int count) noexcept nogil:
    """Cut on a technique's guess, with `count` moves on the stack."""
    s.estimates += 1
    return leave_inner(s, exit, score, 0, count)
