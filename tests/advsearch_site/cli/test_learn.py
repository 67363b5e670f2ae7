import json

import pytest
from click.testing import CliRunner

from advsearch_site.cli import advsearch
from engine import InvalidInput, new_game, search

LEARN = "learn checkers --from random --depth 1 --seed 2"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(advsearch, line, catch_exceptions=False).stdout


def test_search_takes_the_file_that_learn_writes(run, tmp_path):
    run(f"{LEARN} --games 1 --out weights.json")
    weights = json.loads((tmp_path / "weights.json").read_text())
    answer = json.loads(run("search checkers --depth 3 --weights weights.json --json"))
    assert answer["score"] == search(new_game("checkers"), depth=3, weights=weights).score
    assert answer["score"] != search(new_game("checkers"), depth=3).score


def test_a_checkpoint_leads_to_the_weights_of_an_unbroken_run(run):
    run(f"{LEARN} --games 1 --checkpoint run.json")
    assert run(f"{LEARN} --games 3 --checkpoint run.json") == run(f"{LEARN} --games 3")
    with pytest.raises(InvalidInput, match="other options"):
        run(f"{LEARN} --rate 0.9 --checkpoint run.json")


def test_a_file_that_is_no_checkpoint_is_left_alone(run, tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(InvalidInput, match="not a checkpoint"):
        run(f"{LEARN} --checkpoint notes")
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_missing_folder_is_refused_before_any_game_is_played(run):
    with pytest.raises(InvalidInput, match="cannot write"):
        run(f"{LEARN} --games 1000000 --out missing/weights.json")
