"""Alpha-beta, in negamax form: each node maximises, and sees its parent's window negated.

α is what the side to move is already sure of on this path, and β is what the other side is. MIN
minimises by maximising the negated score, so one function is both MAX-VALUE and MIN-VALUE:

    function MAX-VALUE(state, α, β)
        if TERMINAL-TEST(state) then return UTILITY(state)            step 2
        if CUTOFF-TEST(state, depth) then return EVAL(state)          step 4
        v ← −∞
        for each a in ACTIONS(state) do                               steps 9 and 14
            v ← MAX(v, MIN-VALUE(RESULT(state, a), α, β))             step 15
            α ← MAX(α, v)                                             step 16
            if v ≥ β then return v                                    step 17
        return v                                                      step 19

`search_child` is the call of MIN-VALUE. The textbook cuts before it raises α, to the same effect.
ALPHA-BETA-SEARCH is `Search.run_iteration`, and its move is the first of the root's `pv`.

Steps 3, 6 to 8, 10 to 13 and 18 belong to techniques, which are switches with files of their own.
With all of them off, this visits exactly the textbook's nodes. A search for several lines differs
only in the root's α, at step 16. Threads share out the moves, at steps 14 and 15.
"""

import cython
from cython.cimports.engine.algorithms import table
from cython.cimports.engine.algorithms.beam import narrow
from cython.cimports.engine.algorithms.correction import CORRECTIONS, update_correction
from cython.cimports.engine.algorithms.expectiminimax import average
from cython.cimports.engine.algorithms.futility import reverse_futility_cutoff
from cython.cimports.engine.algorithms.history import (
    CONTINUATIONS,
    HISTORIES,
    reward_cutoff,
    reward_gain,
)
from cython.cimports.engine.algorithms.lines import last_score, rank_move, ranks_moves
from cython.cimports.engine.algorithms.moves import (
    ascend,
    descend_for,
    keeps_turn,
    update_pv,
)
from cython.cimports.engine.algorithms.node import (
    at_horizon,
    enter,
    leave_estimate,
    leave_inner,
    leave_leaf,
    leave_terminal,
)
from cython.cimports.engine.algorithms.null_move import null_move_cutoff
from cython.cimports.engine.algorithms.order import push_in_order
from cython.cimports.engine.algorithms.picker import Picker, choose_first, new_picker, next_move
from cython.cimports.engine.algorithms.probcut import probcut_cutoff
from cython.cimports.engine.algorithms.quiescence import quiesce
from cython.cimports.engine.algorithms.reductions import internal_reduction, late_move_reduction
from cython.cimports.engine.algorithms.repetition import is_repetition
from cython.cimports.engine.algorithms.secondary import secondary_search
from cython.cimports.engine.algorithms.shared_scores import (
    SHARED_SCORES,
    SharedScore,
    finish_move,
    probe_move,
)
from cython.cimports.engine.algorithms.singular import extension, singular_plies
from cython.cimports.engine.algorithms.stack import Depth, StackEntry, Value
from cython.cimports.engine.algorithms.star import bounded_average
from cython.cimports.engine.algorithms.static_eval import evaluate_node
from cython.cimports.engine.algorithms.table import TableEntry
from cython.cimports.engine.algorithms.window import (
    clamped,
    cuts,
    is_null_window,
    is_pv_node,
    just_above,
)
from cython.cimports.engine.rules.position import MAX_PLY, PLAYING, Move, Moves, Status
from cython.cimports.engine.trace.recorder import (
    CUTOFF,
    FUTILE,
    LOOKED_UP,
    MAIN,
    NULL_CUT,
    PLAIN,
    PROBABLE_CUT,
    RE_SEARCH,
    REDUCED,
    REPETITION,
    SCOUTED,
    SEARCHED,
    Arrival,
)
from cython.cimports.libc.math import INFINITY, NAN, isfinite

from engine.algorithms.settings import Settings
from engine.algorithms.switches import TECHNIQUES
from engine.knowledge.knowledge import Knowledge

if not cython.compiled:
    from engine.algorithms.state import Search

SHARED_DEPTH = 4  # With threads: a smaller subtree is not worth a claim.


def negamax(s: Search, depth: Depth, alpha: Value, beta: Value) -> Value:
    """The value of `s.position` for the side to move: exact inside the window, a bound outside."""
    # 1. Count and record the node, unless the budget is spent.
    if not enter(s, depth, alpha, beta):
        return 0

    # 2. The terminal test: a finished game is worth its utility.
    status: Status = s.position.status()
    if status != PLAYING:
        return leave_terminal(s, status)

    # 3. The value may be known: the position is a repetition, or an endgame table has it.
    if s.on.repetition and is_repetition(s):
        return leave_leaf(s, REPETITION, 0)
    score = cython.declare(cython.double)
    if s.has_endgames and s.ply and s.endgames.probe(s.position, s.ply, cython.address(score)):
        return leave_leaf(s, LOOKED_UP, score)

    # 4. The depth test: evaluate, at once or when the position is quiet.
    if at_horizon(s, depth):
        if s.on.quiescence and s.ply < MAX_PLY - 1:
            return quiesce(s, alpha, beta)
        return leave_estimate(s)

    # 5. A chance node is an average.
    if s.position.at_chance:
        return bounded_average(s, depth, alpha, beta) if s.on.star else average(s, depth)
    return expand(s, depth, alpha, beta)


def expand(s: Search, depth: Depth, alpha: Value, beta: Value) -> Value:
    """The same, for a node at which a player has to choose."""
    here: cython.pointer[StackEntry] = s.stack + s.ply
    here.is_pv = is_pv_node(s, alpha, beta)
    estimates_before: cython.longlong = s.estimates
    score = cython.declare(cython.double)

    # 6. The static evaluation is made once: now, or when a technique first asks for it.
    here.static_eval, here.is_improving = NAN, True
    if s.evaluates_every_node:
        evaluate_node(s)

    # 7. The transposition table may have met this position by another path.
    entry = cython.declare(TableEntry)
    entry.generation = 0
    if s.on.table and table.probe(s, depth, alpha, beta, cython.address(entry)):
        return table.leave_by_hit(s, cython.address(entry), alpha, beta)

    # 8. Reverse futility and the null move guess from the evaluation that the node would cut.
    if s.on.futility and not here.is_pv and reverse_futility_cutoff(s, depth, beta):
        return leave_inner(s, FUTILE, clamped(s, here.static_eval, alpha, beta), 0, 0)
    if (
        s.on.null_move
        and not here.is_pv
        and null_move_cutoff(s, depth, beta, cython.address(score))
    ):
        return leave_inner(s, NULL_CUT, clamped(s, score, alpha, beta), 0, 0)

    # 9. Generate the moves. Unless an order was asked for, one that was best before goes first.
    moves: Moves = s.move_stack + s.moves_held
    count: cython.int = push_in_order(s, depth)
    choose_first(s, moves, count, cython.address(entry))

    # 10. Internal reduction: a position that is new to the table loses a ply.
    if s.on.internal_reduction and not (entry.generation and entry.depth):
        depth -= internal_reduction(s, depth)

    # 11. ProbCut guesses from a shallow search that the node would cut.
    if s.on.probcut and probcut_cutoff(s, moves, count, depth, alpha, beta, cython.address(score)):
        return leave_inner(s, PROBABLE_CUT, clamped(s, score, alpha, beta), 0, count)

    # 12. Forward pruning keeps only the likeliest moves.
    kept: cython.int = narrow(s, moves, count, depth) if s.on.beam else count

    # 13. A singular move, one that is far better than the rest, will be searched deeper.
    if s.on.singular and s.ply:
        here.extension = singular_plies(s, moves, kept, depth, alpha, beta, cython.address(entry))

    here.purpose = MAIN
    score = search_moves(s, moves, kept, depth, alpha, beta)
    return conclude(s, moves, kept, count, depth, score, alpha, beta, estimates_before)


def search_moves(
    s: Search, moves: Moves, count: cython.int, depth: Depth, alpha: Value, beta: Value
) -> Value:
    """The best score among these moves. Techniques call it too, for their side searches."""
    picker: Picker = new_picker(s, moves, count, depth)
    best: Value = -INFINITY  # The textbook's v.

    # 14. Take the next move.
    while next_move(s, cython.address(picker), alpha, beta, best):
        # 15. Search it, and keep the best score.
        score: Value = search_move(s, cython.address(picker), depth, alpha, beta)
        if picker.is_shared and not finish_move(s, cython.address(picker), score, alpha, beta):
            continue  # Another thread finished it first, and its score is there to be picked up.
        if s.stopped:
            return 0
        s.stack[s.ply].searched += 1
        if picker.index == 0 or score > max(best, alpha):
            update_pv(s, picker.move)
        best = max(best, score)

        # 16. Raise α: the side to move is now sure of this much. For n lines, it is the nth best.
        sure: Value = rank_move(s, picker.move, score) if ranks_moves(s) else best
        if s.prunes:
            alpha = max(alpha, sure)

        # 17. Cut: the other side has better than this elsewhere, and so will not come here.
        if cuts(s, sure, beta):
            if s.on.ordering:
                reward_cutoff(s, moves, picker.index, depth)
            break
    return best


@cython.cfunc  # Not in the header, so that it is compiled into its one caller.
@cython.nogil
@cython.exceptval(check=False)
def search_move(
    s: Search, picker: cython.pointer[Picker], depth: Depth, alpha: Value, beta: Value
) -> Value:
    """Step 15 in full: make the move, search what results, and unmake it."""
    here: cython.pointer[StackEntry] = s.stack + s.ply
    arrival: cython.pointer[Arrival] = cython.address(here[1].arrival)
    move: Move = picker.move
    shared = cython.declare(cython.double)  # Another thread may have done it.
    if picker.is_shared and probe_move(s, picker, alpha, beta, cython.address(shared)):
        return shared
    if s.hints.predicts_keys and ((s.on.table and depth > 1) or s.caches_evaluations):
        table.prefetch_entries(s, move)
    is_later: cython.bint = picker.index > 0 and isfinite(alpha)
    reduction: cython.int = 0
    if s.on.reductions and is_later:
        reduction = late_move_reduction(s, picker, depth, alpha, beta)

    descend_for(s, move, here.purpose)
    here[1].static_eval, arrival.source = -INFINITY, picker.source
    depth -= 1
    if s.on.singular:
        depth += extension(s, depth, 0 if picker.index else here.extension)
    score: Value = 0
    may_be_best: cython.bint = True

    # A late move is tried at less depth first.
    if reduction and (s.tuning.reduces_checks or s.position.can_stand_pat()):
        arrival.treatment = REDUCED
        s.estimates += 1
        score = search_child(s, depth - reduction, alpha, just_above(alpha))
        may_be_best, arrival.treatment = score > alpha, RE_SEARCH

    # Principal variation search: a null window asks only whether the move beats α.
    if s.on.pvs and is_later and may_be_best and not is_null_window(alpha, beta):
        if arrival.treatment == PLAIN:
            arrival.treatment = SCOUTED
        score = search_child(s, depth, alpha, just_above(alpha))
        may_be_best, arrival.treatment = score > alpha and not cuts(s, score, beta), RE_SEARCH

    # The textbook's search: at full depth, in the full window.
    if may_be_best:
        score = search_child(s, depth, alpha, beta)

    ascend(s, move)
    if s.evaluates_every_node and s.on.ordering:
        reward_gain(s, move)
    return score


def search_child(s: Search, depth: Depth, alpha: Value, beta: Value) -> Value:
    """MIN-VALUE is MAX-VALUE seen from the other side, unless the player moves twice running."""
    if keeps_turn(s):
        return negamax(s, depth, alpha, beta)
    return -negamax(s, depth, -beta, -alpha)


@cython.cfunc  # Not in the header, so that it is compiled into its one caller.
@cython.nogil
@cython.exceptval(check=False)
def conclude(
    s: Search,
    moves: Moves,
    kept: cython.int,
    count: cython.int,
    depth: Depth,
    score: Value,
    alpha: Value,
    beta: Value,
    estimates_before: cython.longlong,
) -> Value:
    """Leave a node whose `kept` moves, of `count`, gave `score`."""
    searched: cython.int = s.stack[s.ply].searched
    is_cut: cython.bint = cuts(s, last_score(s) if ranks_moves(s) else score, beta)

    # 18. Secondary search checks the root's choice.
    if s.on.secondary and s.ply == 0:
        score = secondary_search(s, moves, kept, depth, score)
    if s.stopped:
        return 0

    # 19. Return the score, and keep it for the next time that the position is met.
    has_all_moves: cython.bint = s.ply > 0 or not s.is_restricted
    if s.on.correction and has_all_moves:
        update_correction(s, depth, score, alpha, beta)
    score = clamped(s, score, alpha, beta)
    if s.on.table and has_all_moves:
        table.store(s, depth, score, alpha, beta, s.estimates != estimates_before)
    return leave_inner(s, CUTOFF if is_cut else SEARCHED, score, searched, count)


class AlphaBeta(Search):
    """Also expectiminimax, which prunes only with `star`."""

    def configure(self, settings: Settings, knowledge: Knowledge) -> None:
        self.on = {name: settings.has(name) for name in TECHNIQUES} | {"star1": settings.star1}
        self.prunes = settings.algorithm == "alphabeta" or self.on.star
        self.fail_hard = settings.fail_hard
        self.strict = settings.strict or not self.prunes  # So that not even ∞ cuts.
        self.beam_width = settings.beam_width or 0
        self.evaluates_every_node = self.on.correction or (
            self.tuning.uses_improving and (self.on.futility or self.on.reductions)
        )
        totals = self.tables.totals
        self.history = totals("history", HISTORIES * cython.sizeof(cython.short))
        if self.on.continuation:
            self.continuations = totals("continuation", CONTINUATIONS * cython.sizeof(cython.short))
        if self.on.correction:
            self.corrections = totals("correction", CORRECTIONS * cython.sizeof(cython.float))
        if self.on.table:
            self.table = self.tables.table("table", self.tables.table_bytes)
            table.configure(self, settings)
        if self.on.policy:
            self.policy = knowledge.policy()
        if self.on.probcut:
            for depth, fit in knowledge.fits().items():
                self.fits[depth] = fit._asdict()
        if settings.has("endgames"):
            self.endgames = knowledge.endgames()
            self.has_endgames = self.endgames is not None

    def begin_sharing(self, number: int) -> None:
        size = SHARED_SCORES * cython.sizeof(SharedScore)
        self.shared_scores = self.tables.table("shared scores", size)
        if number:  # It is small and often written, so a shared one would pass from core to core.
            self.history = self.tables.totals(f"history {number}", self.history.size)

    def shared_depth(self, root_depth: int) -> int:
        """The top half of the tree has work enough, in fewer claims. With dice it is shallow."""
        return 2 if self.position.has_chance else max(SHARED_DEPTH, root_depth // 2 - 1)

    def value(self, depth: Depth, alpha: Value, beta: Value) -> Value:
        return negamax(self, depth, alpha, beta)

    def best_of(
        self,
        moves: Moves,
        count: cython.int,
        depth: Depth,
        alpha: Value,
        beta: Value,
    ) -> Value:
        return search_moves(self, moves, count, depth, alpha, beta)
