"""The games to learn from, with the search's score at each move."""

import random
from dataclasses import dataclass

import msgspec

from engine.algorithms.settings import Settings
from engine.catalogue import game_named
from engine.interface import search
from engine.learning.match import verdict
from engine.learning.openings import random_moves
from engine.learning.training import Training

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
class Plan:
    game: str
    nodes: int
    seed: int


def scored_game(plan: Plan, number: int) -> ScoredGame:
    """One game of the hand-written evaluation, fixed by the seed and its number."""
    game, rng = game_named(plan.game), random.Random(f"{plan.seed}/{number}")
    techniques = [name for name in game.for_judging if name not in LEFT_OUT]
    settings = Settings(nodes=plan.nodes, techniques=techniques, evaluation="handwritten")
    while not (opening := random_moves(game.rules(), rng.randint(*RANDOM_PLIES), rng)):
        pass
    position, outcome = game.rules(opening.text()), None
    scores: list[float] = []
    while outcome is None:
        result = search(position, settings)
        assert result.move is not None
        scores.append(-result.score if position.turn else result.score)
        position = position.play(result.move)
        if (outcome := position.outcome()) is None:
            outcome = verdict(game, scores)
    return ScoredGame(position.start, list(position.history), scores, outcome)


class SelfPlay(Training):
    """The checkpoint is lines of JSON: the plan, then each game."""

    def __init__(self, plan: Plan, games: int) -> None:
        super().__init__(plan, games)
        self.scored: list[ScoredGame] = []

    def step(self) -> None:
        self.scored.append(scored_game(self.plan, self.played))
        self.played += 1

    def checkpoint(self) -> bytes:
        return msgspec.json.Encoder().encode_lines([self.plan, *self.scored])

    def restore(self, checkpoint: bytes) -> Plan:
        plan, *lines, _unfinished = checkpoint.split(b"\n")
        self.scored = [msgspec.json.decode(line, type=ScoredGame) for line in lines[: self.games]]
        self.played = len(self.scored)
        return msgspec.json.decode(plan, type=Plan)
