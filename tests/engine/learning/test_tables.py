import pytest

from engine import InvalidInput
from engine.catalogue import GAMES
from engine.knowledge import files
from engine.knowledge.tables.checkers import CheckersNumbering
from engine.learning.retrograde import Retrograde
from engine.learning.tables import built_tables


def test_checkers_rebuilt_to_three_pieces_is_the_start_of_the_shipped_table():
    small = CheckersNumbering(3)
    shipped = files.read("checkers-endgames")
    distances, spares = shipped[: small.size], shipped[len(shipped) // 2 :][: small.size]
    assert Retrograde(GAMES["checkers"].rules, small).analyse() == distances + spares


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.endgames])
def test_a_full_rebuild_gives_the_shipped_table(name):
    is_the_same = built_tables(GAMES[name]) == files.read(f"{name}-endgames")
    assert is_the_same  # Not compared in the assertion, which would print megabytes.


def test_a_game_with_no_tables_is_told_which_games_have_them():
    with pytest.raises(InvalidInput, match="othello has no endgame tables: only checkers, chess"):
        built_tables(GAMES["othello"])
