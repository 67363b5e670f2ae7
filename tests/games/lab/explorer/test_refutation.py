"""Why not this move? Expected scores are worked by hand, or are those of plain minimax."""

from dataclasses import replace

import pytest

from engine import Settings, evaluate, new_game, search, solve
from engine.trace.score import Bound
from games.lab.links import explorer_url

# White's queen can take a pawn that is defended, or give a check.
POISONED = "4k3/8/2p5/3p4/8/8/3Q4/4K3 w - - 0 1"


@pytest.fixture
def why_not(get):
    def why_not(position, settings, move):
        url = explorer_url(position, settings, move=move).replace("explore/", "explore/why-not/")
        return get(url).context["refutation"]

    return why_not


def scores(position, settings):
    root = search(position, settings, trace=True).trace.root
    return {child.move: child.score for child in root.children if not child.probe}


@pytest.mark.parametrize("settings", [{}, {"depth": 3}, {"depth": 1}])
def test_under_expectimax_the_same_player_is_fallible(why_not, settings):
    position = new_game("tictactoe", "X.X/.O./...")
    settings = Settings("expectimax", opponent_error=0.3, **settings)
    for move, score in scores(position, settings).items():
        assert why_not(position, settings, move).asked.value == score


@pytest.mark.slow
def test_a_corner_of_tic_tac_toe_scores_as_in_the_tree(why_not):
    position, settings = new_game("tictactoe"), Settings("expectimax", opponent_error=0.3)
    assert str(why_not(position, settings, "a1").asked.score) == "0.571"


def test_a_fallible_min_is_worked_by_hand(why_not):
    settings = Settings("expectimax", opponent_error=0.5)
    told = why_not(new_game("tree", "[[4,8],[0,2]]"), settings, "1").verdict
    assert told == "B scores 0.5, against 5 for A."


@pytest.mark.parametrize(
    ("game", "text", "settings"),
    [
        ("connect4", "4453", Settings("alphabeta", depth=1)),
        ("connect4", "4453", Settings("alphabeta", depth=3, noise=20, seed=5)),
        ("connect4", "445566", Settings("alphabeta", depth=4, fail_hard=True)),
        ("connect4", "4453", Settings("alphabeta", nodes=900, techniques=["ordering", "pvs"])),
        ("othello", None, Settings("alphabeta", depth=2, evaluation="handwritten")),
        ("tictactoe", "X../.O./...", Settings("alphabeta", depth=2, techniques=["deepening"])),
        ("tree", "min [=1[2,=0[9]],=5[=7[1],3],4]", Settings("alphabeta", depth=2)),
        ("tree", "[inf,=2[5]]", Settings("alphabeta", depth=1)),
    ],
)
def test_a_move_scores_what_minimax_gives_it_at_the_searchs_horizon(why_not, game, text, settings):
    position = new_game(game, text)
    depth = search(position, settings).depth
    plain = replace(
        settings, algorithm="minimax", depth=depth, nodes=None, techniques=(), fail_hard=False
    )
    for move, score in scores(position, plain).items():
        assert str(why_not(position, settings, move).asked.value) == str(score), move


def test_a_chance_node_that_was_cut_is_averaged_in_full(why_not):
    position = new_game("tree", "[9,{1/3:[0,5],2/3:[1,2]}]")
    asked = why_not(position, Settings("expectiminimax", techniques=["star"]), "1").asked
    assert str(asked.score) == "2/3"


def test_a_roll_is_averaged_as_in_the_search(why_not):
    position = new_game("backgammon")
    position = position.play(position.chances()[0][0])
    settings = Settings("expectiminimax", depth=1)
    move, score = list(scores(position, settings).items())[-1]
    assert why_not(position, settings, move).asked.value == score


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("connect4", Settings("alphabeta", depth=1)),
        ("othello", Settings("alphabeta", depth=3, techniques=["secondary"])),
        ("connect4", Settings("mcts", nodes=3000)),
        ("chess", Settings("alphabeta", nodes=2000, techniques=["aspiration", "quiescence"])),
        ("othello", Settings(nodes=500)),
    ],
)
def test_the_chosen_move_has_one_score(why_not, game, settings):
    result = search(new_game(game), settings)
    refutation = why_not(new_game(game), settings, result.move)
    assert refutation.asked is refutation.chosen
    assert refutation.asked.value.value == result.score


def test_secondary_search_deepens_only_the_moves_that_it_checked(why_not):
    position = new_game("tree", "[=5[=5[-9]],=1[=1[1]],=0[=0[-7]]]")
    settings = Settings("alphabeta", depth=1, techniques=["secondary"])
    assert [str(why_not(position, settings, move).asked.score) for move in "012"] == [
        "−9",
        "1",
        "0",
    ]


def test_at_depth_1_a_move_is_not_searched_a_ply_further(why_not):
    position = new_game("chess", POISONED)
    settings = Settings("alphabeta", depth=1, techniques=["quiescence"])
    asked = why_not(position, settings, "d2d5").asked
    assert scores(position, settings)["d2d5"].bound is Bound.UPPER
    assert asked.value.bound is Bound.EXACT
    assert asked.value.value == evaluate(position.play("d2d5").play("c6d5")).score
    quiet = why_not(position, settings, "e1f1").asked
    assert quiet.value.value == -evaluate(position.play("e1f1")).score


def test_quiescence_sees_the_recapture(why_not):
    position = new_game("chess", POISONED)
    settings = Settings("alphabeta", depth=2, techniques=["quiescence"])
    refutation = why_not(position, settings, "d2d5")
    assert refutation.asked.value.value < refutation.chosen.value.value
    assert refutation.asked.names[:2] == ("Qxd5", "cxd5")


def test_a_check_is_extended_as_it_was_in_the_search(why_not):
    position = new_game("chess", "6k1/5pp1/7p/8/8/7q/6P1/3R2K1 w - - 0 1")  # Rd8+ has one answer.
    settings = Settings("alphabeta", depth=2, techniques=["ordering", "singular"])
    root = search(position, settings, trace=True).trace.root_visit
    children = {position._move_text(child.move): child for child in root.children}
    assert [answer.depth for answer in children["d1d8"].children] == [2]  # Both are extended.
    asked = why_not(position, settings, "d1d8").asked
    assert "depth=2" in asked.url
    assert asked.names[:2] == ("Rd8+", "Kh7")
    assert len(asked.names) == 4


def test_monte_carlo_gives_the_moves_own_playouts(why_not):
    position, settings = new_game("connect4", "4453"), Settings("mcts", nodes=3000, seed=2)
    *_, last = search(position, settings, trace=True).trace.snapshot().candidates
    refutation = why_not(position, settings, last.move)
    assert refutation.asked.value == last.score
    assert refutation.verdict.endswith(f"{last.label} had {last.nodes}.")


def test_a_move_that_the_solver_passed_over_is_solved(why_not):
    position = new_game("tictactoe", "X../.../...")
    settings = Settings(nodes=100_000)
    for move in position.legal_moves():
        asked = why_not(position, settings, move).asked.value
        outcome = -solve(position.play(move)).score
        assert (asked.bound, asked.value < 0, asked.value == 0) == (
            Bound.EXACT,
            outcome < 0,
            outcome == 0,
        )


def test_values_that_are_written_alike_are_not_set_against_each_other(why_not):
    position = new_game("tree", "[0.33333333333332,0.33333333333331]")
    assert "by too little to show" in why_not(position, None, "1").verdict


def test_the_link_to_a_move_searched_alone_keeps_the_history_and_the_score(why_not, get):
    position = new_game("connect4").play("4").play("4")
    settings = Settings("alphabeta", depth=3)
    asked = why_not(position, settings, "7").asked
    page = get(asked.url)
    outline = page.context["outline"]
    assert (outline.position.history, outline.settings.moves) == (("4", "4"), ("7",))
    assert outline.title == "Alpha-beta, depth 3, only 7"
    minimax = scores(position, Settings("minimax", depth=3))["7"]
    assert f"of the moves that it was given, the best is 7, worth {minimax}." in page.text
    assert "Why not this move?" not in page.text
    assert get(asked.url.replace("explore/", "explore/why-not/") + "&move=1").status_code == 400


def test_a_connect_four_review_sets_solved_moves_side_by_side(why_not):
    """With perfect play the centre wins, its neighbours draw, and the other columns lose."""
    settings = Settings(techniques=["book", "endgames"])
    asked = [why_not(new_game("connect4"), settings, move).asked for move in "1234"]
    assert [line.score.short for line in asked] == ["L40", "L42", "0", "W41"]


def test_a_move_is_solved_from_the_book_though_the_search_did_without_it(why_not):
    position = new_game("connect4", "76572575241")
    settings = Settings(techniques=["endgames"], nodes=100_000)
    asked = why_not(position, settings, "1").asked
    assert "techniques=book" in asked.url
    assert asked.value.bound is Bound.EXACT
    assert abs(asked.value.wins_in) == abs(solve(position.play("1")).wins_in) + 1


def test_a_loss_says_that_it_is_counted_from_before_the_move(get):
    """A review counts from after it, and calls this one "now lost in 1"."""
    page = get("/lab/explore/why-not/?game=connect4&start=41424&algorithm=alphabeta&depth=2&move=7")
    assert "<b>loses in 2</b>, in plies that count this move too." in page.text
