"""What the recorder wrote down, before it is read against the rules of the game."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, final

import msgspec

from engine.rules.position import Position
from engine.trace.score import Bound
from engine.trace.snapshot import Ending, Origin

UNLIMITED_DEPTH = 200  # What a search with no depth limit counts down from.
_OPEN = Ending.OPEN


class Purpose(IntEnum):
    """What a node was searched for. All but MAIN are a technique's side searches."""

    MAIN = 0
    NULL_TEST = 1
    PROBCUT_TEST = 2
    SINGULAR_TEST = 3
    BEAM_RANKING = 4
    STAR_PROBE = 5
    SECONDARY_CHECK = 6


class Treatment(IntEnum):
    """How a node's depth or window differs from the textbook's."""

    PLAIN = 0
    SCOUTED = 1
    REDUCED = 2
    RE_SEARCH = 3
    SINGULAR_EXTENSION = 4
    CHECK_EXTENSION = 5
    COLLAPSED = 6


class Source(IntEnum):
    """Why a move was searched as early as it was."""

    NATURAL = 0
    PREVIOUS_LINE = 1
    TABLE_MOVE = 2
    CAPTURE = 3
    KILLER = 4
    HISTORY = 5
    SHALLOW_SEARCH = 6
    POLICY = 7
    OTHER_LINE = 8
    REVERSED = 9
    BEST_FIRST = 10
    WORST_FIRST = 11


class Acted(IntEnum):
    """The techniques that acted at a node without ending it. Each is one bit."""

    QUIESCENCE = 1
    BEAM = 2
    SINGULAR = 4
    FUTILITY = 8
    FALLIBLE = 16
    INTERNAL_REDUCTION = 32
    QUIET_CHECKS = 64
    NOT_IMPROVING = 128
    LOSING_CAPTURES = 256


@final
class Visit(msgspec.Struct):
    """An entry of the recorder. Scores are for the side to move at the node."""

    move: int
    purpose: int
    treatment: int
    source: int
    keeps_turn: int
    visit: int
    last_visit: int
    alpha: float
    beta: float
    score: float
    detail: float
    unsearched: int
    detail_depth: int
    depth: int
    ply: int
    acted: int
    ending: Ending
    children: list["Visit"] = []

    @property
    def is_probe(self) -> bool:
        return bool(self.purpose)  # MAIN is 0.

    @property
    def parent_score(self) -> float:
        """The score for the side to move at the parent."""
        return self.score if self.keeps_turn else -self.score

    @property
    def evaluation(self) -> float:
        """Of a visit that ended on one. A window or a skipped capture may have moved its score."""
        is_noted = self.ending is Ending.STOOD_PAT or self.acted & Acted.FUTILITY
        return self.detail if is_noted else self.score

    def verdicts(self) -> list["Visit"]:
        """The finished children whose scores count: for each move, its last search."""
        latest = {child.move: child for child in self.children if not child.purpose}
        return [child for child in latest.values() if child.ending is not _OPEN]

    def skipped(self, position: Position) -> list[int]:
        """The moves left unsearched. Quiescence tries only captures, and does not record which."""
        if not self.unsearched or self.acted & Acted.QUIESCENCE:
            return []
        # An outcome that Star2 only probed was not searched in full, but it was not skipped.
        tried = {child.move for child in (self.children if position.at_chance else self.verdicts())}
        return [code for code in position._codes() if code not in tried]


class ScoredLine(NamedTuple):
    score: float
    line: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Iteration:
    """An iteration. It is decoded only if someone looks, and never on the search's clock.

    `nodes`, `leaves` and `seconds` count from the start of the search.
    """

    depth: int
    origin: Origin
    score: float  # MAX's.
    line: tuple[int, ...]
    nodes_before: int
    nodes: int
    leaves: int
    seconds: float
    most_moves_held: int
    bound: Bound = Bound.EXACT
    offered: tuple[tuple[int, float], ...] = ()  # A book's moves, with their scores.
    lines: tuple[ScoredLine, ...] = ()  # If the root ranked its moves: the best, in order.
    by_book: bool = False  # The solver took exact scores from the opening book.
    scores: tuple[float, ...] | None = None  # Of maxn: one for each player.
    counters: bytes = b""
    top: bytes = b""
