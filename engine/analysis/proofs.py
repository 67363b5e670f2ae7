"""Carrying what is proven at one ply of a game to the plies beside it.

Each position is searched twice, after one move and before the next, and one search may prove what
the other only estimates. A move is still judged by its two estimates until both ends of it are
proven: set against a proof, an estimate would look like a loss of its whole doubt.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from engine.analysis.analysis import Analysis, Proof
from engine.analysis.assessment import Assessment


def with_proofs_shared(assessments: Sequence[Assessment | None]) -> list[Assessment | None]:
    """They are of one game's moves, in order. A roll has None, and no proof crosses it."""
    shared = [found and across_move(found) for found in assessments]
    pairs = range(len(shared) - 1)
    before = None
    while shared != before:
        before = list(shared)
        for index in (*pairs, *reversed(pairs)):
            first, second = shared[index : index + 2]
            if first and second and (first.played.proof or second.best.proof):
                shared[index : index + 2] = _across_position(first, second)
    return shared


def across_move(found: Assessment) -> Assessment:
    """With all that a proof on one side of the move says of the other."""
    if found.by_equity or not (found.best.proof or found.played.proof):
        return found
    best, played = found.best, found.played
    if played.proof and (played.proof.result > 0 or found.forced):
        before = played.one_move_back(found.move)
        if played.proof.margin and not found.forced:  # Another move may win by more.
            before = replace(before, proof=Proof(1))
        best = _sharpened(best, before)
    if best.proof and best.line[0] == found.move:
        played = _sharpened(played, best.one_move_on())
    elif best.proof and best.proof.result < 0:
        played = _sharpened(played, replace(played, proof=Proof(-1)))
    if best.proof and played.proof:
        best, played = (replace(each, chances=each.known_chances) for each in (best, played))
    return replace(found, best=best, played=played)


def _across_position(first: Assessment, second: Assessment) -> tuple[Assessment, Assessment]:
    if first.played.proof and not (first.played.proof.result or first.played.line):
        return first, second  # A draw that could have been claimed, and the game went on.

    def turned(analysis: Analysis) -> Analysis:
        return analysis if first.side == second.side else analysis.opposed()

    played = _sharpened(first.played, turned(second.best))
    known = turned(played)
    if not known.line and known.proof and known.proof.result < 0:  # Any move bears that out.
        known = replace(known, line=second.best.line)
    best = _sharpened(second.best, known) if known.line else second.best
    return across_move(replace(first, played=played)), across_move(replace(second, best=best))


def _sharpened(analysis: Analysis, other: Analysis) -> Analysis:
    """With the other's proof and line, if that says more of the same position."""
    ours, theirs = analysis.proof, other.proof
    if theirs and (not ours or (ours.result == theirs.result and _plies(theirs) < _plies(ours))):
        return replace(analysis, proof=theirs, line=other.line)
    return analysis


def _plies(proof: Proof) -> float:
    """The end comes no later than this. A margin is exact, whatever the length of its line."""
    if proof.margin:
        return 0
    return math.inf if proof.plies is None else proof.plies
