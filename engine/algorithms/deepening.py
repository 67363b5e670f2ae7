"""Running a search: one pass to its depth or, with deepening, passes of depth 1, 2, 3 …

Only a completed pass chooses the move, so a search can be stopped at any node.
"""

from collections.abc import Callable
from dataclasses import replace

from engine.algorithms.budget import Limit
from engine.algorithms.result import Result
from engine.algorithms.settings import MAX_DEPTH, Settings
from engine.algorithms.state import Search
from engine.evaluation.scale import margin, wins_in
from engine.rules.position import Position
from engine.trace.nodes import Conventions, score_of
from engine.trace.trace import Trace
from engine.trace.visits import Pass

Watcher = Callable[[Trace], None]


class Passes:
    def __init__(self, search: Search, root: Position, settings: Settings) -> None:
        self.search = search
        self.root = root
        self.settings = settings
        self.completed: list[Pass] = []
        self.entries = b""  # The node records of the last completed pass.
        self.depth = 0

    def run(self, watch: Watcher | None) -> Result:
        budget = self.search.budget
        if watch:
            budget.report = lambda: watch(self.trace(self.current(), running=True))
        try:
            limit = self.deepen()
        finally:
            budget.report = None  # The cycle would keep the search's memory until a collection.
        return self.result(limit)

    def deepen(self) -> Limit:
        last = self.settings.depth or MAX_DEPTH
        deepening = self.settings.has("deepening")
        for self.depth in range(1 if deepening else last, last + 1):
            self.search.budget.enforced = self.depth > 1
            score = self.search.run_pass(self.depth)
            if limit := self.search.budget.limit():
                return limit
            self.complete(score)
            if self.is_certain(score):
                return Limit.END
            self.search.follow(self.completed[-1].line)
        return Limit.DEPTH

    def complete(self, score: float) -> None:
        if self.root.turn != self.root.max_player():
            score = -score
        done = replace(self.current(), score=score)
        if not self.search.estimates:
            done = replace(done, depth=min(done.depth, self.search.deepest))
        self.completed.append(done)
        if self.search.recorder:
            self.entries = self.search.recorder.all_entries()

    def is_certain(self, score: float) -> bool:
        """Whether no deeper pass could change the score."""
        if not self.search.estimates:
            return True
        plies = wins_in(score) if self.root.counts_plies else None
        return plies is not None and margin(score) == self.root.highest_utility

    def current(self) -> Pass:
        search, recorder = self.search, self.search.recorder
        return Pass(
            depth=self.depth,
            score=0,
            line=search.line(),
            nodes_before=self.completed[-1].nodes if self.completed else 0,
            nodes=search.nodes,
            leaves=search.leaves,
            seconds=search.budget.seconds(),
            most_moves_held=search.most_held,
            counters=recorder.ply_counters() if recorder else b"",
            top=recorder.top_entries() if recorder else b"",
        )

    def trace(self, unfinished: Pass | None, running: bool) -> Trace:
        settings, recorder = self.settings, self.search.recorder
        conventions = Conventions(self.search.has_window, settings.fail_hard, settings.strict)
        entries = self.entries
        if recorder and not running and not self.completed:
            entries = recorder.all_entries()
        return Trace(self.root, conventions, tuple(self.completed), unfinished, running, entries)

    def result(self, limit: Limit) -> Result:
        unfinished = self.current() if self.search.stopped else None
        latest = unfinished or self.completed[-1]
        if self.completed:
            chosen = self.completed[-1]
        else:  # Stopped in its only pass: there is a best move so far, but no score to trust.
            line = latest.line or tuple(self.search.root_order()[:1])
            chosen = replace(latest, depth=0, score=float("nan"), line=line)
        position = self.root
        for code in chosen.line:
            position = position._after(code)
        pv = list(position.history[len(self.root.history) :])
        return Result(
            move=pv[0] if pv and not self.root.at_chance else None,
            score=chosen.score + 0.0,
            pv=pv,
            depth=chosen.depth,
            nodes=latest.nodes,
            leaves=latest.leaves,
            seconds=latest.seconds,
            wins_in=score_of(self.root, chosen.score).wins_in,
            limit=limit,
            most_moves_held=latest.most_moves_held,
            settings=self.settings,
            trace=self.trace(unfinished, running=False) if self.search.recorder else None,
        )
