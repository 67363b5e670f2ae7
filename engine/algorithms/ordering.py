"""Move ordering: the sooner the best move is tried, the more alpha-beta cuts.

After the previous pass's move or the table's come captures that do not lose material, then the
quiet moves, then the other captures. Quiet moves rank by the game's own guess, by whether they cut
lately at this ply (killers), and by how often they have cut anywhere (history).
"""

import cython
from cython.cimports.engine.algorithms.state import Frame, marks_of
from cython.cimports.engine.rules.position import Move, Moves
from cython.cimports.engine.trace.recorder import CAPTURE, HISTORY, KILLER, Source

if not cython.compiled:
    from engine.algorithms.state import Search

CAPTURE_MARK = cython.declare(cython.int, 4_000_000)
PROMISE_WEIGHT = cython.declare(cython.int, 64)
MOST_HISTORY = cython.declare(cython.int, 8192)
KILLER_MARK = cython.declare(cython.double, 16384.5)  # The half tells a killer's mark from others.


def rank(s: Search, moves: Moves, count: cython.int) -> cython.void:
    marks: cython.p_double = marks_of(s, moves)
    frame: cython.pointer[Frame] = s.frames + s.ply
    for index in range(count):
        move: Move = moves[index]
        promise: cython.int = s.position.promise(move)
        if s.position.is_noisy(move):
            marks[index] = promise + (CAPTURE_MARK if promise >= 0 else -CAPTURE_MARK)
            continue
        marks[index] = promise * PROMISE_WEIGHT
        marks[index] += s.history[s.position.turn][s.position.move_index(move)]
        if move == frame.killers[0] or move == frame.killers[1]:
            marks[index] += KILLER_MARK


def source_of(mark: cython.double) -> Source:
    if abs(mark) >= CAPTURE_MARK:
        return CAPTURE
    return HISTORY if mark == cython.cast(cython.int, mark) else KILLER


def credit_cutoff(s: Search, moves: Moves, index: cython.int, depth: cython.int) -> cython.void:
    """`moves[index]` cut, and the quiet moves before it failed to."""
    move: Move = moves[index]
    if s.position.is_noisy(move):
        return
    frame: cython.pointer[Frame] = s.frames + s.ply
    if frame.killers[0] != move:
        frame.killers[1] = frame.killers[0]
        frame.killers[0] = move
    credit: cython.int = min(16 * depth * depth, MOST_HISTORY // 8)
    adjust_history(s, move, credit)
    for earlier in range(index):
        if not s.position.is_noisy(moves[earlier]):
            adjust_history(s, moves[earlier], -credit)


def adjust_history(s: Search, move: Move, change: cython.int) -> cython.void:
    """Each change also shrinks the total, so that it stays bounded and old news fades."""
    total: cython.p_short = s.history[s.position.turn] + s.position.move_index(move)
    total[0] += change - total[0] * abs(change) // MOST_HISTORY
