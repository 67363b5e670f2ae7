"""Killers and history: a quiet move that has cut before is likely to cut again.

Killers are the last two that cut at this ply. History counts the cutoffs anywhere in the search.
With `continuation` it is also kept apart for each move that came one ply before, and two.
"""

import cython
from cython.cimports.engine.algorithms.history import MAX_HISTORY, PER_CACHE_LINE, PLIES_BACK
from cython.cimports.engine.algorithms.moves import scores_of
from cython.cimports.engine.algorithms.stack import Depth, StackEntry
from cython.cimports.engine.knowledge.hints.hints import MOVE_INDICES, PIECE_TO_INDICES
from cython.cimports.engine.rules.bits import prefetch
from cython.cimports.engine.rules.position import Move, Moves
from cython.cimports.libc.math import isfinite

if not cython.compiled:
    from engine.algorithms.state import Search

HINT_WEIGHT = cython.declare(cython.int, 128)
HISTORY_WEIGHT = cython.declare(cython.int, 2)
KILLER_BONUS = cython.declare(cython.int, 32_769)  # Just more than history can part two moves by.
TEMPO = cython.declare(cython.double, 0.25)  # What giving up the turn costs any move, in units.


def score_quiet(s: Search, moves: Moves, count: cython.int) -> cython.void:
    """Score the moves that have no score yet."""
    scores: cython.p_double = scores_of(s, moves)
    for index in range(count):
        if scores[index] == 0:
            scores[index] = (
                HINT_WEIGHT * s.hints.order_score(s.position, moves[index])
                + HISTORY_WEIGHT * history_score(s, moves[index])
                + KILLER_BONUS * is_killer(s, moves[index])
            )


def is_killer(s: Search, move: Move) -> cython.bint:
    return move == s.stack[s.ply].killers[0] or move == s.stack[s.ply].killers[1]


def history_score(s: Search, move: Move) -> cython.int:
    total: cython.int = history_entry(s, move)[0]
    if s.on.continuation:
        piece_to: cython.int = s.hints.piece_to(s.position, move)
        total += continuations(s, 0)[piece_to] + continuations(s, 1)[piece_to]
    return total


def reward_cutoff(s: Search, moves: Moves, index: cython.int, depth: Depth) -> cython.void:
    """`moves[index]` cut, and the quiet moves before it failed to."""
    move: Move = moves[index]
    if s.position.is_noisy(move):
        return
    here: cython.pointer[StackEntry] = s.stack + s.ply
    if here.killers[0] != move:
        here.killers[0], here.killers[1] = move, here.killers[0]
    bonus: cython.int = min(16 * depth * depth, MAX_HISTORY // 8)
    malus: cython.int = bonus
    if s.on.continuation:  # Its many entries would fill too slowly if shallow cuts counted little.
        bonus = min(156 * depth - 52, MAX_HISTORY // 6)
        malus = 3 * bonus // 4
    update_history(s, move, bonus)
    for earlier in range(index):
        if not s.position.is_noisy(moves[earlier]):
            update_history(s, moves[earlier], -malus)


def reward_gain(s: Search, move: Move) -> cython.void:
    """A quiet move that has been searched earns what it did to the static evaluation."""
    here: cython.pointer[StackEntry] = s.stack + s.ply
    gain: cython.double = (-here[1].static_eval - here.static_eval) / s.unit + TEMPO
    if here[1].arrival.keeps_turn:
        gain = (here[1].static_eval - here.static_eval) / s.unit
    if s.tuning.evaluation_bonus and isfinite(gain) and not s.position.is_noisy(move):
        bonus: cython.double = s.tuning.evaluation_bonus * max(-1.0, min(1.0, gain))
        update_history(s, move, cython.cast(cython.int, bonus))


def update_history(s: Search, move: Move, bonus: cython.int) -> cython.void:
    add_bonus(history_entry(s, move), bonus)
    if s.on.continuation:  # These are met less often, so each time counts double.
        piece_to: cython.int = s.hints.piece_to(s.position, move)
        add_bonus(continuations(s, 0) + piece_to, 2 * bonus)
        add_bonus(continuations(s, 1) + piece_to, 2 * bonus)


def add_bonus(total: cython.p_short, bonus: cython.int) -> cython.void:
    """Each bonus also shrinks the total, so that it stays bounded and old news fades."""
    total[0] += bonus - total[0] * max(bonus, -bonus) // cython.cast(cython.int, MAX_HISTORY)


def history_entry(s: Search, move: Move) -> cython.p_short:
    index: cython.int = s.position.turn * MOVE_INDICES + s.hints.move_index(s.position, move)
    return cython.cast(cython.p_short, s.history.data) + index


def continuations(s: Search, back: cython.int) -> cython.p_short:
    """The history of the moves here, given the move made `back` plies before the last."""
    earlier: cython.int = s.stack[s.ply - back].piece_to if s.ply > back else 0
    row: cython.int = earlier * PLIES_BACK + back
    return cython.cast(cython.p_short, s.continuations.data) + row * PIECE_TO_INDICES


def prefetch_continuations(s: Search) -> cython.void:
    back: cython.int
    line: cython.int
    for back in range(PLIES_BACK if s.on.continuation else 0):
        for line in range(PIECE_TO_INDICES // cython.cast(cython.int, PER_CACHE_LINE)):
            prefetch(continuations(s, back) + line * PER_CACHE_LINE)
