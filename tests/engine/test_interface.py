import math
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import engine
from engine import InvalidInput, new_game, perft, search


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"depth": 0}, "depth is a whole number from 1 to 200, not 0"),
        ({"depth": 2.5}, "depth"),
        ({"depth": True}, "depth"),
        ({"depth": 10**30}, "depth"),
        ({"seconds": 0}, "seconds"),
        ({"seconds": math.nan}, "seconds"),
        ({"seconds": "1"}, "seconds"),
        ({"nodes": -1}, "nodes"),
        ({"seed": 2**64}, "seed"),
        ({"noise": -1}, "noise"),
        ({"algorithm": "negascout"}, "'negascout' is not an algorithm"),
        ({"algorithm": ["minimax"]}, "not an algorithm"),
        ({"techniques": ["luck"]}, "'luck' is not a technique"),
        ({"techniques": "deepening"}, "a list of names"),
        ({"algorithm": "minimax", "strict": True}, "strict does not apply to minimax"),
        ({"fail_hard": "no"}, "true or false"),
        ({"weights": [1]}, "weights"),
        ({"dpeth": 3}, "'dpeth' is not a setting"),
    ],
)
def test_a_bad_setting_is_refused_by_name(settings, cause):
    with pytest.raises(InvalidInput, match=cause):
        search(new_game("tictactoe"), **settings)


def test_a_bad_game_position_or_perft_depth_is_refused():
    with pytest.raises(ValueError, match="'go' is not a game"):
        new_game("go")
    with pytest.raises(InvalidInput, match="not a position"):
        search("4453")
    with pytest.raises(InvalidInput, match="depth"):
        perft(new_game("connect4"), -1)


def test_techniques_default_to_the_strongest_set_unless_an_algorithm_is_named():
    position = new_game("connect4")
    assert "deepening" in search(position, depth=2).settings.techniques
    assert search(position, depth=2, algorithm="alphabeta").settings.techniques == ()
    assert search(position, nodes=9, algorithm="minimax").settings.techniques == ("deepening",)


def test_an_unbuilt_checkout_says_to_run_make(tmp_path):
    source = Path(engine.__file__).parent
    shutil.copytree(source, tmp_path / "engine", ignore=shutil.ignore_patterns("*.so"))
    run = subprocess.run(
        [sys.executable, "-c", "import engine"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "run make" in run.stderr


@pytest.mark.parametrize("stored", [None, 3, "", "depth", ["depth"], [], True])
def test_stored_settings_that_are_not_an_object_are_refused(stored):
    with pytest.raises(InvalidInput, match="settings map names to values"):
        engine.Settings.from_json(stored)


def test_stored_settings_open_without_the_switches_that_became_tuning():
    stored = {"techniques": ["futility", "tactics", "focus", "trend", "bold"]}
    assert engine.Settings.from_json(stored).techniques == ("table", "singular", "futility")
    with pytest.raises(engine.InvalidInput, match="'bold' is not a technique"):
        engine.Settings(techniques=["bold"]).checked()
