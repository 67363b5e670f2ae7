"""What the recorder wrote down, before it is read against the rules of the game."""

from dataclasses import dataclass, field
from typing import final

from engine.trace.snapshot import Ending

_ENDINGS = tuple(Ending)


@final
@dataclass(slots=True)
class Visit:
    """An entry of the recorder. Scores are for the side to move at the node."""

    move: int
    visit: int
    last_visit: int
    alpha: float
    beta: float
    score: float
    ply: int
    exit: int
    children: list["Visit"] = field(default_factory=list)

    @property
    def ending(self) -> Ending:
        return _ENDINGS[self.exit]


@dataclass(frozen=True, slots=True)
class Pass:
    """One pass of a search. It is decoded only if someone looks, and never on the search's clock.

    `nodes`, `leaves` and `seconds` count from the start of the search.
    """

    depth: int
    score: float  # MAX's.
    line: tuple[int, ...]
    nodes_before: int
    nodes: int
    leaves: int
    seconds: float
    most_moves_held: int
    counters: bytes = b""
    top: bytes = b""
