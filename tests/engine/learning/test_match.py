import math
import random
from itertools import islice

import pytest

from engine import InvalidInput, Settings
from engine.catalogue import GAMES
from engine.learning.match import GameUnderWay, Match
from engine.learning.match_score import MatchScore
from tests.engine.reference import BOARD_GAMES

SHALLOW, DEEP = Settings("alphabeta", depth=1), Settings("alphabeta", depth=5)


def after(match, pairs):
    return list(islice(match.scores(), pairs))[-1]


def test_three_points_in_four_is_191_elo():
    score = MatchScore(((1, 1), (1, -1), (0, 2), (0, 1)))
    assert (score.record, score.score, round(score.elo)) == ((5, 2, 1), 0.75, 191)


@pytest.mark.parametrize(("win", "draw"), [(0.5, 0), (0.3, 0.6), (0.9, 0.05)])
@pytest.mark.parametrize("pairs", [10, 100])
def test_the_interval_holds_the_true_elo_about_19_times_in_20(win, draw, pairs):
    rng, score = random.Random(0), win + draw / 2
    truth, held = 400 * math.log10(score / (1 - score)), 0
    for _ in range(400):
        games = rng.choices([1, 0, -1], [win, draw, 1 - win - draw], k=2 * pairs)
        low, high = MatchScore(tuple(zip(games[::2], games[1::2], strict=True))).interval
        held += low <= truth <= high
    assert held >= 0.93 * 400
    assert pairs < 100 or held < 400


def test_a_clean_sweep_still_has_a_lower_limit():
    low, high = MatchScore(((1, 1),) * 10).interval
    assert (0 < low < 500, high) == (True, math.inf)


def test_the_deeper_search_wins_from_either_seat():
    game = GAMES["connect4"]
    assert after(Match(game, DEEP, SHALLOW), 10).interval[0] > 0
    assert after(Match(game, SHALLOW, DEEP), 10).interval[1] < 0


@pytest.mark.parametrize("name", BOARD_GAMES)
def test_a_pair_shares_its_opening_and_pairs_differ(name):
    match = Match(GAMES[name], Settings(nodes=60), Settings(nodes=60))
    openings = [match.play(number).end.history[:1] for number in range(12)]
    assert openings[::2] == openings[1::2]
    assert len(set(openings)) > 1


def test_a_seed_fixes_a_match_with_dice_and_noise():
    match = Match(GAMES["backgammon"], Settings(depth=1), Settings(depth=1, noise=0.2), seed=4)
    assert after(match, 3).pairs == after(match, 5).pairs[:3]


def test_adjudication_ends_a_won_game_early_with_its_true_result():
    sides = GAMES["chess"], Settings(nodes=3000), Settings("alphabeta", depth=1, noise=500)
    full, short = Match(*sides).play(0), Match(*sides, adjudicate=True).play(0)
    assert full.outcome == short.outcome == 1
    assert len(short.end.history) < len(full.end.history)


def test_a_side_without_a_limit_is_refused():
    with pytest.raises(InvalidInput, match="needs a limit"):
        Match(GAMES["chess"], Settings(), DEEP)


def test_a_game_whose_opening_is_no_longer_chosen_starts_again():
    match = Match(GAMES["connect4"], Settings(depth=1), Settings(depth=1))
    opening = GameUnderWay(match, 0).position
    foreign = ["1" if opening.history[0] != "1" else "2", *opening.history[1:], "4", "4"]
    assert GameUnderWay(match, 0, foreign).position.history == opening.history
