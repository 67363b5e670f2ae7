"""Rows as the first release stored them, in a copy of its own database."""

import json
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.served_site import ADVSEARCH, CHECKOUT, environment
from tests.stored_site import stored

TICTACTOE, CHESS, BACKGAMMON, IMPORTED, OTHELLO, CUSTOM = 1, 5, 6, 7, 8, 9
CONNECT4, CHECKERS, SAME_CUSTOM = 2, 3, 4
MINIMAX = {"algorithm": "minimax", "depth": 3, "seconds": 2.0, "techniques": []}


def seat(database, game, name, level, settings):
    chosen = {"name": name, "level": level, "style": None, "source": None, "settings": settings}
    change = "UPDATE games_game SET seats = ?, opponent = ? WHERE id = ?"
    database.execute(change, [json.dumps([None, chosen]), name, game])


def searched_as_custom(database, game, depth):
    asked = json.dumps(MINIMAX | {"depth": depth, "techniques": ["deepening"], "seed": 77})
    changed = "json_set(record, '$.difficulty', 'Custom', '$.asked', json(?))"
    database.execute(
        f"UPDATE games_enginemove SET record = {changed} WHERE game_id = ?", [asked, game]
    )


def games_in(path):
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        return {row["id"]: row for row in database.execute("SELECT * FROM games_game")}


@pytest.fixture(scope="module")
def before_and_after(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    path = stored.unpack(folder / "site.sqlite3")
    with closing(sqlite3.connect(path)) as database, database:
        seat(database, CONNECT4, "Level 5 · Master", 5, {"seconds": 10.0, "nodes": 10**6})
        for game, depth in ((CHECKERS, 1), (SAME_CUSTOM, 3)):
            seat(database, game, "Custom", None, MINIMAX)
            searched_as_custom(database, game, depth)
        no_queen = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
        database.execute("UPDATE games_game SET start = ? WHERE id = ?", [no_queen, CHESS])
        database.execute("UPDATE games_game SET inherited = 1 WHERE id = ?", [OTHELLO])
    before = games_in(path)
    variables = environment(folder, DATABASE_URL=f"sqlite:///{path}")
    command = [*ADVSEARCH, "manage", "migrate", "--verbosity=0"]
    subprocess.run(command, cwd=CHECKOUT, env=variables, check=True)
    return before, games_in(path)


def test_only_games_from_the_start_at_one_level_still_count(before_and_after):
    apart = {pk: row["exclusion"] for pk, row in before_and_after[1].items() if row["exclusion"]}
    assert apart == {CONNECT4: "change", CHECKERS: "change", CHESS: "position", OTHELLO: "replay"}


def test_custom_games_are_named_after_their_search(before_and_after):
    _, games = before_and_after
    assert games[CUSTOM]["opponent"] == "Minimax, 2 s"
    assert json.loads(games[SAME_CUSTOM]["seats"])[1]["name"] == "Minimax, depth 3"


def test_lists_have_what_they_show_and_search_in(before_and_after):
    _, games = before_and_after
    assert [games[pk]["move_count"] for pk in (TICTACTOE, BACKGAMMON, CUSTOM)] == [3, 2, 1]
    assert json.loads(games[CONNECT4]["last_position"]) == ["1411"]
    assert games[IMPORTED]["keywords"].startswith("zofia emile")


def test_moves_results_and_dates_are_untouched(before_and_after):
    kept = ("start", "moves", "rolls", "outcome", "reason", "created", "updated", "revision")
    before, after = (
        {pk: [row[n] for n in kept] for pk, row in games.items()} for games in before_and_after
    )
    assert before == after
