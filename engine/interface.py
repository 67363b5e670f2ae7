"""The functions that programs call. They check a request, then hand it to the compiled core."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine.algorithms.alphabeta import AlphaBeta
from engine.algorithms.budget import Budget, Stop
from engine.algorithms.deepening import Passes, Watcher
from engine.algorithms.minimax import Minimax
from engine.algorithms.perft import Perft
from engine.algorithms.result import Result
from engine.algorithms.settings import MAX_DEPTH, Settings
from engine.algorithms.state import Search
from engine.algorithms.switches import TECHNIQUES
from engine.catalogue import Game, game_named
from engine.errors import InvalidInput, checked_integer, quoted
from engine.evaluation.terms import Evaluation, checked_weights
from engine.rules.position import Position
from engine.trace.recorder import Recorder

TRACE_NODES = 120_000  # Room for the largest typed tree.
MOST_TRACE_NODES = 20_000_000

_SEARCHES: dict[str | None, type[Search]] = {"minimax": Minimax, "alphabeta": AlphaBeta}


def new_game(name: str, text: str | None = None) -> Position:
    """The game's initial position, or the one that `text` describes."""
    return game_named(name).rules(text)


def search(
    position: Position,
    settings: Settings | None = None,
    *,
    trace: bool | int = False,
    stop: Stop | None = None,
    watch: Watcher | None = None,
    **changes: Any,
) -> Result:
    """Choose a move. Keywords are the fields of `Settings`, and override those in `settings`.

    `trace` is True, or the number of nodes to keep records of. `watch` is called about ten times a
    second, in the searching thread, with the trace so far.
    """
    settings = resolve(position, (settings or Settings()).updated(changes))
    evaluator = _game_of(position).evaluator(settings.weights, settings.noise, settings.seed)
    if settings.depth is not None:
        evaluator.check_depth(position, settings.depth)
    recorder = Recorder(_trace_budget(position, trace)) if trace or watch else None
    budget = Budget(settings.nodes, settings.seconds, stop)
    state = _SEARCHES[settings.algorithm](position, evaluator, settings, budget, recorder)
    return Passes(state, position, settings).run(watch)


def resolve(position: Position, settings: Settings) -> Settings:
    """The settings that a search from this position would use: checked, defaults filled in."""
    game = _game_of(position)
    settings = settings.checked()
    algorithm = settings.algorithm or game.algorithms[0]
    if position.has_chance:
        raise InvalidInput(f"{algorithm} cannot search chance nodes")
    techniques = settings.techniques
    if techniques is None:
        techniques = () if settings.algorithm else game.strongest
    if settings.seconds is not None or settings.nodes is not None:
        techniques = (*techniques, "deepening")
    for name in techniques:
        if algorithm not in TECHNIQUES[name].algorithms:
            raise InvalidInput(f"{name} does not apply to {algorithm}")
    for name in ("fail_hard", "strict"):
        if getattr(settings, name) and not _SEARCHES[algorithm].has_window:
            raise InvalidInput(f"{name} does not apply to {algorithm}, which has no α and β")
    checked_weights(game.evaluator.features, settings.weights)
    return replace(settings, algorithm=algorithm, techniques=techniques).checked()


def evaluate(
    position: Position,
    weights: Mapping[str, float] | None = None,
    *,
    noise: float = 0,
    seed: int | None = None,
) -> Evaluation:
    """The static score for the side to move, with its terms."""
    settings = Settings(noise=noise, seed=seed).checked()
    return _game_of(position).evaluator(weights, settings.noise, settings.seed).explain(position)


def perft(position: Position, depth: int) -> int:
    """The number of move sequences of exactly that length."""
    _game_of(position)
    return Perft(position).run(checked_integer("depth", depth, 0, MAX_DEPTH))


def _game_of(position: Position) -> Game:
    if not isinstance(position, Position):
        raise InvalidInput(f"{quoted(position)} is not a position: make one with new_game")
    return game_named(position.game)


def _trace_budget(position: Position, trace: bool | int) -> int:
    if isinstance(trace, bool):
        return TRACE_NODES
    # However small the budget, the root's moves are kept: they are the candidates.
    return max(checked_integer("trace", trace, 0, MOST_TRACE_NODES), 4 * len(position._codes()), 16)
