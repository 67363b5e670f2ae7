"""Backgammon's moves and notation, against GNU Backgammon's."""

from collections.abc import Iterator

from benchmarks.backgammon_set import RatedMove, Roll, rolls
from benchmarks.measurement import Measurement, Options
from engine import InvalidInput, Position


def measure(options: Options) -> Iterator[Measurement]:
    sample = rolls(options)
    moves = [(roll.position, move) for roll in sample for move in roll.moves]
    yield tally("rolls with the same set of moves", [same_moves(roll) for roll in sample])
    yield tally("moves read as the listed result", [reads(*pair) for pair in moves])
    yield tally(
        "moves labelled alike",
        [reads(at, move) and at.label(move.label) == move.label for at, move in moves],
    )


def tally(work: str, checks: list[bool]) -> Measurement:
    return Measurement(work, f"{sum(checks):,} of {len(checks):,}", "all", all(checks))


def same_moves(roll: Roll) -> bool:
    moves = [move for move in roll.position.legal_moves() if move != "pass"]
    ours = [roll.position.play(move).text() for move in moves]
    return sorted(ours) == sorted(move.result for move in roll.moves)


def reads(position: Position, move: RatedMove) -> bool:
    try:
        return position.play(move.label).text() == move.result
    except InvalidInput:
        return False
