"""What the dice did, kept apart from what the player did."""

from engine.interface import search
from engine.rules.position import Position


def luck(before_roll: Position, rolled: Position) -> float:
    """What this roll is worth above the mean of all rolls, each played as well as one ply can."""
    return _value(rolled) - _value(before_roll)


def punishment(played: Position, best: Position) -> tuple[str, ...]:
    """The opponent's roll that gains most from the move played, and the way to play it."""
    rolls = dict(played.chances()).keys() & dict(best.chances()).keys()
    if not rolls:
        return ()
    roll = max(sorted(rolls), key=lambda roll: _value(played.play(roll)) - _value(best.play(roll)))
    return roll, *search(played.play(roll), depth=1).pv[:1]


def _value(position: Position) -> float:
    return search(position, depth=1).score
