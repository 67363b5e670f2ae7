"""Why not this move? The position after it is searched, and the answer set beside the choice."""

from dataclasses import dataclass, replace

from engine import InvalidInput, Position, Settings, Trace
from engine.catalogue import game_of
from engine.trace.score import Score
from engine.trace.snapshot import Origin
from games.boards.board import Board
from games.boards.layout import lay_out
from games.lab.forms import without_book
from games.lab.links import explorer_url
from games.lab.searches import Request, recording_of
from games.lab.voice import name_after, negated
from games.traces.figures import legible

MOST_LINE_BOARDS = 12


@dataclass(frozen=True, slots=True)
class Line:
    names: tuple[str, ...]
    score: Score  # MAX's, with wins counted from the root.
    boards: tuple[tuple[str, Board], ...]  # After each move; a typed tree has none.


@dataclass(frozen=True, slots=True)
class Refutation:
    chosen: Line
    asked: Line
    verdict: str
    nodes: int
    url: str


def refute(request: Request, typed: str) -> Refutation:
    position = request.position
    if not position.legal_moves():
        raise InvalidInput("nobody has a move to choose in this position")
    move = position.read_move(typed)
    trace = recording_of(request).trace
    after = position.play(move)
    settings = _one_ply_less(request.settings, trace)
    reply = recording_of(Request(after, settings)).trace
    chosen = _line(position, _moves_of(trace), _score_of(trace))
    asked = _line(
        position, [move, *_moves_of(reply)], _from_root(_score_of(reply), position, after)
    )
    verdict = _verdict(chosen, asked, position, after)
    done = reply.completed[-1]
    return Refutation(chosen, asked, verdict, done.nodes, explorer_url(after, settings))


def _one_ply_less(settings: Settings, trace: Trace) -> Settings:
    done = trace.completed[-1]
    limited = settings.depth is not None or settings.nodes is not None
    if done.origin is Origin.SEARCH and limited:
        settings = replace(settings, depth=max(done.depth - 1, 1))
    return without_book(settings)


def _moves_of(trace: Trace) -> list[str]:
    position = trace.position
    for code in trace.completed[-1].line:
        position = position._after(code)
    return list(position.history[len(trace.position.history) :])


def _score_of(trace: Trace) -> Score:
    done = trace.completed[-1]
    return trace.conventions.score(trace.position, done.score, done.bound)


def _from_root(score: Score, root: Position, after: Position) -> Score:
    if after.max_player() != root.max_player():
        score = negated(score)
    if score.wins_in is None:
        return score
    further = 1 if score.value > 0 else -1
    return replace(score, wins_in=score.wins_in + further)


def _line(root: Position, moves: list[str], score: Score) -> Line:
    positions, names = [root], []
    for move in moves:
        names.append(name_after(positions[-1], move))
        positions.append(positions[-1].play(move))
    shown = names[:MOST_LINE_BOARDS] if game_of(root).playable else []
    boards = [(name, lay_out(positions[: ply + 2])) for ply, name in enumerate(shown)]
    return Line(tuple(names), legible(score), tuple(boards))


def _worth(score: Score) -> tuple[float, ...]:
    """For MAX. Raw values would count one search's wins from another root than the other's."""
    if score.wins_in is None:
        return 0, score.value
    sign = 1 if score.value > 0 else -1
    return sign, sign * (score.margin or 0), 0 if score.margin else -score.wins_in


def _verdict(chosen: Line, asked: Line, root: Position, after: Position) -> str:
    move, best = asked.names[0], chosen.names[0]
    own, other = (f"“{one}”" if one.wins_in else str(one) for one in (asked.score, chosen.score))
    if move == best:
        return f"{move} is the move that the search chose."
    mine, theirs = _worth(asked.score), _worth(chosen.score)
    if mine == theirs:
        return f"{move} is as good as {best}. Of equal moves, the first one searched is kept."
    if (mine > theirs) == (root.turn == root.max_player()):
        return (
            f"Searched on its own, {move} scores {own}: better than {other} for "
            f"{best}. The two searches did not look at the same nodes."
        )
    if len(asked.names) > 1 and not after.at_chance:
        return (
            f"{move} is answered by {asked.names[1]}, and the score is then {own}, "
            f"against {other} for {best}."
        )
    return f"{move} scores {own}, against {other} for {best}."
