import json
import subprocess

from engine.records import MAX_BYTES, MAX_GAMES
from tests.served_site import ADVSEARCH, CHECKOUT


def convert(text, *options):
    command = [*ADVSEARCH, "convert", "-", *options]
    return subprocess.run(command, input=text, capture_output=True, text=True, cwd=CHECKOUT)


def test_json_has_the_game_the_start_and_the_moves():
    assert json.loads(convert("445\nb2a1\n", "--json").stdout) == [
        {"game": "connect4", "start": "", "moves": ["4", "4", "5"]},
        {"game": "tictactoe", "start": ".........", "moves": ["b2", "a1"]},
    ]


def test_a_file_is_written_in_the_format_asked_for(tmp_path):
    convert('[Black "Ann"]\n1. F5 D6\n', "--to", "bare", "--out", tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text() == "f5d6\n"


def test_a_bad_game_gives_one_line_and_no_output_unless_it_is_to_be_skipped():
    refused = convert("445\n4444444\n", "--json")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert refused.stderr == "advsearch: game 2, line 2: Red’s move 7, '4': column 4 is full\n"
    skipped = convert("445\n4444444\n", "--to", "bare", "--skip-bad")
    assert (skipped.returncode, skipped.stdout) == (0, "445\n")
    assert "game 2" in skipped.stderr


def test_a_file_may_be_larger_than_the_site_takes():
    text = f"% {'x' * MAX_BYTES}\n" + "f5d6\n" * (MAX_GAMES + 1)
    assert convert(text, "--to", "bare").stdout == "f5d6\n" * (MAX_GAMES + 1)
