"""Plain alpha-beta on Connect Four, beside OpenSpiel's Python alpha-beta."""

import time
from collections.abc import Callable, Iterator

import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search

from benchmarks.measurement import Measurement, Options
from engine import new_game, search

OPENINGS = ("", "4453", "334452")
ROUNDS = 3


def measure(options: Options) -> Iterator[Measurement]:
    rounds = [(our_rate(), open_spiel_rate()) for _ in range(ROUNDS)]
    ours, theirs = map(max, zip(*rounds, strict=True))
    yield Measurement(
        "leaves per second",
        f"{ours:,.0f} with our evaluation, OpenSpiel {theirs:,.0f} with none: {ours / theirs:.0f}×",
        "20× or more",
        ours >= 20 * theirs,
    )


def our_rate() -> float:
    started = time.process_time()
    leaves = sum(
        search(new_game("connect4", opening), algorithm="alphabeta", depth=10).leaves
        for opening in OPENINGS
    )
    return leaves / (time.process_time() - started)


def open_spiel_rate() -> float:
    """Its leaves are counted in one run and timed in another, so counting costs it nothing."""
    counted = []
    open_spiel_search(lambda state: counted.append(1) or 0, CountingState, counted)
    started = time.process_time()
    open_spiel_search(lambda state: 0, lambda state, _: state, counted)
    return len(counted) / (time.process_time() - started)


def open_spiel_search(
    evaluate: Callable[..., float], wrap: Callable[..., object], counted: list[int]
) -> None:
    game = pyspiel.load_game("connect_four")
    for opening in OPENINGS:
        state = game.new_initial_state()
        for column in opening:
            state.apply_action(int(column) - 1)
        alpha_beta_search(game, wrap(state, counted), evaluate, 7, state.current_player())


class CountingState:
    """Counts the finished games, which are leaves too but never reach the evaluation."""

    def __init__(self, state: pyspiel.State, counted: list[int]) -> None:
        self.state, self.counted = state, counted

    def __getattr__(self, name: str) -> object:
        return getattr(self.state, name)

    def clone(self) -> "CountingState":
        return CountingState(self.state.clone(), self.counted)

    def player_return(self, player: int) -> float:
        self.counted.append(1)
        return self.state.player_return(player)
