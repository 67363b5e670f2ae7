"""Who plays each side of a game: a person, or the engine at some difficulty."""

from dataclasses import replace
from typing import Any

from engine import Position
from engine.catalogue import all_games
from games.difficulty.choice import Difficulty, presets
from games.models import Game
from games.models.derived_fields import fill_derived

# None is a person.
Seats = tuple[Difficulty | None, ...]


def seats_of(game: Game) -> Seats:
    return tuple(None if seat is None else _read(game.kind, seat) for seat in game.seats)


def _read(kind: str, stored: dict[str, Any]) -> Difficulty:
    """A stored level takes today's evaluation and noise, which together keep it as strong."""
    seat, rules = Difficulty.from_json(stored), all_games().get(kind)
    if rules and seat.level and not seat.source and (preset := presets(rules).get(seat.key)):
        today = preset.difficulty.settings
        settings = replace(seat.settings, evaluation=today.evaluation, noise=today.noise)
        return replace(seat, settings=settings)
    return seat


def against_engine(human_side: int, difficulty: Difficulty) -> Seats:
    return (None, difficulty) if human_side == 0 else (difficulty, None)


def assign_seats(game: Game, seats: Seats) -> None:
    game.seats = [None if seat is None else seat.as_json() for seat in seats]
    fill_derived(game, unchanged_plies=game.plies)


def is_person(game: Game, side: int) -> bool:
    return game.seats[side] is None


def owner_plays(game: Game, side: int) -> bool:
    if game.with_friend:
        return side == game.human_side and not game.awaits_friend
    return is_person(game, side)


def person_to_move(game: Game, position: Position) -> bool:
    return not position.at_chance and is_person(game, position.turn)


def engines_only(game: Game) -> bool:
    return None not in game.seats
