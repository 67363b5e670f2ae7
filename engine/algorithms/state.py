"""The state that every algorithm and technique shares during one search.

All its memory is allocated here, before the first node. An algorithm is a subclass that defines
`value`; scores inside it are for the side to move. Once `stopped` is set, values mean nothing and
every node returns at once.
"""

import math
import random

import cython
from cython.cimports.engine.rules.position import MAX_PLY, Move, Moves

from engine.algorithms.settings import Settings

if not cython.compiled:
    from cython.cimports.engine.algorithms.state import Frame

    from engine.algorithms.budget import Budget
    from engine.evaluation.evaluator import Evaluator
    from engine.rules.memory import Block
    from engine.rules.position import Position
    from engine.trace.recorder import Recorder


class Search:
    has_window = False

    if not cython.compiled:
        frames: Frame
        previous_line: Moves
        ply: int
        deepest: int
        nodes: int
        leaves: int
        estimates: int  # Leaves that the depth limit made. A pass with none is certain.
        held: int
        most_held: int

    def __init__(
        self,
        position: Position,
        evaluator: Evaluator,
        settings: Settings,
        budget: Budget,
        recorder: Recorder | None,
    ) -> None:
        self.position = position.copy(MAX_PLY + 2)
        self.evaluator = evaluator
        self.budget = budget
        self.recorder = recorder
        self.tracing = recorder is not None
        if recorder is not None:
            self.counters = recorder.counters
        self.fail_hard = settings.fail_hard
        self.strict = settings.strict
        self.stopped = False
        self._allocate()
        codes = position._codes()
        if settings.seed is not None and not position.at_chance:
            random.Random(settings.seed).shuffle(codes)
        self.set_root_moves(codes)

    def _allocate(self) -> None:
        lines: cython.size_t = MAX_PLY * (MAX_PLY + 1) // 2
        root: cython.size_t = self.position.most_moves
        self.memory = Block((lines + root + self.position.stack_size()) * cython.sizeof(Move))
        free: Moves = cython.cast(Moves, self.memory.data)
        ply: cython.int
        for ply in range(MAX_PLY):
            self.frames[ply].line = free
            free += MAX_PLY - ply
        self.root_moves = free
        self.stack = free + root

    def value(self, depth: cython.int, alpha: cython.double, beta: cython.double) -> cython.double:
        return 0

    def poll(self) -> cython.bint:
        allowance: cython.longlong = 0 if self.stopped else self.budget.allowance(self.nodes)
        self.next_poll = self.nodes + allowance
        self.stopped = allowance == 0
        return not self.stopped

    def run_pass(self, depth: cython.int) -> float:
        """Search from the root, without the GIL. The score is for the side to move."""
        infinity: cython.double = math.inf
        self.estimates = 0
        self.followed = 0
        self.next_poll = self.nodes
        if self.recorder is not None:
            self.recorder.begin_pass()
        with cython.nogil:
            score: cython.double = self.value(depth, -infinity, infinity)
        if self.budget.error is not None:
            raise self.budget.error
        return score

    def line(self) -> tuple[int, ...]:
        """The best line so far."""
        return tuple([self.frames[0].line[index] for index in range(self.frames[0].line_length)])

    def root_order(self) -> list[int]:
        return [self.root_moves[index] for index in range(self.root_count)]

    def set_root_moves(self, codes: list[int]) -> None:
        self.root_count = len(codes)
        for index, code in enumerate(codes):
            self.root_moves[index] = code

    def follow(self, line: tuple[int, ...]) -> None:
        """Have the next pass try this line first."""
        self.previous_length = len(line)
        for index, code in enumerate(line):
            self.previous_line[index] = code
        if line and not self.position.at_chance:
            self.set_root_moves(sorted(self.root_order(), key=line[0].__ne__))
