import pytest
from click.testing import CliRunner

from advsearch_site.cli import advsearch
from engine import InvalidInput
from engine.catalogue import GAMES
from engine.knowledge import files
from engine.knowledge.tables.checkers import CheckersNumbering
from engine.learning.retrograde import Retrograde


def built_tables(name, out):
    CliRunner().invoke(advsearch, f"build tables {name} --out {out}", catch_exceptions=False)
    return files.unpack(out)


def test_checkers_rebuilt_to_three_pieces_is_the_start_of_the_shipped_table():
    small = CheckersNumbering(3)
    shipped = files.read("checkers-endgames")
    distances, spares = shipped[: small.size], shipped[len(shipped) // 2 :][: small.size]
    assert Retrograde(GAMES["checkers"].rules, small).analyse() == distances + spares


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.endgames])
def test_a_full_rebuild_gives_the_shipped_table(name, tmp_path):
    is_the_same = built_tables(name, tmp_path / "out") == files.read(f"{name}-endgames")
    assert is_the_same  # Not compared in the assertion, which would print megabytes.


def test_a_game_with_no_tables_is_told_which_games_have_them(tmp_path):
    with pytest.raises(InvalidInput, match="othello has no endgame tables: only checkers, chess"):
        built_tables("othello", tmp_path / "out")
