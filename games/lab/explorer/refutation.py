"""Why not this move? Its score, as the search itself would give it, beside the chosen move's.

The score is read from the search where it is exact there. Where it is only a bound, the move is
searched alone, with the same settings and to the same horizon.
"""

from dataclasses import dataclass, replace

from engine import InvalidInput, Position, Settings, Trace, evaluate
from engine.catalogue import game_of
from engine.trace.branches import Branch
from engine.trace.nodes import score_of
from engine.trace.score import Bound, Score
from engine.trace.snapshot import Ending, Measure, Origin
from games.boards.board import Board
from games.boards.layout import lay_out
from games.lab.forms import without_book
from games.lab.links import explorer_url
from games.lab.searches import MAX_NODES, Request, recording_of
from games.lab.voice import name_after, negated, shown
from games.traces.figures import counted

MAX_LINE_BOARDS = 12


@dataclass(frozen=True, slots=True)
class Line:
    names: tuple[str, ...]
    value: Score  # MAX's.
    score: Score  # The same, as it is shown.
    boards: tuple[tuple[str, Board], ...]  # After each move; a typed tree has none.
    source: str = ""  # Where the score comes from.
    url: str = ""  # Where that can be seen.


@dataclass(frozen=True, slots=True)
class Refutation:
    chosen: Line
    asked: Line
    verdict: str


def refute(request: Request, typed: str) -> Refutation:
    position = request.position
    if not position.legal_moves():
        raise InvalidInput("nobody has a move to choose in this position")
    move = position.read_move(typed)
    code, trace = position._codes_by_text()[move], recording_of(request).trace
    done, chosen = trace.completed[-1], _best_line(trace)
    if code == done.line[0]:
        return Refutation(chosen, chosen, f"{chosen.names[0]} is the move that the search chose.")
    root = trace.root_visit and Branch(trace.reader, trace.root_visit, {})
    own, best = (root and root.child_by(one) for one in (code, done.line[0]))
    asked = _asked_line(request, trace, move, own)
    return Refutation(chosen, asked, _verdict(trace, chosen, asked, own, best))


def _asked_line(request: Request, trace: Trace, move: str, own: Branch | None) -> Line:
    position, done = request.position, trace.completed[-1]
    code = position._codes_by_text()[move]
    if (booked := dict(done.offered).get(code)) is not None:
        line = _line(position, (code,), trace.conventions.score(position, booked))
        return replace(line, source="This is the opening book’s score.")
    depth = _depth_left(request.settings, trace, own)
    if own is None and depth == 0:  # A move worth ∞ came before it.
        return _estimated(request, move)
    if own is None or own.score is None or done.origin is Origin.SOLVER:
        return _searched_alone(request, trace, move, depth)
    if own.score.bound is not Bound.EXACT and depth != 0:
        return _searched_alone(request, trace, move, depth)
    path = [own]
    while following := _best_child(path[-1]):
        path.append(following)
    # The rest of the line takes a search; but from there, the other player would be the one to err.
    if path[-1].is_past_record and depth != 0 and not request.settings.opponent_error:
        alone = _searched_alone(request, trace, move, depth)
        if _worth(alone.value) == _worth(own.score):
            return alone
    return replace(
        _line(position, tuple(branch.visit.move for branch in path), own.score),
        source="This is the score that the search itself gave the move.",
        url=explorer_url(position, request.settings, step=f"{own.number}-leave", finished="1"),
    )


def _best_child(branch: Branch) -> Branch | None:
    if branch.ending is Ending.SAMPLED and not branch.position.at_chance:
        return branch.children[0] if branch.children else None
    return branch.tallies[-1].best


def _depth_left(settings: Settings, trace: Trace, own: Branch | None) -> int | None:
    """From the move to the search's horizon: with any extension, and without any reduction."""
    if trace.root_visit is None or trace.completed[-1].origin in (Origin.SOLVER, Origin.PLAYOUTS):
        return settings.depth
    is_open_ended = game_of(trace.position).playable or trace.unfinished
    if settings.depth is None and not (settings.has("deepening") and is_open_ended):
        return None
    depth = trace.root_visit.depth if is_open_ended else settings.depth or 0
    return max(depth - 1, own.visit.depth if own else 0)


def _estimated(request: Request, move: str) -> Line:
    root, after, settings = request.position, request.position.play(move), request.settings
    value = evaluate(
        after,
        settings.weights,
        evaluation=settings.evaluation,
        noise=settings.noise,
        seed=settings.seed,
    ).score
    score = score_of(root, value if after.turn == root.max_player() else -value)
    line = _line(root, (root._codes_by_text()[move],), score)
    return replace(line, source="The search never came to this move. This is its evaluation.")


def _searched_alone(request: Request, trace: Trace, move: str, depth: int | None) -> Line:
    root, after = request.position, request.position.play(move)
    settings = _to_horizon(request.settings, trace, depth)
    reply = recording_of(Request(after, settings)).trace
    done = reply.completed[-1]
    score = reply.conventions.score(after, done.score, done.bound)
    line = _line(root, (root._codes_by_text()[move], *done.line), _from_root(score, root, after))
    source = f"The position after the move was searched on its own: {counted(done.nodes, 'node')}."
    if after.max_player() != root.max_player():
        source += " There the other side is MAX."
    return replace(line, source=source, url=explorer_url(after, settings))


def _to_horizon(settings: Settings, trace: Trace, depth: int | None) -> Settings:
    """Under the search's own node limit, one move alone would be searched deeper than it was."""
    game, origin = game_of(trace.position), trace.completed[-1].origin
    if origin is Origin.SOLVER:
        return replace(settings, depth=None, nodes=MAX_NODES)
    if origin in (Origin.PLAYOUTS, Origin.BOOK):
        return without_book(settings)
    # Secondary search looks further down the chosen line only, and the solver had no answer.
    left_out = {"book", "secondary", "endgames"} if game.guide else {"book", "secondary"}
    techniques = [name for name in settings.techniques or () if name not in left_out]
    return replace(settings, techniques=techniques, depth=depth, nodes=None)


def _from_root(score: Score, root: Position, after: Position) -> Score:
    if after.max_player() != root.max_player():
        score = negated(score)
    if score.wins_in is None:
        return score
    return replace(score, wins_in=score.wins_in + (1 if score.value > 0 else -1))


def _best_line(trace: Trace) -> Line:
    done, root = trace.completed[-1], trace.position
    return _line(root, done.line, trace.conventions.score(root, done.score, done.bound))


def _line(root: Position, codes: tuple[int, ...], score: Score) -> Line:
    positions, names = [root], []
    for code in codes:
        names.append(name_after(positions[-1], positions[-1]._move_text(code)))
        positions.append(positions[-1]._after(code))
    drawn = names[:MAX_LINE_BOARDS] if game_of(root).playable else []
    boards = [(name, lay_out(positions[: ply + 2])) for ply, name in enumerate(drawn)]
    return Line(tuple(names), score, shown(root, score), tuple(boards))


def _worth(score: Score) -> tuple[float, ...]:
    """For MAX. Raw values would count one search's wins from another root than the other's."""
    if score.wins_in is None:
        return 0, score.value
    sign = 1 if score.value > 0 else -1
    return sign, sign * (score.margin or 0), 0 if score.margin else -score.wins_in


def _verdict(
    trace: Trace, chosen: Line, asked: Line, own: Branch | None, best: Branch | None
) -> str:
    root, origin = trace.position, trace.completed[-1].origin
    move, choice = asked.names[0], chosen.names[0]
    mine, theirs = (f"“{one}”" if one.wins_in else str(one) for one in (asked.score, chosen.score))
    scores = f"{move} scores {mine}, against {theirs} for {choice}"
    if origin is Origin.PLAYOUTS and best:
        return (
            f"{scores}. The search plays its most visited move: {choice} had "
            f"{counted(best.size, 'playout')}, and {move} had {own.size if own else 0:,}."
        )
    if origin is Origin.BOOK:
        if move in [one.label for one in trace.snapshot().candidates]:
            return f"{move} is in the opening book too. There, {scores}."
        return f"{move} is not in the opening book, so it was searched: {scores} in the book."
    if chosen.score.bound is not Bound.EXACT:
        return f"{scores}. The node limit came before the search had an exact score for {choice}."
    if asked.score.bound is not Bound.EXACT:
        return f"{scores}. A bound was enough to reject it."
    if _worth(asked.value) == _worth(chosen.value):
        is_later = own and best and own.number > best.number and origin is Origin.SEARCH
        return f"{move} is as good as {choice}." + (
            " Of equal moves, the first one searched is kept." if is_later else ""
        )
    if (_worth(asked.value) > _worth(chosen.value)) == (root.turn == root.max_player()):
        return (
            f"{scores}, so it looks the better move. The search missed that: what its techniques "
            "skip or remember depends on the moves that were searched before."
        )
    if mine == theirs:
        return f"{move} is worse than {choice}, by too little to show: both are written {mine}."
    is_mean = root.has_chance or trace.conventions.measure is not Measure.VALUE
    if len(asked.names) > 1 and not is_mean:  # No one reply gives a mean.
        return (
            f"{move} is answered by {asked.names[1]}, and the score is then {mine}, "
            f"against {theirs} for {choice}."
        )
    return f"{scores}."
