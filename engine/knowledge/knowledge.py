"""All that a search knows of one game beyond its rules. Data is loaded on first use."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from engine.knowledge.book import Book, book_for
from engine.knowledge.endgames import Endgames
from engine.knowledge.fits import Fit, fits_for
from engine.knowledge.guides.guide import Guide
from engine.knowledge.hints.hints import Hints
from engine.knowledge.policies.policy import Policy
from engine.knowledge.tuning import Tuning


@dataclass(frozen=True, slots=True)
class Knowledge:
    game: str
    hints: type[Hints]
    tuning: Tuning
    tables: Callable[[], Endgames] | None = None
    guide: type[Guide] | None = None
    rater: Callable[[], Policy] | None = None

    def book(self) -> Book:
        return book_for(self.game)

    def endgames(self) -> Endgames | None:
        return _loaded(self.tables) if self.tables else None

    def policy(self) -> Policy | None:
        return _loaded(self.rater) if self.rater else None

    def fits(self) -> dict[int, Fit]:
        return fits_for(self.game)


@cache
def _loaded(load: Callable[[], Any]) -> Any:
    return load()
