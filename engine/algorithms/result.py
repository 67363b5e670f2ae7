"""What a search answers."""

from dataclasses import dataclass, field, replace

from engine.algorithms.budget import Limit
from engine.algorithms.settings import Settings
from engine.trace.trace import Trace


@dataclass(frozen=True, slots=True)
class Result:
    move: str | None  # None at a chance node, and when the game is over.
    score: float  # MAX's.
    pv: list[str]  # The expected line.
    depth: int  # Of the last completed pass.
    nodes: int  # Every position entered, in all passes.
    leaves: int
    seconds: float
    wins_in: int | None  # Plies to a forced end: positive if MAX wins.
    limit: Limit
    most_moves_held: int
    settings: Settings = field(repr=False)  # With the game's defaults filled in.
    trace: Trace | None = field(repr=False)

    @property
    def replay(self) -> Settings:
        """Settings that repeat this search node for node, on any machine."""
        if self.limit in (Limit.SECONDS, Limit.STOP):
            return replace(self.settings, seconds=None, nodes=max(self.nodes, 1))
        return replace(self.settings, seconds=None)
