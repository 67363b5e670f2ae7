"""The move picker: the sooner the best move is tried, the more alpha-beta cuts.

First comes the previous iteration's move. With `ordering` the table's takes its place elsewhere,
and then come the captures that lose no material, the quiet moves, and the other captures. These are
scored only if the first move fails to cut. With `futility`, late quiet moves are skipped.
A search that was given an `order` has its moves arranged already, and takes them as they come.
With threads, a move that another has claimed is deferred, and keeps its index for when it is taken.
"""

import cython
from cython.cimports.engine.algorithms.futility import (
    is_futile,
    loses_too_much,
    skip_losing_captures,
    skip_quiet,
)
from cython.cimports.engine.algorithms.history import is_killer, score_quiet
from cython.cimports.engine.algorithms.moves import scores_of, select_best
from cython.cimports.engine.algorithms.picker import Picker, next_in_order
from cython.cimports.engine.algorithms.policy import score_by_policy
from cython.cimports.engine.algorithms.sharing import claim, claim_key, is_claimed
from cython.cimports.engine.algorithms.stack import (
    MAX_DEFERRED,
    DeferredMove,
    SharedNode,
    StackEntry,
    Value,
)
from cython.cimports.engine.algorithms.table import TableEntry
from cython.cimports.engine.evaluation.scale import MIN_WIN
from cython.cimports.engine.rules.position import Key, Move, Moves
from cython.cimports.engine.trace.recorder import (
    CAPTURE,
    HISTORY,
    KILLER,
    OTHER_LINE,
    POLICY,
    PREVIOUS_LINE,
    TABLE_MOVE,
    Source,
)

if not cython.compiled:
    from engine.algorithms.state import Search

CAPTURE_SCORE = cython.declare(cython.int, 4_000_000)  # Beyond any quiet move's, either way.


def choose_best_known(
    s: Search, moves: Moves, count: cython.int, entry: cython.pointer[TableEntry]
) -> cython.void:
    """On its first way down, an iteration takes the line that the one before it found best."""
    here: cython.pointer[StackEntry] = s.stack + s.ply
    follows: cython.bint = s.followed == s.ply and s.ply < s.previous_length
    s.followed += follows
    if follows and move_to_front(moves, count, s.previous_pv[s.ply]):
        here.first_source = PREVIOUS_LINE
    elif s.on.ordering and entry.generation and move_to_front(moves, count, entry.move):
        here.first_source = TABLE_MOVE
    else:
        return
    here.first_is_noisy = s.on.reductions and s.position.is_noisy(moves[0])


def pick(
    s: Search, picker: cython.pointer[Picker], alpha: Value, beta: Value, best: Value
) -> cython.void:
    """Bring the next move to `picker.index`, or lower `picker.count` to that if none is left."""
    index: cython.int = picker.index
    if s.ply == 0 and index < s.previous_lines:  # They keep their places, as the first move does.
        picker.first_scored, picker.source = index + 1, OTHER_LINE
        return
    rest: Moves = picker.moves + index
    if s.on.ordering and index == picker.first_scored:
        picker.first_quiet = index + score_noisy(s, rest, picker.count - index)

    # While every move so far loses, none is skipped.
    may_skip: cython.bint = picker.may_skip and index >= picker.first_quiet and best > -MIN_WIN
    if may_skip and is_futile(s, index, picker.depth, alpha, beta):
        picker.count = index + skip_quiet(s, rest, picker.count - index, picker.depth)
        picker.may_skip = False
    if not s.on.ordering or index == picker.count:
        return

    # Only continuation history is slow enough to be worth putting off until the captures are done.
    if index == (picker.first_quiet if s.on.continuation else picker.first_scored):
        if s.on.policy:
            score_by_policy(s, rest, picker.count - index)
        else:
            score_quiet(s, rest, picker.count - index)
    select_best(rest, scores_of(s, rest), picker.count - index)

    # Losing captures come last, and the least costly first.
    loss: cython.double = -CAPTURE_SCORE - scores_of(s, rest)[0]
    may_skip = s.on.futility and loss > 0 and best > -MIN_WIN
    if may_skip and loses_too_much(s, loss, picker.depth, alpha):
        picker.count = index + skip_losing_captures(s, rest, picker.count - index)
        if index == picker.count:
            return
        select_best(rest, scores_of(s, rest), picker.count - index)
    picker.score = scores_of(s, rest)[0]
    if s.ply < s.max_recorded_ply:
        picker.source = CAPTURE if abs(picker.score) >= CAPTURE_SCORE else source_of(s, rest[0])


def next_unclaimed(
    s: Search, picker: cython.pointer[Picker], alpha: Value, beta: Value, best: Value
) -> cython.bint:
    """Claim a deferred move that is now free; or else the next free one; or else join in one."""
    here: cython.pointer[SharedNode] = s.thread.stack + s.ply
    if picker.index < 0:
        here.last_picked, here.deferred_count = -1, 0
    for place in range(here.deferred_count):
        index: cython.int = here.deferred[place].index
        if index == 0 or not is_claimed(s, key_of(s, picker, index)):
            take_deferred(s, picker, place)
            return True
    picker.index = here.last_picked
    while here.deferred_count < MAX_DEFERRED and next_in_order(s, picker, alpha, beta, best):
        here.last_picked = picker.index
        key: Key = key_of(s, picker, picker.index)
        if picker.index == 0 or not is_claimed(s, key):
            claim(s, key)
            return True
        defer(s, picker)
    if here.deferred_count == 0:
        return False
    take_deferred(s, picker, 0)
    return True


def defer(s: Search, picker: cython.pointer[Picker]) -> cython.void:
    here: cython.pointer[SharedNode] = s.thread.stack + s.ply
    here.deferred[here.deferred_count] = DeferredMove(picker.index, picker.source, picker.score)
    here.deferred_count += 1


def take_deferred(s: Search, picker: cython.pointer[Picker], place: cython.int) -> cython.void:
    here: cython.pointer[SharedNode] = s.thread.stack + s.ply
    taken: DeferredMove = here.deferred[place]
    here.deferred_count -= 1
    later: cython.int
    for later in range(place, here.deferred_count):
        here.deferred[later] = here.deferred[later + 1]
    picker.index, picker.source, picker.score = taken.index, taken.source, taken.score
    picker.move = picker.moves[taken.index]
    claim(s, key_of(s, picker, taken.index))


def key_of(s: Search, picker: cython.pointer[Picker], index: cython.int) -> Key:
    return claim_key(s.stack[s.ply].key, picker.moves[index], picker.depth)


def source_of(s: Search, move: Move) -> Source:
    """Why a quiet move stands where it does."""
    if s.on.policy:
        return POLICY
    return KILLER if is_killer(s, move) else HISTORY


def score_noisy(s: Search, moves: Moves, count: cython.int) -> cython.int:
    """Score the noisy moves, and count those that lose no material. The quiet ones get 0."""
    scores: cython.p_double = scores_of(s, moves)
    sound: cython.int = 0
    for index in range(count):
        scores[index] = 0
        if s.position.is_noisy(moves[index]):
            score: cython.int = s.hints.order_score(s.position, moves[index])
            scores[index] = score + (CAPTURE_SCORE if score >= 0 else -CAPTURE_SCORE)
            sound += score >= 0
    return sound


def move_to_front(moves: Moves, count: cython.int, move: Move) -> cython.bint:
    """Bring `move` to the front, if it is there. The others keep their order."""
    index: cython.int = 0
    while index < count and moves[index] != move:
        index += 1
    if index == count:
        return False
    while index:
        moves[index] = moves[index - 1]
        index -= 1
    moves[0] = move
    return True
