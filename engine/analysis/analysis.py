"""What a search says of one side's prospects."""

from dataclasses import dataclass, replace

from engine.algorithms.budget import Limit
from engine.algorithms.result import Result
from engine.catalogue import game_of
from engine.evaluation.scale import wins_in
from engine.interface import evaluate
from engine.knowledge.chances import curve_for
from engine.rules.position import Position
from engine.trace.nodes import score_of
from engine.trace.snapshot import Origin

WIN_TERM = "win"  # An evaluation with a term of this name gives the chances itself.


@dataclass(frozen=True, slots=True)
class Proof:
    result: int  # 1, 0 or −1.
    plies: int | None = None  # To the end, where that is known.
    margin: int | None = None  # In a game that is won by more or by less.

    def __str__(self) -> str:
        """`won in 7`, `lost by 12`, `drawn`."""
        word = ("drawn", "won", "lost")[self.result]
        if self.margin:
            return f"{word} by {self.margin}"
        return f"{word} in {self.plies}" if self.plies else word


@dataclass(frozen=True, slots=True)
class Analysis:
    score: float
    chances: float  # From 0 to 1, with a draw as half a win.
    line: tuple[str, ...]  # Best play from here.
    depth: int
    proof: Proof | None = None

    @classmethod
    def of(cls, position: Position, result: Result) -> "Analysis":
        """For the side to move."""
        proof, line = _proof(position, result), tuple(result.pv)
        if proof:
            chances = (1 + proof.result) / 2
        elif WIN_TERM in (feature.name for feature in game_of(position).evaluator.features):
            chances = _chances_by_evaluation(position, result.move)
        else:
            chances = chances_of(position, result.score)
        return cls(result.score, chances, line, result.depth, proof)

    @property
    def known_chances(self) -> float:
        """The proof's. They differ from `chances` where it came from another search."""
        return (1 + self.proof.result) / 2 if self.proof else self.chances

    def one_move_on(self) -> "Analysis":
        """For the same side, after the first move of the line."""
        proof = self.proof
        if proof and proof.plies:
            proof = replace(proof, plies=proof.plies - 1)
        return replace(self, line=self.line[1:], depth=max(self.depth - 1, 0), proof=proof)

    def one_move_back(self, move: str) -> "Analysis":
        """For the same side, before the move that led here, if it is to be made."""
        proof = self.proof
        if proof and proof.plies is not None:
            proof = replace(proof, plies=proof.plies + 1)
        return replace(self, line=(move, *self.line), depth=self.depth + 1, proof=proof)

    def opposed(self) -> "Analysis":
        """The same for the other side."""
        proof = self.proof and replace(self.proof, result=-self.proof.result)
        return replace(self, score=0.0 - self.score, chances=1 - self.chances, proof=proof)


def chances_of(position: Position, score: float) -> float:
    if wins_in(score) is not None:
        return float(score > 0)
    return curve_for(position.game, game_of(position).evaluator.unit).chances(score)


def _proof(position: Position, result: Result) -> Proof | None:
    sign = (result.score > 0) - (result.score < 0)
    if not position.counts_plies:  # Scores are means there: only the end is certain.
        return None if position.outcome() is None else Proof(sign)
    if result.wins_in is None:
        return Proof(0) if result.limit is Limit.END else None
    margin = score_of(position, result.score).margin
    if result.limit is not Limit.END and (margin or result.origin is Origin.SOLVER):
        return Proof(sign)  # The result is proven, but not how soon or by how much.
    return Proof(sign, abs(result.wins_in), margin)


def _chances_by_evaluation(position: Position, move: str | None) -> float:
    after = position.play(move) if move else position
    if after.outcome() is not None:
        return float(after.utility_for(position.turn) > 0)
    chances = evaluate(after).terms[WIN_TERM].value
    return chances if after.turn == position.turn else 1 - chances
