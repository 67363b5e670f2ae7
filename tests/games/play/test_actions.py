import pytest

from games.models import Job
from games.play import actions
from tests.games.playing import ENDLESS, QUICK

TWO_PEOPLE, TWO_ENGINES = (None, None), (QUICK, QUICK)
LONG = 600  # A pace that no test outlasts.


def test_a_move_is_logged_before_the_engine_has_replied(sit):
    table = sit()
    reply = table.post("move", move=" 4 ")
    assert (reply.ply, reply.text("status")) == (1, "Red played 4. Yellow is thinking…")
    assert table.game.moves == ["4"]


@pytest.mark.parametrize(
    ("kind", "start", "move", "cause"),
    [
        ("connect4", "", "9", "not a column"),
        ("connect4", "444444", "4", "full"),
        ("connect4", "", "  ", "Type a move, such as"),
        ("connect4", "", "\x00", "not a column"),
        ("connect4", "", "4" * 5000, "not a column"),
        ("connect4", "1212121", "3", "over: four in a row"),
        ("connect4", "4", "4", "not your turn"),
        ("tictactoe", "XO.......", "a3", "a3"),
    ],
)
def test_an_illegal_move_names_its_cause_and_changes_nothing(sit, kind, start, move, cause):
    table = sit(kind, start=start)
    before = table.everything()
    assert cause.lower() in table.post("move", move=move).refusal.lower()
    assert table.everything() == before


def test_a_typed_move_stays_text_in_its_refusal(sit):
    reply = sit().post("move", move="<b>4</b>")
    assert "<b>4</b>" in reply.refusal
    assert "<b>4</b>" not in reply.html


def test_a_move_sent_again_while_still_legal_is_played_once(sit):
    table = sit()
    revision = table.page().revision
    table.play("4")
    assert "earlier position" in table.post("move", move="4", revision=revision).refusal
    assert table.game.plies == 2


def test_a_move_for_a_position_that_a_take_back_restored_is_still_stale(sit):
    table = sit()
    revision = table.page().revision
    table.play("4")
    table.post("take-back")
    assert "earlier position" in table.post("move", move="4", revision=revision).refusal
    assert table.game.moves == []


@pytest.mark.parametrize("name", ["move", "take-back", "hint", "resign", "retry", "step"])
@pytest.mark.parametrize("revision", ["", "x", "-1", "1.5", "9" * 30, 0, 1, 99])
def test_an_action_with_a_wrong_revision_changes_nothing(sit, name, revision):
    table = sit()
    table.play("4")
    before = table.everything()
    assert table.post(name, move="1", revision=revision).refusal
    assert table.everything() == before


def test_a_take_back_undoes_the_visitors_move_and_the_reply_with_its_trace(sit):
    table = sit()
    table.play("4", "4")
    kept = table.game.moves[:2]
    assert table.post("take-back").ply == 2
    assert table.game.moves == kept
    assert [move.index for move in table.game.engine_moves.all()] == [1]


def test_a_take_back_sent_twice_takes_back_once(sit):
    table = sit()
    table.play("4", "4")
    revision = table.page().revision
    table.post("take-back", revision=revision)
    assert table.post("take-back", revision=revision).refusal
    assert table.game.plies == 2


def test_a_take_back_that_crosses_the_engines_reply_undoes_both(sit):
    table = sit()
    revision = table.post("move", move="4").revision
    table.think()
    reply = table.post("take-back", revision=revision)
    assert (reply.refusal, reply.ply) == ("", 0)


def test_a_take_back_during_slow_motion_undoes_the_move_not_yet_shown(sit):
    table = sit(pace=LONG)
    table.play("4")
    reply = table.post("take-back")
    assert (reply.ply, reply.text("status"), table.game.moves) == (0, "Your move.", [])


def test_the_engines_opening_move_cannot_be_taken_back(sit):
    table = sit(seats=(QUICK, None))
    table.think()
    assert "no move of yours" in table.post("take-back").refusal


def test_a_finished_game_keeps_its_result(sit):
    table = sit(start="121212")
    table.play("1")
    for name in ("take-back", "resign", "hint"):
        assert "over" in table.post(name).refusal
    assert (table.game.outcome, table.game.reason) == (1, "four in a row")
    assert table.page().text("status") == "Red played 1. You win: four in a row."


@pytest.mark.parametrize("pace", [0, LONG])
def test_a_take_back_from_a_tab_that_missed_the_end_erases_no_loss(sit, pace):
    table = sit(start="121272", pace=pace)
    revision = table.post("move", move="7").revision
    table.think()
    before = table.everything()
    assert "The game is over" in table.post("take-back", revision=revision).refusal
    assert (table.game.outcome, table.everything()) == (-1, before)


def test_a_move_during_slow_motion_is_out_of_turn(sit):
    table = sit(pace=LONG)
    table.play("4")
    assert "Yellow had still to move" in table.post("move", move="1").refusal


@pytest.mark.parametrize(
    ("seats", "outcome", "reason"),
    [((None, QUICK), -1, "Red resigned"), ((QUICK, None), 1, "Yellow resigned")],
)
def test_the_visitor_loses_by_resigning_whoever_is_to_move(sit, seats, outcome, reason):
    table = sit(seats=seats)
    assert table.post("resign").actions == {"rematch"}
    assert (table.game.outcome, table.game.reason) == (outcome, reason)
    assert not Job.objects.exists()


def test_two_people_take_turns_and_take_back_one_move_at_a_time(sit):
    table = sit("tictactoe", TWO_PEOPLE)
    table.play("b2", "a1", "c3")
    assert table.post("take-back").text("status") == "O played a1. X to move."


def test_move_now_ends_a_search_that_is_still_queued(sit):
    table = sit(seats=(ENDLESS, None), pace=LONG)
    table.post("move-now")
    table.think()
    page = table.page()
    assert page.ply == 1
    assert "Stopped by you at depth" in page.html


def test_move_now_skips_the_slow_motion(sit):
    table = sit(pace=LONG)
    table.play("4")
    assert table.page().ply == 1
    assert table.post("move-now").ply == 2


def test_a_late_move_now_leaves_the_next_search_alone(sit):
    table = sit()
    revision = table.post("move", move="4").revision
    table.think()
    table.post("move", move="4")
    table.post("move-now", revision=revision)
    assert not table.job.stop_requested


def test_a_step_makes_one_move_and_stays_paused(sit):
    table = sit(seats=TWO_ENGINES)
    revision = table.post("pause").revision
    table.post("step", revision=revision)
    table.post("step", revision=revision)
    table.think()
    actions.continue_game(table.pk, table.game.revision)
    assert table.post("step", revision=revision).refusal
    assert not table.job.pending
    assert table.page().text("status").endswith("Paused. Yellow to move.")


def test_two_watchers_start_one_search(sit):
    table = sit(seats=TWO_ENGINES)
    actions.continue_game(table.pk, table.game.revision)
    first = table.job
    actions.continue_game(table.pk, table.game.revision)
    assert table.job == first


@pytest.mark.parametrize(
    ("seats", "name"),
    [(TWO_ENGINES, name) for name in ("move", "resign", "hint", "take-back")]
    + [((None, QUICK), name) for name in ("pause", "resume", "step")],
)
def test_an_action_that_does_not_suit_the_players_is_refused(sit, seats, name):
    table = sit(seats=seats)
    before = table.everything()
    assert table.post(name, move="4").refusal
    assert table.everything() == before
