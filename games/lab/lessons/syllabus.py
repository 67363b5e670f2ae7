"""The lessons, in the order in which to read them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from games.lab.lessons import depth_limit, full_search, horizon, learner, shortcuts, uncertainty
from games.lab.lessons.example import Example


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: str
    summary: str
    make_example: Callable[[], Example]

    @cached_property
    def example(self) -> Example:
        """Computed once in each process."""
        return self.make_example()

    @property
    def number(self) -> int:
        return LESSONS.index(self) + 1

    @property
    def template(self) -> str:
        return f"lab/lessons/{self.slug}.html"

    @property
    def previous(self) -> "Lesson | None":
        return LESSONS[self.number - 2] if self.number > 1 else None

    @property
    def next(self) -> "Lesson | None":
        return LESSONS[self.number] if self.number < len(LESSONS) else None


PARTS = {
    "Searching to the end": (
        Lesson(
            "game", "What a game is", "Five parts, and the tree that they make.", full_search.game
        ),
        Lesson(
            "minimax", "Minimax", "The best move against the best replies.", full_search.minimax
        ),
        Lesson(
            "alpha-beta",
            "Alpha-beta",
            "The same answer from part of the tree.",
            full_search.alpha_beta,
        ),
        Lesson(
            "ordering",
            "Move ordering",
            "Good moves first, for twice the depth.",
            full_search.ordering,
        ),
        Lesson(
            "transpositions",
            "The transposition table",
            "Two routes to one position need only one search.",
            full_search.transpositions,
        ),
    ),
    "Stopping early": (
        Lesson(
            "evaluation",
            "Cutoff and evaluation",
            "Stop at a depth, and estimate who is ahead.",
            depth_limit.evaluation,
        ),
        Lesson(
            "tic-tac-toe",
            "An evaluation for tic-tac-toe",
            "One feature, and three ways to get it wrong.",
            depth_limit.tic_tac_toe,
        ),
        Lesson(
            "deepening",
            "Iterative deepening",
            "Have a move ready whenever the time runs out.",
            depth_limit.deepening,
        ),
    ),
    "The horizon": (
        Lesson(
            "horizon",
            "The horizon effect",
            "A search pays to put bad news out of its own sight.",
            horizon.horizon,
        ),
        Lesson(
            "quiescence",
            "Quiescence",
            "Never evaluate in the middle of an exchange.",
            horizon.quiescence,
        ),
        Lesson(
            "secondary",
            "Secondary search",
            "Look past the end of the line before playing it.",
            horizon.secondary,
        ),
        Lesson(
            "singular",
            "Singular extensions",
            "Follow forced lines further than the rest.",
            horizon.singular,
        ),
    ),
    "Searching less": (
        Lesson(
            "forward-pruning",
            "Forward pruning",
            "Skip the moves that look bad, and risk being wrong.",
            shortcuts.forward_pruning,
        ),
        Lesson("probcut", "ProbCut", "Let a shallow search predict a deep one.", shortcuts.probcut),
        Lesson(
            "looking-up",
            "Openings and endgames",
            "Look up what was worked out beforehand.",
            shortcuts.looking_up,
        ),
    ),
    "Chance and learning": (
        Lesson(
            "chance",
            "Expectiminimax",
            "With dice, average; and then the scale matters.",
            uncertainty.chance,
        ),
        Lesson(
            "fallible",
            "A fallible opponent",
            "Against a player who slips, a trap can pay.",
            uncertainty.fallible,
        ),
        Lesson(
            "monte-carlo",
            "Monte Carlo tree search",
            "Random games in place of an evaluation.",
            uncertainty.monte_carlo,
        ),
        Lesson(
            "samuel",
            "Samuel’s checkers learner",
            "An evaluation that learns from its own search.",
            learner.samuel,
        ),
    ),
}
LESSONS = tuple(lesson for part in PARTS.values() for lesson in part)
BY_SLUG = {lesson.slug: lesson for lesson in LESSONS}
