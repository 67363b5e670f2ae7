"""Alpha-beta, in negamax form: each node maximises, and sees its parent's window negated.

α is what the side to move is already sure of on this path; β is what the other side is. The steps
are numbered in the order in which they run. Each technique is a switch in `s.on` and a file of its
own; with every switch off, steps 1, 2, 4, 8, 12, 14, 17 and 18 remain, and they are the textbook.
"""

import cython
from cython.cimports.engine.algorithms.beam import narrow
from cython.cimports.engine.algorithms.correction import CORRECTIONS, learn_error, take_stock
from cython.cimports.engine.algorithms.expectiminimax import average
from cython.cimports.engine.algorithms.futility import far_ahead, quiet_is_futile, skip_quiet
from cython.cimports.engine.algorithms.history import CONTINUATIONS, HISTORIES
from cython.cimports.engine.algorithms.null_move import passing_cuts
from cython.cimports.engine.algorithms.ordering import (
    choose_lead,
    credit_cutoff,
    rank_noisy,
    rank_quiet,
    select_best,
    source_of,
)
from cython.cimports.engine.algorithms.policy import rank_by_policy
from cython.cimports.engine.algorithms.probcut import probably_cuts
from cython.cimports.engine.algorithms.quiescence import quiesce
from cython.cimports.engine.algorithms.reductions import internal_reduction, reduction
from cython.cimports.engine.algorithms.repetition import leave_recurred, recurs
from cython.cimports.engine.algorithms.secondary import reconsider
from cython.cimports.engine.algorithms.singular import extension, singular_plies
from cython.cimports.engine.algorithms.star import bounded_average
from cython.cimports.engine.algorithms.state import (
    Frame,
    adopt_line,
    ascend,
    at_horizon,
    cuts,
    descend_for,
    enter,
    estimate,
    just_above,
    leave_estimate,
    leave_guess,
    leave_inner,
    leave_leaf,
    leave_terminal,
    marks_of,
    off_main_line,
    push_moves,
    returned,
)
from cython.cimports.engine.algorithms.table import (
    Slot,
    leave_by_table,
    recall,
    remember,
    send_for,
    settles,
)
from cython.cimports.engine.algorithms.trend import credit_gain
from cython.cimports.engine.evaluation.scale import MIN_WIN
from cython.cimports.engine.rules.position import MAX_PLY, PLAYING, Key, Move, Moves, Status
from cython.cimports.engine.trace.recorder import (
    CUTOFF,
    FUTILE,
    LOOKED_UP,
    MAIN,
    NATURAL,
    NULL_CUT,
    PLAIN,
    PROBABLE_CUT,
    REDUCED,
    REPEATED,
    SCOUTED,
    SEARCHED,
    Arrival,
)
from cython.cimports.libc.math import INFINITY, isfinite

from engine.algorithms.settings import Settings
from engine.algorithms.switches import TECHNIQUES
from engine.knowledge.knowledge import Knowledge

if not cython.compiled:
    from engine.algorithms.state import Search


def negamax(
    s: Search, depth: cython.int, alpha: cython.double, beta: cython.double
) -> cython.double:
    # 1. Enter the node, unless the budget is spent.
    if not enter(s, depth, alpha, beta):
        return 0

    # 2. The terminal test.
    status: Status = s.position.status()
    if status != PLAYING:
        return leave_terminal(s, status)

    # 3. The answer may be known: the line has come round in a circle, or an endgame table has it.
    if s.on.repetition and recurs(s):
        return leave_recurred(s)
    score = cython.declare(cython.double)
    if s.has_endgames and s.ply and s.endgames.probe(s.position, s.ply, cython.address(score)):
        return leave_leaf(s, LOOKED_UP, score)

    # 4. The depth test: estimate, at once or when the position is quiet.
    if at_horizon(s, depth):
        if s.on.quiescence and s.ply < MAX_PLY - 1:
            return quiesce(s, alpha, beta)
        return leave_estimate(s)

    # 5. A chance node is an average.
    if s.position.at_chance:
        return bounded_average(s, depth, alpha, beta) if s.on.star else average(s, depth)
    return expand(s, depth, alpha, beta)


def expand(
    s: Search, depth: cython.int, alpha: cython.double, beta: cython.double
) -> cython.double:
    frame: cython.pointer[Frame] = s.frames + s.ply
    estimates_before: cython.longlong = s.estimates
    score = cython.declare(cython.double)

    # 6. The transposition table may have met this position by another path.
    entry = cython.declare(Slot)
    known: cython.pointer[Slot] = cython.NULL
    key: Key = s.position.key() if s.on.table else 0
    takes_stock: cython.bint = s.on.trend or s.on.correction
    if takes_stock:
        take_stock(s)
    if s.on.table and recall(s, key, cython.address(entry)):
        known = cython.address(entry)
        if settles(s, known, depth, alpha, beta):
            return leave_by_table(s, known, alpha, beta)

    # 7. Guess from the evaluation that the node would cut: by futility, or by passing.
    frame.standing = -INFINITY
    guessing: cython.bint = s.guesses and off_main_line(s, alpha, beta)
    if (guessing or (s.on.bold and s.ply)) and s.position.can_stand_pat():
        frame.standing = frame.evaluation if takes_stock else estimate(s)
    if guessing and frame.standing > -INFINITY:
        if s.on.futility and far_ahead(s, depth, beta):
            return leave_guess(s, FUTILE, returned(s, frame.standing, alpha, beta), 0)
        if s.on.null_move and passing_cuts(s, depth, beta, cython.address(score)):
            return leave_guess(s, NULL_CUT, returned(s, score, alpha, beta), 0)

    # 8. Generate the moves, with the one that was best before in the lead.
    moves: Moves = s.stack + s.held
    count: cython.int = push_moves(s)
    frame.lead = choose_lead(s, moves, count, cython.address(known.move) if known else cython.NULL)
    frame.noisy_lead = s.on.reductions and frame.lead != NATURAL and s.position.is_noisy(moves[0])
    frame.extension = 0
    if s.on.internal_reduction and (known == cython.NULL or known.depth == 0):
        depth -= internal_reduction(s, depth)

    # 9. ProbCut: guess from a shallow search.
    if s.on.probcut and probably_cuts(s, moves, count, depth, alpha, beta, cython.address(score)):
        return leave_guess(s, PROBABLE_CUT, returned(s, score, alpha, beta), count)

    # 10. Forward pruning: keep the likeliest moves.
    kept: cython.int = count
    if s.on.beam and depth > 1 and count > s.beam_width:
        kept = narrow(s, moves, count)

    # 11. Find out whether one move stands alone.
    if s.on.singular and s.ply:
        frame.extension = singular_plies(s, moves, kept, depth, beta > just_above(alpha), known)

    # 12. Search the moves.
    frame.purpose = MAIN
    score = search_moves(s, moves, kept, depth, alpha, beta)
    searched: cython.int = frame.searched
    cut: cython.bint = cuts(s, score, beta)

    # 19. Secondary search: check the root's choice.
    if s.on.secondary and s.ply == 0:
        score = reconsider(s, moves, kept, depth, score)
    if s.stopped:
        return 0

    # 20. Remember the result, and return it.
    is_whole: cython.bint = s.ply > 0 or not s.is_restricted
    if s.on.correction and is_whole:
        learn_error(s, depth, score, alpha, beta)
    score = returned(s, score, alpha, beta)
    if s.on.table and is_whole:
        remember(s, key, depth, score, alpha, beta, s.estimates != estimates_before)
    return leave_inner(s, CUTOFF if cut else SEARCHED, score, searched, count)


def search_moves(
    s: Search,
    moves: Moves,
    count: cython.int,
    depth: cython.int,
    alpha: cython.double,
    beta: cython.double,
) -> cython.double:
    frame: cython.pointer[Frame] = s.frames + s.ply
    marks: cython.p_double = marks_of(s, moves)
    first_ranked: cython.int = frame.lead != NATURAL
    first_quiet: cython.int = 0
    may_skip: cython.bint = s.on.futility
    best: cython.double = -INFINITY
    index: cython.int
    frame.searched = 0
    for index in range(count):
        # 13. Rank the other moves only once the lead has failed to cut. Skip the quiet ones once
        # they are futile, unless every move so far loses.
        if s.on.ordering and index == first_ranked:
            first_quiet = index + rank_noisy(s, moves + index, count - index)
        if may_skip and index >= first_quiet and best > -MIN_WIN:
            may_skip = not quiet_is_futile(s, index, depth, alpha, beta)
            if not may_skip:
                count = index + skip_quiet(s, moves + index, count - index, depth)
        if index == count:
            break

        # 14. Take the next move. With `continuation`, ranking quiet ones is dear enough to put off.
        source: cython.char = NATURAL if index else frame.lead
        if s.on.ordering and index >= first_ranked:
            if index == (first_quiet if s.on.continuation else first_ranked):
                if s.on.policy:
                    rank_by_policy(s, moves + index, count - index)
                else:
                    rank_quiet(s, moves + index, count - index)
            select_best(moves + index, marks + index, count - index)
            frame.mark = marks[index]
            source = source_of(s, frame.mark) if s.ply < s.horizon else NATURAL
        move: Move = moves[index]

        score: cython.double = search_move(s, move, index, depth, alpha, beta, source)
        if s.stopped:
            return 0
        frame.searched += 1

        # 18. Keep a better move. Cut if the other side has better than this elsewhere.
        if score > best or index == 0:
            best = score
            if score > alpha or index == 0:
                adopt_line(s, move)
            if cuts(s, score, beta):
                if s.on.ordering:
                    credit_cutoff(s, moves, index, depth)
                break
            if s.prunes:
                alpha = max(alpha, score)
    return best


def search_move(
    s: Search,
    move: Move,
    index: cython.int,
    depth: cython.int,
    alpha: cython.double,
    beta: cython.double,
    source: cython.char,
) -> cython.double:
    frame: cython.pointer[Frame] = s.frames + s.ply
    arrival: cython.pointer[Arrival] = cython.address(frame[1].arrival)
    send_for(s, move)
    can_scout: cython.bint = index > 0 and isfinite(alpha)
    less: cython.int = 0
    if s.on.reductions and can_scout:
        less = reduction(s, move, index, depth, beta > just_above(alpha))
    descend_for(s, move, frame.purpose)
    frame[1].evaluation = -INFINITY
    arrival.source = source
    depth -= 1
    if s.on.singular:
        depth += extension(s, 0 if index else frame.extension)
    score: cython.double = 0
    open_question: cython.bint = True

    # 15. A late move is tried at less depth first. Only `bold` does so if it forces the answer.
    if less and (s.on.bold or s.position.can_stand_pat()):
        arrival.treatment = REDUCED
        s.estimates += 1
        score = -negamax(s, depth - less, -just_above(alpha), -alpha)
        open_question = score > alpha
        arrival.treatment = REPEATED

    # 16. Principal variation search: a null window asks only whether the move beats α.
    if s.on.pvs and can_scout and open_question and just_above(alpha) < beta:
        if arrival.treatment == PLAIN:
            arrival.treatment = SCOUTED
        score = -negamax(s, depth, -just_above(alpha), -alpha)
        open_question = score > alpha and not cuts(s, score, beta)
        arrival.treatment = REPEATED

    # 17. Search it at full depth, in the full window.
    if open_question:
        score = -negamax(s, depth, -beta, -alpha)
    ascend(s, move)
    if s.on.trend and s.on.ordering:
        credit_gain(s, move)
    return score


class AlphaBeta(Search):
    """Also expectiminimax, which prunes only with `star`."""

    def configure(self, settings: Settings, knowledge: Knowledge) -> None:
        self.on = {name: settings.has(name) for name in TECHNIQUES}
        self.prunes = settings.algorithm == "alphabeta" or self.on.star
        self.fail_hard = settings.fail_hard
        self.strict = settings.strict or not self.prunes  # So that not even ∞ cuts.
        self.guesses = self.on.futility or self.on.null_move or self.on.probcut
        self.beam_width = settings.beam_width or 0
        totals = self.tables.totals
        self.history = totals("history", HISTORIES * cython.sizeof(cython.short))
        if self.on.continuation:
            self.continuations = totals("continuation", CONTINUATIONS * cython.sizeof(cython.short))
        if self.on.correction:
            self.corrections = totals("correction", CORRECTIONS * cython.sizeof(cython.float))
        if self.on.table:
            self.table = self.tables.table("table", self.tables.table_bytes)
        if self.on.policy:
            self.policy = knowledge.policy()
        if self.on.probcut:
            for depth, fit in knowledge.fits().items():
                self.fits[depth] = fit._asdict()
        if settings.has("endgames"):
            self.endgames = knowledge.endgames()
            self.has_endgames = self.endgames is not None

    def value(self, depth: cython.int, alpha: cython.double, beta: cython.double) -> cython.double:
        return negamax(self, depth, alpha, beta)

    def best_of(
        self,
        moves: Moves,
        count: cython.int,
        depth: cython.int,
        alpha: cython.double,
        beta: cython.double,
    ) -> cython.double:
        return search_moves(self, moves, count, depth, alpha, beta)
