import json
import subprocess
import sys

import pytest


def advsearch(*arguments, stdin=None, python=()):
    command = [sys.executable, *python, "-m", "advsearch_site", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")


def test_search_prints_json_for_programs():
    run = advsearch("search", "tree", "[[3,5],[3,1]]", "--trace", "--json")
    answer = json.loads(run.stdout)
    assert (answer["move"], answer["score"], answer["nodes"]) == ("0", 3, 6)
    assert answer["visited"][-1] == ["1", "0"]


def test_search_prints_the_tree_of_a_file_as_windows_saves_it():
    run = advsearch("search", "tree", "-", "--trace", stdin="\ufeff[[3,5],\r\n[3,1]]\r\n")
    assert "cut: 3 ≤ α = 3" in run.stdout
    assert "move 0, score 3" in run.stdout


def test_search_takes_moves_techniques_and_weights():
    options = ["--depth=1", "--techniques=none", "--weight", "open_lines=-1", "--json"]
    answer = json.loads(advsearch("search", "tictactoe", "--moves", "b2,a1", *options).stdout)
    assert (answer["move"], answer["nodes"]) == ("b1", 8)


@pytest.mark.parametrize(
    ("arguments", "field", "expected"),
    [
        (["perft", "othello", f"{'-' * 27}OX------XO{'-' * 27} X", "--depth", "3"], "count", 56),
        (["perft", "othello", "--depth=3", f"{'-' * 27}ox------xo{'-' * 27}x"], "count", 56),
        (["solve", "othello", f"-X{'O' * 62} White"], "score", 64),
        (["search", "tree", "-3", "--seed", "-1"], "score", -3),
    ],
)
def test_a_position_that_begins_with_a_dash_is_not_taken_for_an_option(arguments, field, expected):
    assert json.loads(advsearch(*arguments, "--json").stdout)[field] == expected


def test_a_mistyped_option_is_still_named_as_one():
    assert "No such option" in advsearch("search", "othello", "--dept", "2").stderr


def test_perft_prints_the_count_without_loading_django():
    run = advsearch("perft", "connect4", "--depth", "7", python=["-X", "importtime"])
    assert run.stdout == "823536\n"
    assert " django\n" not in run.stderr
    assert " engine\n" in run.stderr


def test_bench_prints_the_same_signature_each_time():
    first, second = (json.loads(advsearch("bench", "--nodes=5000", "--json").stdout) for _ in "12")
    assert first["signature"] == second["signature"] > 0
    assert first["nodes_per_second"]["connect4"] > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["search", "go"], "not a game"),
        (["search", "tree", "[1,\n x]"], "line 2, column 2"),
        (["search", "connect4", "--depth", "0"], "depth"),
        (["search", "connect4", "--depth", "deep"], "--depth"),
        (["search", "connect4", "--weight", "centre"], "FEATURE=NUMBER"),
        (["perft", "connect4"], "--depth"),
        (["dance"], "dance"),
    ],
)
def test_bad_input_gives_one_line_and_status_2(arguments, cause):
    run = advsearch(*arguments)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert cause in run.stderr
