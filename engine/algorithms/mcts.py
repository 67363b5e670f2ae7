"""Monte Carlo tree search (UCT): no evaluation and no depth limit, only the results of playouts.

Each playout walks down the tree by the upper confidence bound, adds a node, plays on at random to
the end of the game, and adds the result to every node on the way. The most visited move is played.
The tree's memory is fixed: once it is full, playouts go on without growing it.
"""

import math

import cython
from cython.cimports.engine.algorithms.mcts import Bud
from cython.cimports.engine.algorithms.state import ascend, descend, enter, leave_leaf
from cython.cimports.engine.evaluation.scale import expected_utility, final_utility
from cython.cimports.engine.rules.bits import scramble
from cython.cimports.engine.rules.position import MAX_PLY, PLAYING, Move, Moves, Status
from cython.cimports.engine.trace.recorder import (
    ESTIMATE,
    SAMPLED,
    TERMINAL,
    Arrival,
    close_entry,
    open_entry,
)
from cython.cimports.libc.math import INFINITY, log, sqrt

from engine.algorithms.settings import Settings
from engine.errors import InvalidInput
from engine.knowledge.knowledge import Knowledge

if not cython.compiled:
    from engine.algorithms.state import Search
    from engine.rules.memory import Block

MAX_BUDS = cython.declare(cython.int, 1_000_000)
GOLDEN_GAMMA = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)
RECORDED_PLIES = cython.declare(cython.int, 3)


class MonteCarlo(Search):
    def configure(self, settings: Settings, knowledge: Knowledge) -> None:
        self.spread = 2.0
        if not self.position.counts_plies:
            self.spread = self.position.ceiling(0) + self.position.ceiling(1)
        if not math.isfinite(self.spread):
            raise InvalidInput("mcts averages results, so it cannot search a tree with ∞ in it")
        self.pool = Block(MAX_BUDS * cython.sizeof(Bud))
        self.buds = cython.cast(cython.pointer[Bud], self.pool.data)
        self.buds[0] = Bud(0, 0, 0, 0, 0)
        self.grown = 1
        self.random_state = scramble((settings.seed or 0) % 2**64)
        if self.recorder is not None:
            self.recorder.horizon = -1  # Playouts are only counted. The records show the tree.

    def begin_iteration(self) -> None:
        """Every pass adds to the same tree, and to the same counters."""

    def value(self, depth: cython.int, alpha: cython.double, beta: cython.double) -> cython.double:
        """Run playouts until there are 2^depth for each of the root's moves."""
        playouts: cython.double = max(self.root_count, 1) * 2.0**depth
        while self.buds[0].visits < playouts and not self.stopped:
            self.sample(self.buds)
        return 0

    def sample(self, bud: cython.pointer[Bud]) -> cython.double:
        """One playout's result from here, for the side to move. Below the tree, `bud` is NULL."""
        if not enter(self, 0, -INFINITY, INFINITY):
            return 0
        status: Status = self.position.status()
        result: cython.double
        if status != PLAYING:
            result = leave_leaf(self, TERMINAL, final_utility(self.position, status))
        elif self.ply == MAX_PLY - 1:
            result = self.evaluator.estimate(self.position)
            result = leave_leaf(self, ESTIMATE, expected_utility(self.position, result, self.unit))
        else:
            if bud != cython.NULL and not bud.children and (bud.visits or self.ply == 0):
                self.expand(bud)
            child: cython.pointer[Bud] = cython.NULL
            move: Move
            if bud != cython.NULL and bud.children:
                child = self.select(bud)
                move = child.move
            else:
                move = self.stack[self.random_index(self.stack, self.position.moves(self.stack))]
            sign: cython.double = 1 if self.position.at_chance else -1
            descend(self, move)
            result = sign * self.sample(child)
            ascend(self, move)
        if bud != cython.NULL and not self.stopped:
            bud.visits += 1
            bud.total += result
        return result

    def expand(self, bud: cython.pointer[Bud]) -> cython.void:
        count: cython.int = self.position.moves(self.stack)
        if self.is_restricted and self.ply == 0:
            count = self.root_count
            for index in range(count):
                self.stack[index] = self.root_moves[index]
        if self.grown + count <= MAX_BUDS:
            bud.first_child, bud.children = self.grown, count
            for index in range(count):
                self.buds[self.grown] = Bud(self.stack[index], 0, 0, 0, 0)
                self.grown += 1

    def select(self, bud: cython.pointer[Bud]) -> cython.pointer[Bud]:
        """An outcome by its probability; a move not yet tried; or the best by UCB1."""
        children: cython.pointer[Bud] = self.buds + bud.first_child
        index: cython.int
        if self.position.at_chance:
            for index in range(bud.children):
                self.stack[index] = children[index].move
            return children + self.random_index(self.stack, bud.children)
        doubt: cython.double = self.spread * sqrt(2 * log(max(bud.visits, 1)))
        best: cython.pointer[Bud] = children
        highest: cython.double = -INFINITY
        start: cython.int = cython.cast(cython.int, self.random_share() * bud.children)
        for index in range(bud.children):
            child: cython.pointer[Bud] = children + (start + index) % bud.children
            if not child.visits:
                return child
            bound: cython.double = -child.total / child.visits + doubt / sqrt(child.visits)
            if bound > highest:
                best, highest = child, bound
        return best

    def random_index(self, moves: Moves, count: cython.int) -> cython.int:
        share: cython.double = self.random_share()
        if not self.position.at_chance:
            return cython.cast(cython.int, share * count)
        index: cython.int
        for index in range(count - 1):
            share -= self.position.probability(moves[index])
            if share < 0:
                return index
        return count - 1

    def random_share(self) -> cython.double:
        """From 0 up to 1, by SplitMix64."""
        self.random_state += GOLDEN_GAMMA
        return (scramble(self.random_state) >> 11) / 9007199254740992.0

    def most_visited(self, bud: cython.pointer[Bud]) -> cython.pointer[Bud]:
        """Among equals, the one with the best results."""
        best: cython.pointer[Bud] = self.buds + bud.first_child
        index: cython.int
        for index in range(bud.children):
            child: cython.pointer[Bud] = self.buds + bud.first_child + index
            if child.visits > best.visits or (
                child.visits == best.visits and child.total < best.total
            ):
                best = child
        return best

    def score(self) -> float:
        """The mean result of the move that would be played, for the side to move."""
        bud: cython.pointer[Bud] = self.buds
        if not bud.children or self.root.at_chance:
            return bud.total / bud.visits
        bud = self.most_visited(bud)
        return -bud.total / bud.visits

    def line(self) -> tuple[int, ...]:
        bud: cython.pointer[Bud] = self.buds
        position, line = self.root, []
        while bud.children and not position.at_chance:
            bud = self.most_visited(bud)
            line.append(bud.move)
            position = position._after(bud.move)
        return tuple(line)

    def bring_records_up_to_date(self) -> None:
        if self.recorder is not None:
            self.recorder.forget_entries()
            self.recorder.horizon = RECORDED_PLIES
            self.recorded = 0
            self.record(0, 0)
            self.recorder.horizon = -1

    def record(self, index: cython.int, ply: cython.int) -> cython.void:
        """A node of the tree and those below it, the most visited first. Its size is its visits."""
        bud: Bud = self.buds[index]
        if not bud.visits or ply > self.recorder.horizon:
            return
        self.recorded += 1
        number: cython.longlong = self.recorded
        arrival: Arrival = Arrival(bud.move, 0, 0, 0)
        if self.recorder.admits(ply, number):
            open_entry(self.recorder, ply, cython.address(arrival), number, 0, -INFINITY, INFINITY)
            self.recorder.open[ply].detail = bud.visits
            close_entry(
                self.recorder, ply, SAMPLED, bud.total / bud.visits, number + bud.visits - 1, 0
            )
        if ply < self.recorder.horizon:
            children = range(bud.first_child, bud.first_child + bud.children)
            for _, child in sorted([(-self.buds[child].visits, child) for child in children]):
                self.record(child, ply + 1)
