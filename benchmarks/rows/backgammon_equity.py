"""The equity that our backgammon moves lose, as GNU Backgammon's 2-ply search rates them."""

import statistics
from collections.abc import Iterator

from benchmarks.backgammon_set import Roll, rolls
from benchmarks.measurement import Measurement, Options
from engine import Settings, search

TARGET = 0.0012  # At 0.1 s.


def measure(options: Options) -> Iterator[Measurement]:
    choices = [roll for roll in rolls(options) if len(roll.moves) > 1]
    for name, settings in (("depth 1", Settings(depth=1)), ("0.1 s a move", Settings(seconds=0.1))):
        mean = statistics.mean(equity_lost(roll, settings) for roll in choices)
        figure = f"{mean:.4f} over {len(choices)} rolls with a choice"
        target = (str(TARGET), mean <= TARGET) if settings.seconds else ("", True)
        yield Measurement(f"equity lost per move at {name}", figure, *target)


def equity_lost(roll: Roll, settings: Settings) -> float:
    equities = {move.result: move.equity for move in roll.moves}
    chosen = roll.position.play(search(roll.position, settings).move)
    return max(equities.values()) - equities[chosen.text()]
