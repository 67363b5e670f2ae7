"""The threads in which `advsearch serve` runs views. What is slow must not hold up a move."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

View = TypeVar("View", bound=Callable[..., Any])

ARRIVAL = "advsearch.arrival"  # In `request.META`: the time before any wait for a thread.


@dataclass(frozen=True, slots=True)
class Pool:
    name: str
    threads: int
    patience: float  # The seconds for which a request may wait for a thread.

    def runs(self, view: View) -> View:
        """A decorator. A view without one runs in `PAGES`."""
        view.pool = self  # type: ignore[attr-defined]
        return view


PAGES = Pool("page", threads=4, patience=8)
# A probe must get its answer, but may wait for a locked database.
PROBES = Pool("probe", threads=1, patience=30)
LAB = Pool("lab", threads=2, patience=20)
HOMEWORK = Pool("homework", threads=2, patience=90)  # A whole class hands in at the last moment.
CHORES = Pool("chore", threads=2, patience=90)  # Files, archives and mail.
# For POST only. With one thread, each guess is counted before the next is looked at.
PASSWORDS = Pool("password", threads=1, patience=50)
