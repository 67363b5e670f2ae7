"""What is kept of a search, so that it can be shown, and repeated, long afterwards."""

from dataclasses import dataclass
from typing import Any

from engine import Limit, Result, Settings, fingerprint
from engine.trace.snapshot import Snapshot

ENDINGS = {
    Limit.DEPTH: "Searched to depth {reached}",
    Limit.END: "The result was certain at depth {reached}",
    Limit.SECONDS: "Time limit reached at depth {reached}{asked}",
    Limit.NODES: "Node budget spent at depth {reached}{asked}",
    Limit.STOP: "Stopped by you at depth {reached}{asked}",
}


@dataclass(frozen=True, slots=True)
class SearchRecord:
    move: str
    difficulty: str
    asked: Settings  # As resolved, with the limits that were set.
    request: Settings  # Repeats this very search, under the same fingerprint.
    fingerprint: str
    limit: Limit
    depth: int
    snapshot: Snapshot

    @classmethod
    def of(cls, result: Result, difficulty: str) -> "SearchRecord":
        assert result.move is not None
        assert result.trace is not None
        return cls(
            move=result.move,
            difficulty=difficulty,
            asked=result.settings,
            request=result.replay,
            fingerprint=fingerprint(),
            limit=result.limit,
            depth=result.depth,
            snapshot=result.trace.snapshot(),
        )

    @property
    def ending(self) -> str:
        """What ended the search, and how deep it had got."""
        short = self.asked.depth is not None and self.depth < self.asked.depth
        asked = f" of {self.asked.depth}" if short else ""
        return ENDINGS[self.limit].format(reached=self.depth, asked=asked)

    @property
    def by_this_engine(self) -> bool:
        return self.fingerprint == fingerprint()

    def as_json(self) -> dict[str, Any]:
        return {
            "move": self.move,
            "difficulty": self.difficulty,
            "asked": self.asked.as_json(),
            "request": self.request.as_json(),
            "fingerprint": self.fingerprint,
            "limit": self.limit.value,
            "depth": self.depth,
            "snapshot": self.snapshot.as_json(),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "SearchRecord":
        return cls(
            move=data["move"],
            difficulty=data["difficulty"],
            asked=Settings.from_json(data["asked"]),
            request=Settings.from_json(data["request"]),
            fingerprint=data["fingerprint"],
            limit=Limit(data["limit"]),
            depth=data["depth"],
            snapshot=Snapshot.from_json(data["snapshot"]),
        )
