"""Seeded games of random moves, as records."""

from random import Random

from engine import new_game
from engine.catalogue import GAMES
from engine.records import Record

KINDS = [name for name, game in GAMES.items() if game.playable]


def random_position(kind, seed, plies=1000, start=None):
    dice, position = Random(seed), new_game(kind, start)
    while position.outcome() is None and len(position.history) < plies:
        options = position.legal_moves() or [roll for roll, _ in position.chances()]
        position = position.play(dice.choice(options))
    return position


def random_record(kind, seed, plies=1000, start=None, **fields):
    last = random_position(kind, seed, plies, start)
    fields = {"names": (f"Ann {seed}", "Bob"), "outcome": last.outcome()} | fields
    return Record(kind, last.start, last.history, ending=last.ending(), **fields)
