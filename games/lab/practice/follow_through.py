"""Following a student's search through a tree, by the numbers that they wrote.

A step is a slip if it is not the key's, and does not follow from their own earlier steps either.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from engine.trace.snapshot import Player
from games.lab.practice.answers import Answers, is_close, read_answer
from games.lab.practice.exercise import Convention, Kind, Part, Slot
from games.lab.practice.keys.key import Key
from games.lab.practice.solution import Solution
from games.lab.trees.typed_tree import Path

HAIR = 1e-9  # Star1 divides by probabilities, so a tie may miss by this much.


@dataclass
class _Node:
    """A node as far as its children have been searched."""

    player: Player
    alpha: float
    beta: float
    value_range: tuple[float, float] | None
    total: float = 0  # At a chance node: the outcomes so far, and the probability that is left.
    rest: float = 1
    best: float | None = None

    def window(self, probability: float) -> tuple[float, float]:
        """For the next child."""
        if self.player is Player.MAX:
            return self.alpha if self.best is None else max(self.alpha, self.best), self.beta
        if self.player is Player.MIN:
            return self.alpha, self.beta if self.best is None else min(self.beta, self.best)
        if self.value_range is None:
            return -math.inf, math.inf
        least, most = (self.total + end * (self.rest - probability) for end in self.value_range)
        return (self.alpha - most) / probability, (self.beta - least) / probability

    def add(self, value: float, probability: float) -> None:
        self.total, self.rest = self.total + probability * value, self.rest - probability
        pick = max if self.player is Player.MAX else min
        self.best = value if self.best is None else pick(self.best, value)

    def bounds(self) -> tuple[float, float]:
        """The least and the most that it can now be worth."""
        assert self.best is not None
        if self.player is not Player.CHANCE:
            return (self.best, math.inf) if self.player is Player.MAX else (-math.inf, self.best)
        if self.rest < HAIR:
            return self.total, self.total
        lowest, highest = self.value_range or (-math.inf, math.inf)
        return self.total + lowest * self.rest, self.total + highest * self.rest

    def cuts(self, strict: bool) -> bool:
        (least, most), hair = self.bounds(), HAIR if strict else -HAIR
        return least > self.beta + hair or most < self.alpha - hair

    def values(self) -> list[float]:
        """What it may return. A chance node that was cut too soon has two bounds to choose from."""
        least, most = self.bounds()
        if self.player is Player.CHANCE and self.cuts(strict=False):
            return [most if most < self.alpha + HAIR else least]
        return [one for one in (least, most) if math.isfinite(one)] or [self.best or 0]


class FollowThrough:
    def __init__(self, key: Key, solution: Solution, answers: Answers) -> None:
        """Raises InvalidInput if an answer cannot be read."""
        self.key, self.solution, self.answers = key, solution, answers
        self.exercise, self.tree = key.exercise, key.exercise.tree
        self.slips: list[Slot] = []
        self._search((), -math.inf, math.inf, is_judged=True)

    def _search(self, path: Path, alpha: float, beta: float, is_judged: bool) -> float:
        """The student's value. Below a cut that they missed, no rule says what is right."""
        if not self.tree.at(path).children:
            return self.tree.at(path).value or 0
        if self.exercise.asks_windows:
            alpha = self._judge(Slot(path, Part.ALPHA), [alpha], is_judged)
            beta = self._judge(Slot(path, Part.BETA), [beta], is_judged)
        node = _Node(self.tree.player(path), alpha, beta, self.exercise.value_range)
        strict = self.exercise.convention.strict
        has_slipped = False  # In where to cut, which is one decision.
        for number, child in enumerate(self._children(path)):
            is_cut = self.exercise.prunes and self.answers.cuts(self.exercise, child)
            if is_cut and not (number and path):  # No bound could justify it: the work is undone.
                self.slips += self._undone(child) if is_judged else []
                node.add(self._unpruned.value(child), self._probability(child))
                continue
            is_due = number > 0 and self.exercise.prunes and node.cuts(strict)
            is_the_keys = path in self.solution.visited and is_cut == self.solution.is_cut(child)
            if is_judged and is_cut != is_due and not (is_the_keys or has_slipped):
                self.slips.append(Slot(child, Part.CUT))
                has_slipped = True
            if is_cut and is_judged and not has_slipped and self._is_written_on(child):
                self.slips.append(Slot(child, Part.VALUE))
                has_slipped = True
            if not is_cut:
                chance = self._probability(child)
                is_in_order = is_judged and (not is_due or is_the_keys)
                node.add(self._search(child, *node.window(chance), is_in_order), chance)
        values = node.values()
        if self.exercise.convention.fail_hard:
            values = [max(alpha, min(beta, value)) for value in values]
        return self._judge(Slot(path, Part.VALUE), values, is_judged)

    def _judge(self, slot: Slot, following: list[float], is_judged: bool) -> float:
        """Charge the slot if it is a slip. Returns the number that the student goes on with."""
        text, right = self.answers.written.get(slot), self.solution.number(slot)
        given = read_answer(text) if text else None
        if given and right and self.key.accepts(slot, self.answers):
            return right.value
        may_round = self.tree.has_chance
        close = (one for one in following if given and is_close(given.value, one, may_round))
        meant = next(close, None)
        if is_judged and (meant is None or not self.slips):
            self.slips.append(slot)
        return meant if meant is not None else given.value if given else following[0]

    def _probability(self, path: Path) -> float:
        return self.tree.at(path).probability or 1

    def _is_written_on(self, branch: Path) -> bool:
        return Slot(branch, Part.VALUE) in self.answers.written

    def _undone(self, branch: Path) -> list[Slot]:
        lost = [slot for slot in self.key.points if slot.path[: len(branch)] == branch]
        return lost or [Slot(branch, Part.CUT)]

    def _children(self, path: Path) -> list[Path]:
        return (
            self._unpruned.entered(path) if self.exercise.order else self.key.drawn_children(path)
        )

    @cached_property
    def _unpruned(self) -> Solution:
        """It enters every node, in the exercise's order."""
        kind = Kind.EXPECTIMINIMAX if self.tree.has_chance else Kind.MINIMAX
        return Solution.of(
            replace(self.exercise, kind=kind, convention=Convention(), value_range=None)
        )
