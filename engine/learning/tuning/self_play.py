"""The games to learn from, with the search's score at each move, kept in a file that resumes."""

import json
import random
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from engine.algorithms.settings import Settings
from engine.errors import InvalidInput
from engine.game import Game
from engine.interface import search
from engine.learning.match import verdict
from engine.rules.position import Position

# These would bring in what an earlier training made.
LEFT_OUT = ("probcut", "endgames")
# The openings are not balanced: lopsided games show what a lead is worth.
RANDOM_PLIES = (4, 9)


@dataclass(frozen=True, slots=True)
class ScoredGame:
    start: str
    moves: list[str]
    scores: list[float]  # Before each move, and like `outcome` for the first player.
    outcome: float


@dataclass(frozen=True, slots=True)
class SelfPlay:
    game: Game
    nodes: int
    seed: int

    def play(self, number: int) -> ScoredGame:
        """One game of the hand-written evaluation, fixed by the seed and its number."""
        techniques = [name for name in self.game.for_judging if name not in LEFT_OUT]
        settings = Settings(nodes=self.nodes, techniques=techniques, evaluation="handwritten")
        position = self._opening(random.Random(f"{self.seed}/{number}"))
        scores: list[float] = []
        outcome = None
        while outcome is None:
            result = search(position, settings)
            assert result.move is not None
            scores.append(-result.score if position.turn else result.score)
            position = position.play(result.move)
            if (outcome := position.outcome()) is None:
                outcome = verdict(self.game, scores)
        return ScoredGame(position.start, list(position.history), scores, outcome)

    def _opening(self, rng: random.Random) -> Position:
        while True:
            position = self.game.rules()
            for _ in range(rng.randint(*RANDOM_PLIES)):
                position = position.play(rng.choice(position.legal_moves()))
                if position.outcome() is not None:
                    break
            else:
                return self.game.rules(position.text())

    def games(self, count: int, checkpoint: Path) -> Iterator[ScoredGame]:
        """The first `count` games. Those in the checkpoint are read; the rest are added to it."""
        heading = json.dumps({"game": self.game.name, "nodes": self.nodes, "seed": self.seed})
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        with checkpoint.open("a+b", buffering=0) as file:
            file.seek(0)
            *lines, unfinished = (file.read() or b"").split(b"\n")
            if not lines and not unfinished:
                file.write(f"{heading}\n".encode())
            elif lines[:1] != [heading.encode()]:
                raise InvalidInput(f"{checkpoint} is not a checkpoint of the run {heading}")
            file.truncate(file.tell() - len(unfinished))
            for number in range(count):
                if number + 1 < len(lines):
                    yield ScoredGame(**json.loads(lines[number + 1]))
                else:
                    played = self.play(number)
                    file.write(f"{json.dumps(asdict(played))}\n".encode())
                    yield played
