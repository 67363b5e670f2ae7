"""How the lab names nodes and writes their numbers."""

import math
from dataclasses import dataclass, replace
from string import ascii_uppercase

from engine import Position
from engine.rules.tree import Tree
from engine.trace.branches import Branch, Window
from engine.trace.score import Bound, Score
from games.traces.figures import legible, probability_text

LONGEST_MADE_NAME = 12


def negated(score: Score) -> Score:
    bound = score.bound.opposite
    wins_in = score.wins_in and -score.wins_in
    return replace(score, value=0.0 - score.value, bound=bound, wins_in=wins_in)


def plain(score: Score) -> str:
    """The number alone, whether or not it is a bound."""
    return legible(replace(score, bound=Bound.EXACT)).short


def is_null_window(branch: Branch) -> bool:
    return branch.visit.beta == math.nextafter(branch.visit.alpha, math.inf)


def typed_name(position: Position) -> str:
    return position.node().name if isinstance(position, Tree) else ""


def name_after(position: Position, move: str) -> str:
    """A move as players write it. A typed tree's unnamed nodes are A, B, A1, A2, A21 …"""
    if not isinstance(position, Tree):
        return position.label(move)
    if name := position.node().children[int(move)].name:
        return name
    first, *rest = [int(index) + 1 for index in (*position.history, move)]
    letter = ascii_uppercase[first - 1] if first <= len(ascii_uppercase) else f"#{first}"
    separator = "." if max(first - 17, *rest, 0) > 9 else ""
    name = separator.join([letter, *map(str, rest)])
    return name if len(name) <= LONGEST_MADE_NAME else f"{name[:4]}…{name[-4:]}"


def name_of(branch: Branch) -> str:
    if branch.parent is None:
        return typed_name(branch.position) or "the root"
    if isinstance(branch.position, Tree):
        return name_after(branch.parent.position, branch.move)
    return branch.label


def caption(position: Position, move: str, name: str) -> str:
    """What is written above a node. An unnamed leaf of a typed tree has its value to go by."""
    if isinstance(position, Tree):
        node = position.node().children[int(move)]
        name = name if node.children or node.name else ""
    if position.at_chance:
        share = probability_text(dict(position.chances())[move])
        return f"{name} ({share})" if name else share
    return name


@dataclass(frozen=True, slots=True)
class Voice:
    """Minimax labels give every number for MAX; negamax labels, for the side to move there."""

    negamax: bool = False

    def turned(self, branch: Branch, score: Score) -> Score:
        return legible(negated(score) if self.negamax and branch.sign < 0 else score)

    def score(self, branch: Branch) -> str:
        return self.turned(branch, branch.score).short if branch.score else ""

    def number(self, branch: Branch, value: float) -> str:
        """One of the node's own numbers."""
        return self.turned(branch, branch.as_max(value)).short

    def window(self, branch: Branch, window: Window | None) -> tuple[str, str]:
        if window is None:
            return "", ""
        alpha, beta = (self.turned(branch, edge).short for edge in window)
        if self.negamax and branch.sign < 0:
            alpha, beta = beta, alpha
        if alpha != beta or not is_null_window(branch):
            return alpha, beta
        # One edge is a score, and the other the next number beside it.
        low = branch.visit.alpha if self.negamax or branch.sign > 0 else -branch.visit.beta
        return (alpha, f"{beta}+ε") if low == round(low, 9) else (f"{alpha}−ε", beta)
