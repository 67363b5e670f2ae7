import json

import pytest

from engine.algorithms.settings import MAX_DEPTH
from engine.catalogue import GAMES
from games.difficulty import Difficulty, DifficultyForm

PLAYABLE = [pytest.param(game, id=name) for name, game in GAMES.items() if game.playable]
CUSTOM = {"level": "custom", "algorithm": "minimax", "depth": "20", "seconds": "0.5"}
NOT_NUMBERS = ["nan", "NaN", "inf", "-inf", "Infinity", "1e999", "deep", "1,5", "\x00"]


def errors(**changes):
    return DifficultyForm(GAMES["connect4"], CUSTOM | changes).errors


@pytest.mark.parametrize("game", PLAYABLE)
def test_every_choice_has_a_time_limit_and_survives_storing(game):
    levels = [{"level": str(number)} for number in range(1, 6)]
    for data in levels + [CUSTOM | {"algorithm": name} for name in game.algorithms]:
        form = DifficultyForm(game, data)
        assert form.is_valid(), form.errors
        difficulty = form.difficulty()
        assert difficulty.settings.seconds > 0
        assert Difficulty.from_json(json.loads(json.dumps(difficulty.as_json()))) == difficulty


@pytest.mark.parametrize("depth", ["0", "-1", str(MAX_DEPTH + 1), "2.5", "9" * 5000, *NOT_NUMBERS])
def test_a_bad_depth_is_told_the_range(depth):
    assert errors(depth=depth) == {
        "depth": [f"Depth must be a whole number from 1 to {MAX_DEPTH}."]
    }


@pytest.mark.parametrize("seconds", ["", "0", "-1", "0.009", "60.1", *NOT_NUMBERS])
def test_a_bad_time_is_told_the_range(seconds):
    message = "Time must be a number of seconds from 0.01 to 60."
    assert errors(seconds=seconds) == {"seconds": [message]}


@pytest.mark.parametrize(
    "ends", [{"depth": "1", "seconds": "0.01"}, {"depth": MAX_DEPTH, "seconds": 60}, {"depth": ""}]
)
def test_the_ends_of_the_ranges_and_an_empty_depth_are_accepted(ends):
    assert errors(**ends) == {}


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("level", "6", "There is no level 6."),
        ("level", "", "Choose a level, or Custom."),
        ("algorithm", "magic", "This game has no algorithm called magic."),
        ("algorithm", "", "Choose an algorithm."),
    ],
)
def test_an_unknown_choice_is_named(field, value, message):
    assert errors(**{field: value}) == {field: [message]}


def test_the_hidden_custom_fields_do_not_stand_in_a_levels_way():
    assert errors(level="2", depth="0", seconds="nan", algorithm="magic") == {}
