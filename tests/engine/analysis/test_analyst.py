import random
from functools import cache

import pytest

from engine import InvalidInput, Settings, new_game, search, solve
from engine.analysis import Analysis, AnalysisEffort, Analyst, Assessment, Judgement, accuracy
from engine.analysis.assessment import Measure
from engine.analysis.dice import luck
from engine.catalogue import GAMES
from engine.learning.openings import roll

review = Analyst().review


def after(game, *moves, start=None):
    position = new_game(game, start)
    for move in moves:
        position = position.play(move)
    return position


@cache
def exact(position):
    """Tic-tac-toe by plain minimax, for the side to move."""
    if (outcome := position.outcome()) is not None:
        return -abs(outcome)
    return max(-exact(position.play(move)) for move in position.legal_moves())


def test_in_a_solved_game_a_move_is_marked_exactly_when_it_changes_the_result():
    rng, marked = random.Random(1), 0
    for _ in range(15):
        position = new_game("tictactoe")
        while position.outcome() is None:
            move = rng.choice(position.legal_moves())
            found, then = review(position, move), position.play(move)
            assert found.best.proof.result == exact(position)
            assert found.played.proof.result == -exact(then)
            assert (found.judgement is not None) == (-exact(then) < exact(position))
            assert found.as_good_as_best == (found.judgement is None)
            marked += found.judgement is not None
            position = then
    assert marked > 15


def test_a_win_thrown_away_is_told_with_its_distance_and_the_depth_that_sees_it():
    found = review(new_game("tictactoe", "XX./OO./..."), "c2")
    assert (str(found.best.proof), str(found.played.proof)) == ("won in 1", "drawn")
    assert (found.judgement, found.better, found.seen_at) == (Judgement.BLUNDER, "c3", 1)


def test_a_mate_in_one_allowed_by_black_is_blacks_blunder():
    found = review(after("chess", "e4", "e5", "Bc4", "Nc6", "Qh5"), "Nf6")
    assert (found.side, found.judgement) == (1, Judgement.BLUNDER)
    assert (str(found.played.proof), found.played.line) == ("lost in 1", ("h5f7",))
    assert found.best.chances > 0.35
    assert found.seen_at == 2


def test_a_trap_is_first_seen_at_the_depth_of_the_loss():
    # Red has two in the open bottom row. Left alone, it makes three with both ends free.
    found = review(new_game("connect4", "445"), "4")
    assert str(found.played.proof) == "lost in 3"
    assert found.better in "36"
    assert found.seen_at <= 4


def test_a_forced_move_is_no_mistake_even_into_mate():
    found = review(new_game("chess", "k7/8/1K6/8/8/8/8/7R b - - 0 1"), "Kb8")
    assert (found.forced, found.judgement, str(found.played.proof)) == (True, None, "lost in 1")
    assert accuracy([found]) is None


def test_the_tables_say_that_a_pawn_ending_was_won_and_is_now_drawn():
    position = new_game("chess", "4k3/8/4K3/4P3/8/8/8/8 w - - 0 1")
    found = review(position, "Kd5")
    assert (found.best.proof.result, found.played.proof.result) == (1, 0)
    assert review(position, "Kd6").as_good_as_best
    assert review(position, "Kf6").as_good_as_best


def test_othellos_endgame_is_told_in_discs_as_the_solver_has_it():
    rng, position = random.Random(3), new_game("othello")
    while len(position.pieces()) < 56:
        position = position.play(rng.choice(position.legal_moves()))
    for move in position.legal_moves():
        proof = review(position, move).played.proof
        assert proof.result * (proof.margin or 0) == -solve(position.play(move)).score


@pytest.mark.parametrize("kind", ["checkers", "othello", "chess"])
def test_an_opening_move_is_searched_not_looked_up_and_both_scores_share_a_horizon(kind):
    position = new_game(kind)
    found = Analyst().assess(position, position.legal_moves()[-1], AnalysisEffort.QUICK)
    assert not found.settings.has("book")
    assert found.best.depth == found.played.depth + 1 > 4
    again = search(position, found.settings)
    assert (again.move, again.score) == (found.better, found.best.score)


def test_backgammon_judges_by_equity_and_keeps_the_roll_apart():
    start = new_game("backgammon")
    point, slot = (review(start.play("31"), move, start) for move in ("8/5 6/5", "6/3 6/5"))
    assert (point.judgement, slot.judgement) == (None, Judgement.BLUNDER)
    assert slot.better == "8/5 6/5"
    assert point.luck == slot.luck > 0.05  # It is the best opening roll.
    assert 0.52 < point.played.chances < 0.6
    rolled, reply = slot.played.line
    assert reply in after("backgammon", "31", slot.move, rolled).legal_moves()


def test_luck_averages_to_nothing():
    position = after("backgammon", "31", "8/5 6/5")
    lucks = [(luck(position, position.play(each)), share) for each, share in position.chances()]
    assert sum(value * share for value, share in lucks) == pytest.approx(0, abs=1e-9)
    assert max(lucks)[0] > 0.1


@pytest.mark.parametrize("kind", [name for name, game in GAMES.items() if game.playable])
def test_a_verdict_is_the_same_each_time(kind):
    position = roll(new_game(kind), random.Random(1))
    first, second = (
        Analyst().assess(position, position.legal_moves()[0], AnalysisEffort.QUICK) for _ in "ab"
    )
    assert first == second


@pytest.mark.parametrize(
    ("loss", "name"),
    [(0.049, None), (0.05, "inaccuracy"), (0.1, "mistake"), (0.149, "mistake"), (0.15, "blunder")],
)
def test_five_ten_and_fifteen_points_earn_the_three_marks(loss, name):
    assert Measure.CHANCES.judgement(loss) == (name and Judgement(name))


def test_accuracy_halves_for_each_blunders_worth_lost_a_move():
    def losing(loss):
        best, played = Analysis(0, 0.5, ("a",), 2), Analysis(0, 0.5 - loss, (), 1)
        return Assessment(0, "b", False, False, best, played, Settings())

    assert accuracy([losing(0)]) == 1
    assert accuracy([losing(0), losing(0.3)]) == pytest.approx(0.5)


def test_a_typed_tree_and_an_illegal_move_are_refused():
    with pytest.raises(InvalidInput, match="does not apply to tree"):
        review(new_game("tree", "[1,2]"), "0")
    with pytest.raises(InvalidInput):
        review(new_game("connect4"), "9")
