"""One iteration of Monte Carlo tree search: the UCB figures, the selection and the backup."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from engine.drawing.trees.labels import opening
from engine.drawing.trees.layout import Figure
from engine.playouts import Option, Playout, Sampled, Statistics, replay_playout
from engine.rules.typed import exact_text, number_text
from engine.trace.snapshot import Player
from games.lab.practice.answers import Answers, is_close, read_counts
from games.lab.practice.exercise import Exercise, Part, Slot
from games.lab.practice.keys.key import TICK, Key
from games.lab.trees.typed_tree import Path, read_number

_ITERATIONS_TRIED = 30
# Both are for C = √2, and grow with it.
_TOLERANCE = 0.015  # Each of a bound's two terms may have been rounded to two decimals.
_CLEAR_LEAD = 0.05


def iteration_to_work(exercise: Exercise, levels: int) -> int | None:
    """The first, past the opening ones, that selects so many times by a clear lead in UCB.

    Nothing else in it is left to chance but the untried move at its end, and the playout.
    """
    position, first = exercise.tree.position(), 2 * len(exercise.tree.root.children) + 2
    for number in range(first, first + _ITERATIONS_TRIED):
        playout = replay_playout(position, exercise.settings, number)
        chosen = _by_ucb(playout)
        if len(chosen) >= levels and all(
            _is_clear(options, playout) and not exercise.tree.at(playout.moves[:level]).is_chance
            for level, options in enumerate(chosen)
        ):
            ends_in_chance = exercise.tree.at(playout.moves[: len(chosen)]).is_chance
            if not ends_in_chance and len(chosen) == len(playout.selections) - playout.expands:
                return number
    return None


def _by_ucb(playout: Playout) -> list[tuple[Option, ...]]:
    return list(takewhile(lambda options: all(one.visits for one in options), playout.selections))


def _is_clear(options: tuple[Option, ...], playout: Playout) -> bool:
    best, *others = sorted((one.bound for one in options), reverse=True)
    return not others or best - others[0] > _CLEAR_LEAD * playout.c / math.sqrt(2)


def _tried(node: Sampled, path: Path = ()) -> Iterator[tuple[Path, Sampled]]:
    yield path, node
    for child in sorted(node.children, key=lambda child: child.move):
        if child.before.visits:
            yield from _tried(child, (*path, child.move))


def _counts(statistics: Statistics) -> str:
    return f"{number_text(statistics.total)}/{statistics.visits}"


def _rounded(value: float, decimals: int = 2) -> str:
    return f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", "−")


class MonteCarloKey(Key):
    is_on_tree = False

    def __init__(self, exercise: Exercise) -> None:
        """Every node that selection could weigh has boxes, so that they do not show its path."""
        super().__init__(exercise)
        position = exercise.tree.position()
        self.playout = replay_playout(position, exercise.settings, exercise.iteration)
        self.nodes = dict(_tried(self.playout.root))
        selections = _by_ucb(self.playout)
        self.line = [self.playout.moves[:level] for level in range(len(selections) + 1)]
        self.options = {
            (*parent, one.move): one
            for parent, options in zip(self.line, selections, strict=False)
            for one in options
        }
        self.slots = tuple(Slot(path, part) for path in self.nodes for part in self._parts(path))
        self.steps = tuple(sorted(self.slots, key=self._turn_of))

    def _parts(self, path: Path) -> list[Part]:
        is_weighed = path and all(one in self.nodes for one in self.drawn_children(path[:-1]))
        if is_weighed and not self.exercise.tree.at(path[:-1]).is_chance:
            return [Part.UCB, Part.SELECTED, Part.COUNTS]
        return [Part.COUNTS]

    def _turn_of(self, slot: Slot) -> tuple[int, bool]:
        """Down the tree level by level, and then back up."""
        if slot.part is Part.COUNTS:
            return 2 * len(self.nodes) - len(slot.path), False
        return len(slot.path), slot.part is Part.SELECTED

    def answer(self, slot: Slot) -> str:
        if slot.part is Part.UCB:
            return _rounded(self.options[slot.path].bound) if slot.path in self.options else ""
        if slot.path not in self.line:
            return ""
        return TICK if slot.part is Part.SELECTED else _counts(self.nodes[slot.path].after)

    def accepts(self, slot: Slot, answers: Answers) -> bool:
        """Counts that do not change may be copied, or left out."""
        text = answers.written.get(slot, "")
        if slot.part is Part.SELECTED or not text:
            return bool(text) == bool(self.answer(slot))
        if slot.part is Part.COUNTS:
            (total, visits), after = read_counts(text), self.nodes[slot.path].after
            return visits == after.visits and is_close(total, after.total, True)
        given, tolerance = read_number(text), self._tolerance
        return slot.path in self.options and abs(given - self.options[slot.path].bound) <= tolerance

    def slips(self, answers: Answers) -> list[Slot]:
        found: list[Slot] = []
        line: list[Path] = [()]
        while Slot((*line[-1], 0), Part.UCB) in self.slots:
            line.append(self._follow_selection(line[-1], answers, found))
        gain = self.playout.result, 1.0
        for path in reversed(line):
            slot, before = Slot(path, Part.COUNTS), self.nodes[path].before
            text = answers.written.get(slot)
            total, visits = read_counts(text) if text else (math.nan, math.nan)
            theirs = total - before.total, visits - before.visits
            if not (is_close(theirs[0], gain[0], True) and theirs[1] == gain[1]):
                is_right = path in self.line and self.accepts(slot, answers)
                found += [] if is_right else [slot]
                gain = theirs if text else gain
        for slot in self.steps:
            path = slot.path if slot.part is Part.COUNTS else slot.path[:-1]
            if slot in answers.written and path not in line and not self.accepts(slot, answers):
                is_copied = slot.part is Part.COUNTS and self._is_copied(slot, answers)
                found += [] if is_copied else [slot]
        return found

    def _is_copied(self, slot: Slot, answers: Answers) -> bool:
        before = self.nodes[slot.path].before
        return read_counts(answers.written[slot]) == (before.total, before.visits)

    def _follow_selection(self, parent: Path, answers: Answers, slips: list[Slot]) -> Path:
        """The child that the student goes on to, whose parent may be off the search's own path."""
        sign = -1 if self.exercise.tree.player(parent) is Player.MIN else 1
        figures = {}
        for child in self.drawn_children(parent):
            slot, own = Slot(child, Part.UCB), self.nodes[child].before
            spread = math.sqrt(math.log(self.nodes[parent].before.visits) / own.visits)
            right = sign * own.total / own.visits + self.playout.c * spread
            text = answers.written.get(slot)
            figures[child] = read_number(text) if text else right
            if not text or abs(figures[child] - right) > self._tolerance:
                slips.append(slot)
        best = [child for child in figures if figures[child] == max(figures.values())]
        ticked = [child for child in figures if Slot(child, Part.SELECTED) in answers.written]
        if len(ticked) != 1 or ticked[0] not in best + self.line:
            slips.append(Slot((ticked or best)[0], Part.SELECTED))
        return ticked[0] if len(ticked) == 1 else best[0]

    @property
    def _tolerance(self) -> float:
        return _TOLERANCE * max(1, self.playout.c / math.sqrt(2))

    def explain(self, slot: Slot, text: str) -> str:
        path, called = slot.path, self.exercise.called
        if slot.part is Part.COUNTS:
            return self._back_up(path)
        if path not in self.options:
            return (
                f"Selection never comes to {called(path[:-1])}, so {called(path)} is not weighed."
            )
        if slot.part is Part.UCB:
            return self._ucb(path, text)
        siblings = self.drawn_children(path[:-1])
        bounds = ", ".join(f"{called(one)} {_rounded(self.options[one].bound)}" for one in siblings)
        return (
            f"At {called(path[:-1])}, selection goes to {called(self.line[len(path)])}. "
            f"It takes the largest UCB, whoever is to move: {bounds}."
        )

    def _ucb(self, path: Path, text: str) -> str:
        option, called = self.options[path], self.exercise.called
        is_min = self.exercise.tree.player(path[:-1]) is Player.MIN
        counts, visits = _counts(self.nodes[path].before), self.nodes[path[:-1]].before.visits
        said = (
            f"The UCB of {called(path)} is {_rounded(option.bound)}, not {text}: "
            f"{f'−({counts})' if is_min else counts} + {self._c} × √(ln {visits} / {option.visits})"
            f" ≈ {_rounded(option.mean, 3)} + {_rounded(option.exploration, 3)}."
        )
        return said + (f" MIN chooses at {called(path[:-1])}, so the mean is negated." * is_min)

    def _back_up(self, path: Path) -> str:
        node, name = self.nodes[path], opening(self.exercise.called(path))
        if path not in self.line:
            return f"{name} is not on the selected path, so it stays at {_counts(node.before)}."
        return (
            f"{name} goes from {_counts(node.before)} to {_counts(node.after)}. Each node on the "
            f"selected path gains one visit and the result, {exact_text(self.playout.result)}. "
            "Totals are MAX’s at every node."
        )

    @property
    def _c(self) -> str:
        scale = round(self.playout.c / math.sqrt(2), 9)
        return "√2" if scale == 1 else f"{number_text(scale)}√2"

    @property
    def summary(self) -> str:
        line = " → ".join(map(self.exercise.called, self.line))
        return f"Selection goes {line}, and the root then has {_counts(self.playout.root.after)}."

    @property
    def given(self) -> str:
        return (
            f"This is iteration {self.playout.number}, with C = {self._c}. "
            f"Its playout is worth {exact_text(self.playout.result)} to MAX."
        )

    @property
    def explorer_view(self) -> dict[str, str]:
        return {"step": f"{self.playout.number}-select"}

    def drawn_children(self, path: Path) -> list[Path]:
        return super().drawn_children(path) if path in self.nodes else []

    def figure(self, path: Path, solved: bool) -> Figure:
        figure = super().figure(path, solved)
        if path not in self.nodes:
            return replace(figure, value="0/0")
        figure = replace(figure, value=_counts(self.nodes[path].before))
        if solved and path in self.options:
            figure = replace(figure, label=f"{figure.label}: {self.answer(Slot(path, Part.UCB))}")
        if solved and path in self.line:
            figure = replace(figure, value=_counts(self.nodes[path].after), classes="best")
        return figure
