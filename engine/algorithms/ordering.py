"""Move ordering: the sooner the best move is tried, the more alpha-beta cuts.

After the previous pass's move or the table's come captures that do not lose material, then the
quiet moves, then the other captures. Quiet moves rank by the game's own guess, by whether they cut
lately at this ply (killers), and by how often they have cut anywhere (history).
"""

import cython
from cython.cimports.engine.algorithms.history import MAX_HISTORY, adjust_history, history_of
from cython.cimports.engine.algorithms.ordering import CAPTURE_MARK
from cython.cimports.engine.algorithms.state import Frame, marks_of
from cython.cimports.engine.rules.position import Move, Moves

if not cython.compiled:
    from engine.algorithms.state import Search

PROMISE_WEIGHT = cython.declare(cython.int, 64)
KILLER_MARK = cython.declare(cython.double, 16384.5)  # The half tells a killer's mark from others.


def rank_noisy(s: Search, moves: Moves, count: cython.int) -> cython.int:
    """Returns how many come before the quiet moves, whose ranking a cutoff may yet spare."""
    marks: cython.p_double = marks_of(s, moves)
    sound: cython.int = 0
    for index in range(count):
        marks[index] = 0
        if s.position.is_noisy(moves[index]):
            promise: cython.int = s.position.promise(moves[index])
            marks[index] = promise + (CAPTURE_MARK if promise >= 0 else -CAPTURE_MARK)
            sound += promise >= 0
    return sound


def rank_quiet(s: Search, moves: Moves, count: cython.int) -> cython.void:
    marks: cython.p_double = marks_of(s, moves)
    frame: cython.pointer[Frame] = s.frames + s.ply
    for index in range(count):
        if marks[index] == 0:
            move: Move = moves[index]
            marks[index] = s.position.promise(move) * PROMISE_WEIGHT + history_of(s, move)
            if move == frame.killers[0] or move == frame.killers[1]:
                marks[index] += KILLER_MARK


def credit_cutoff(s: Search, moves: Moves, index: cython.int, depth: cython.int) -> cython.void:
    """`moves[index]` cut, and the quiet moves before it failed to."""
    move: Move = moves[index]
    if s.position.is_noisy(move):
        return
    frame: cython.pointer[Frame] = s.frames + s.ply
    if frame.killers[0] != move:
        frame.killers[1] = frame.killers[0]
        frame.killers[0] = move
    credit: cython.int = min(16 * depth * depth, MAX_HISTORY // 8)
    blame: cython.int = credit
    if s.on.continuation:  # Its many entries would fill too slowly if shallow cuts counted little.
        credit = min(156 * depth - 52, MAX_HISTORY // 6)
        blame = 3 * credit // 4
    adjust_history(s, move, credit)
    for earlier in range(index):
        if not s.position.is_noisy(moves[earlier]):
            adjust_history(s, moves[earlier], -blame)
