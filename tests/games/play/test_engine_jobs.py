from dataclasses import replace

import pytest

from engine import fingerprint, new_game, search
from engine.catalogue import GAMES
from games.difficulty import Difficulty
from games.jobs import search_job
from games.jobs.runner import run_job
from games.models import EngineMove, Game
from games.play.search_record import SearchRecord
from tests.games.playing import ENDLESS


def last_record(table):
    return SearchRecord.from_json(table.game.engine_moves.last().record)


@pytest.fixture
def during_search(monkeypatch):
    """Runs a function at the real search's first report."""

    def arrange(interrupt):
        waiting = [interrupt]

        def interrupted(*arguments, watch, **options):
            def report(trace):
                if waiting:
                    waiting.pop()()
                watch(trace)

            return search(*arguments, watch=report, **options)

        monkeypatch.setattr(search_job, "search", interrupted)

    return arrange


def test_the_engine_blocks_three_in_a_column(sit):
    table = sit(start="1217")
    table.play("1")
    assert table.game.moves == ["1", "1"]


def test_a_depth_that_cannot_finish_says_which_it_reached_and_can_be_repeated(sit):
    table = sit(seats=(None, Difficulty.custom(replace(ENDLESS.settings, seconds=0.05))))
    table.play("4")
    record = last_record(table)
    again = search(new_game("connect4", "4"), record.request)
    assert (again.move, again.nodes) == (table.game.moves[1], record.snapshot.nodes)
    assert (record.difficulty, record.fingerprint) == ("Minimax, depth 20", fingerprint())
    assert f"Time limit reached at depth {again.depth} of 20" in table.page().html


def test_games_vary_by_their_seed_and_repeat_with_it(sit):
    def opening(seed):
        table = sit(seats=(Difficulty.of_level(GAMES["connect4"], 1), None))
        Game.objects.filter(pk=table.pk).update(seed=seed)
        table.think()
        return table.game.moves[0]

    openings = [opening(seed) for seed in range(6)]
    assert len(set(openings)) > 1
    assert [opening(seed) for seed in range(6)] == openings


def test_a_hint_finds_the_win_and_plays_nothing(sit):
    table = sit(start="121212")
    assert "hint" not in table.post("hint").actions
    table.think()
    page = table.page()
    assert (page.ply, page.text("status")) == (0, "Hint: play 1.")
    assert '<circle class="hint" cx="50" cy="250"' in page.html  # a4
    assert page.nodes > 0


def test_a_move_cancels_the_hint_that_was_being_sought(sit):
    table = sit()
    table.post("hint")
    hint = table.job
    table.post("move", move="4")
    run_job(hint.pk)
    assert (table.job.kind, table.job.state) == ("move", "queued")


def test_move_now_plays_the_best_move_so_far_with_no_slow_motion(sit, during_search):
    table = sit(seats=(ENDLESS, None), pace=600)
    during_search(lambda: table.post("move-now"))
    table.think()
    record = last_record(table)
    assert (record.limit, table.game.moves) == ("stop", [record.snapshot.depths[-1].move])
    assert table.page().ply == 1


@pytest.mark.parametrize("name", ["take-back", "resign", "delete"])
def test_a_search_whose_position_is_gone_stops_and_stores_nothing(
    sit, during_search, monkeypatch, caplog, name
):
    table = sit(seats=(None, ENDLESS))
    revision = table.post("move", move="4").revision
    during_search(lambda: table.client.post(table.url(name), {"revision": revision}))
    interrupted, results = search_job.search, []
    monkeypatch.setattr(search_job, "search", lambda *a, **k: results.append(interrupted(*a, **k)))
    table.think()
    assert [result.limit for result in results] == ["stop"]
    assert not EngineMove.objects.exists()
    assert not caplog.records


def test_a_new_difficulty_applies_from_the_next_move(sit, during_search):
    table = sit(seats=(None, ENDLESS))

    def change():
        table.client.post(table.url("difficulty"), {"side1-level": "1"})
        table.post("move-now")

    during_search(change)
    table.play("4")
    assert last_record(table).difficulty == "Minimax, depth 20"
    table.play("4")
    assert last_record(table).difficulty.startswith("Level 1")


@pytest.mark.parametrize(("level", "evaluation"), [(1, "tuned"), (4, "tuned"), (5, None)])
def test_a_level_stored_before_checkers_had_tables_is_no_stronger_for_them(sit, level, evaluation):
    seat = Difficulty.of_level(GAMES["checkers"], level)
    stored = replace(seat, settings=replace(seat.settings, evaluation=None, nodes=100))
    table = sit("checkers", (stored, None))
    table.think()
    assert table.game.engine_moves.get().record["asked"].get("evaluation") == evaluation


def test_a_level_stored_with_the_noise_of_a_weaker_evaluation_takes_todays(sit):
    seat = Difficulty.of_level(GAMES["chess"], 3)
    table = sit("chess", (replace(seat, settings=replace(seat.settings, noise=1)), None))
    table.think()
    assert table.game.engine_moves.get().record["asked"]["noise"] == seat.settings.noise
