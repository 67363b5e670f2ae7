"""What is drawn over a board: the scores of a search's candidates, and a hint."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine import Position
from engine.trace.snapshot import Candidate
from games.boards.layout import centre


@dataclass(frozen=True, slots=True)
class Point:
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class ScoreMark:
    at: Point
    text: str
    best: bool


def landing_point(position: Position, move: str) -> Point | None:
    """None for a move that touches no square, such as a pass."""
    route = position.route(move)
    return Point(*centre(position, route[-1])) if route else None


def score_marks(root: Position, candidates: Iterable[Candidate]) -> tuple[ScoreMark, ...]:
    """Candidates come best first, so where two end on one square, the better one is drawn."""
    marks: dict[Point, ScoreMark] = {}
    for candidate in candidates:
        if at := landing_point(root, candidate.move):
            text = f"★{candidate.score.short}" if candidate.best else candidate.score.short
            marks.setdefault(at, ScoreMark(at, text, candidate.best))
    return tuple(marks.values())
