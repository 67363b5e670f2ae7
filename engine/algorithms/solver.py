"""The solver: alpha-beta to the end of the game, with whole scores and a null window.

One pass answers one question, "is the score at least β?", with a bound. proof.py asks the
questions. The game's `Guide` supplies bounds and an order of moves; nothing here is estimated.
"""

import cython
from cython.cimports.engine.algorithms.ordering import select_best
from cython.cimports.engine.algorithms.solver import BUCKET, Fact
from cython.cimports.engine.algorithms.state import (
    annotate,
    ascend,
    descend,
    enter,
    hold,
    leave_inner,
    leave_leaf,
    marks_of,
)
from cython.cimports.engine.knowledge.guides.guide import HIGHEST_SCORE, Prospect
from cython.cimports.engine.rules.bits import leading_zeros, prefetch
from cython.cimports.engine.rules.position import PLAYING, Key, Move, Moves
from cython.cimports.engine.trace.recorder import (
    AT_LEAST,
    AT_MOST,
    BOUNDED,
    CUTOFF,
    SEARCHED,
    TABLE_HIT,
    TERMINAL,
)
from cython.cimports.libc.math import INFINITY

from engine.algorithms.settings import Settings
from engine.knowledge.knowledge import Knowledge

if not cython.compiled:
    from engine.algorithms.arena import Arena
    from engine.algorithms.state import Search
    from engine.knowledge.guides.guide import Guide

TABLE_BYTES = 64 << 20
NO_MOVE = cython.declare(cython.int, 255)


class Solver(Search):
    if not cython.compiled:
        shown: list[list[float]]  # By the parity of the ply: each score as the trace shows it.

    def configure(self, settings: Settings, knowledge: Knowledge) -> None:
        assert knowledge.guide is not None
        self.guide: Guide = knowledge.guide(self.position)
        self.prunes = True
        self.root_ply = 0
        self.seeded = settings.seed is not None
        self.use_table(self.lessons.table("facts", TABLE_BYTES))
        if self.tracing:
            self.tabulate_shown_scores()

    def tabulate_shown_scores(self) -> None:
        columns, rows = self.position.size
        squares: cython.int = columns * rows
        highest: cython.int = cython.cast(cython.int, self.position.highest_utility) * (squares + 1)
        most: cython.int = min(HIGHEST_SCORE, highest)
        as_search_score = self.guide.as_search_score
        score: cython.int
        for score in range(-most - 1, most + 2):
            value: cython.double = as_search_score(score)
            self.shown[0][HIGHEST_SCORE + 1 + score] = value
            self.shown[1][HIGHEST_SCORE + 1 - score] = -value

    def use_table(self, arena: Arena) -> None:
        """Facts hold from any root, so a caller may keep one arena, of any size, for many."""
        self.kept_arena = arena
        self.facts = cython.cast(cython.pointer[Fact], arena.data)
        self.mask = arena.size // cython.sizeof(Fact) - BUCKET
        self.generation = arena.generation

    def bounds(self) -> tuple[int, int]:
        prospect: Prospect = self.guide.prospect(self.position, 0, 0, -HIGHEST_SCORE)
        return prospect.low, prospect.high

    def value(self, depth: cython.int, alpha: cython.double, beta: cython.double) -> cython.double:
        return test(self, cython.cast(cython.int, beta), self.position.key())

    def perfect_line(self, first: Move, score: cython.int) -> tuple[int, ...]:
        """Best play to the end, given the root's exact score. Nearly all of it is in the table."""
        line = [first]
        tracing, self.tracing, self.horizon = self.tracing, False, -1
        while not self.stopped:
            descend(self, line[-1])
            if self.position.status() != PLAYING:
                break
            self.root_ply, score = self.ply, -score
            with cython.nogil:
                test(self, score, self.position.key())
            line.append(self.frames[self.ply].line[0])
        for move in reversed(line[: self.ply]):
            ascend(self, move)
        self.root_ply, self.tracing = 0, tracing
        self.raise_kept_error()
        return tuple(line)


def test(s: Solver, beta: cython.int, key: Key) -> cython.int:
    """A lower bound that is at least β, or an upper bound that is below it."""
    # 1. The rules may answer. The root is searched all the same, for its move.
    below_root: cython.int = s.ply - s.root_ply
    prospect: Prospect = s.guide.prospect(s.position, s.ply, below_root, beta)
    if not enter(s, prospect.empties, shown(s, beta - 1), shown(s, beta)):
        return 0
    score: cython.int
    if below_root and not prospect.low < beta <= prospect.high:
        score = prospect.low if prospect.low >= beta else prospect.high
        over: cython.bint = s.ply <= s.horizon and prospect.low == prospect.high
        over = over and s.position.status() != PLAYING
        leave_leaf(s, TERMINAL if over else BOUNDED, shown(s, score))
        return score

    # 2. So may the table.
    tabled: cython.bint = prospect.empties >= s.guide.least_for_table
    fact: cython.pointer[Fact] = find(s, key) if tabled else cython.NULL
    if fact != cython.NULL and below_root and not fact.low < beta <= fact.high:
        score = fact.low if fact.low >= beta else fact.high
        if s.tracing:
            s.frames[s.ply].counters.table_hits += 1
            annotate(s, AT_LEAST if score >= beta else AT_MOST, prospect.empties)
        leave_leaf(s, TABLE_HIT, shown(s, score))
        return score

    # 3. List the moves. One that proved a bound before, or leads to a known answer, goes first.
    moves: Moves = s.stack + s.held
    marks: cython.p_double = marks_of(s, moves)
    count: cython.int = hold(s, list_moves(s, moves, prospect))
    index: cython.int
    if s.seeded and not s.ply:
        break_ties(s, moves, count)
    if fact != cython.NULL and fact.best != NO_MOVE and count > 1:
        for index in range(count):
            if s.position.move_index(moves[index]) % NO_MOVE == fact.best:
                marks[index] += 1e6
    if count > 1 and prospect.empties >= s.guide.least_for_lookahead:
        index = look_ahead(s, moves, count, beta)
        if index < count:
            marks[index] = INFINITY

    # 4. Search them, until one reaches β.
    nodes_before: cython.longlong = s.nodes
    best: cython.int = -HIGHEST_SCORE
    for index in range(count):
        select_best(moves + index, marks + index, count - index)
        move: Move = moves[index]
        descend(s, move)
        key_after: Key = s.position.key() if tabled else 0
        prefetch(s.facts + (key_after & s.mask))
        score = -test(s, 1 - beta, key_after)
        ascend(s, move)
        if s.stopped:
            return 0
        best = max(best, score)
        if score >= beta:
            s.frames[s.ply].line[0], s.frames[s.ply].line_length = move, 1
            if tabled:
                code: cython.int = s.position.move_index(move) % NO_MOVE
                store(s, key, best, prospect.high, code, s.nodes - nodes_before)
            leave_inner(s, CUTOFF, shown(s, best), index + 1, count)
            return best
    if tabled:
        store(s, key, prospect.low, best, NO_MOVE, s.nodes - nodes_before)
    leave_inner(s, SEARCHED, shown(s, best), count, count)
    return best


def list_moves(s: Solver, moves: Moves, prospect: Prospect) -> cython.int:
    """At a root whose score the rules settle the guide lists no moves, but one must be chosen."""
    marks: cython.p_double = marks_of(s, moves)
    if prospect.low < prospect.high:
        return s.guide.moves(s.position, moves, marks)
    count: cython.int = s.position.moves(moves)
    for index in range(count):
        marks[index] = 0
    return count


def break_ties(s: Solver, moves: Moves, count: cython.int) -> cython.void:
    """Root moves with the same whole mark go in the seed's order, so that games vary."""
    marks: cython.p_double = marks_of(s, moves)
    rank: cython.int
    for index in range(count):
        for rank in range(s.root_count):
            if s.root_moves[rank] == moves[index]:
                marks[index] += 0.5 / (1 + rank)


def look_ahead(s: Solver, moves: Moves, count: cython.int, beta: cython.int) -> cython.int:
    """The index of a move that the table already knows to reach β, or else `count`.

    All the cache lines are asked for before any is read, so that the waits overlap.
    """
    keys = cython.declare(Key[HIGHEST_SCORE])
    for index in range(min(count, HIGHEST_SCORE)):
        keys[index] = s.guide.key_after(s.position, moves[index])
        prefetch(s.facts + (keys[index] & s.mask))
    for index in range(min(count, HIGHEST_SCORE)):
        fact: cython.pointer[Fact] = find(s, keys[index])
        if fact != cython.NULL and -fact.high >= beta:
            return index
    return count


def find(s: Solver, key: Key) -> cython.pointer[Fact]:
    bucket: cython.pointer[Fact] = s.facts + (key & s.mask)
    index: cython.int
    for index in range(BUCKET):
        if bucket[index].key == key and bucket[index].generation == s.generation:
            return bucket + index
    return cython.NULL


def store(
    s: Solver, key: Key, low: cython.int, high: cython.int, best: cython.int, nodes: cython.longlong
) -> cython.void:
    """Add to what is known of the position, or replace the fact that was cheapest to prove."""
    work: cython.int = 64 - leading_zeros(nodes | 1)
    bucket: cython.pointer[Fact] = s.facts + (key & s.mask)
    fact: cython.pointer[Fact] = bucket
    index: cython.int
    for index in range(BUCKET):
        if bucket[index].generation != s.generation:
            fact = bucket + index
            break
        if bucket[index].key == key:
            fact = bucket + index
            low, high, work = max(low, fact.low), min(high, fact.high), max(work, fact.work)
            best = fact.best if best == NO_MOVE else best
            break
        if bucket[index].work < fact.work:
            fact = bucket + index
    fact[0] = Fact(key, s.generation, low, high, best, work)


def shown(s: Solver, score: cython.int) -> cython.double:
    return s.shown[s.ply & 1][HIGHEST_SCORE + 1 + score]
