import random

import pytest

from engine import Limit, new_game, search, solve
from engine.catalogue import GAMES
from engine.trace.snapshot import Ending, Origin
from games.traces.status import ending_text
from tests.engine.reference import walk

LEVELS = [level.settings for level in GAMES["connect4"].levels]


def position_after(moves):
    return new_game("connect4", moves)


def mirrored(moves):
    return "".join(str(8 - int(column)) for column in moves)


def test_the_first_moves_have_their_published_values():
    start = solve(position_after(""))
    assert (start.move, start.score, start.wins_in) == ("4", 1, 41)
    assert [-solve(position_after(c)).score for c in "1234567"] == [-2, -1, 0, 1, 0, -1, -2]


# BitBully's scores, from above the book to just past it.
SCORES = {
    "46": 2,
    "42566": 2,
    "43445336": 0,
    "2424457245": 5,
    "24644422242": 6,
    "454433212551": -2,
    "545544547324": -2,
    "4344734335244": 0,
    "43335434455775": 0,
    "35424544554522242": -6,
}


@pytest.mark.parametrize(("moves", "score"), SCORES.items())
def test_a_position_and_its_mirror_image_have_the_peers_score(moves, score):
    for position in map(position_after, (moves, mirrored(moves))):
        result = solve(position)
        assert result.score == score == -solve(position.play(result.move)).score


def test_the_book_agrees_with_the_solver_alone_also_where_it_leaves_a_position_out():
    rng, by_book = random.Random(5), []
    while len(by_book) < 12:
        position = position_after("")
        while len(position.history) < 12 and position.outcome() is None:
            position = position.play(rng.choice(position.legal_moves()))
        if position.outcome() is None:
            result = solve(position, trace=16)
            assert result.score == solve(position, book=False).score
            by_book.append(result.trace.completed[-1].by_book)
    assert set(by_book) == {True, False}


def test_a_short_win_has_its_whole_line_though_it_passes_through_the_book():
    result = solve(position_after("3557333313"))  # BitBully scores it 13: Red's ninth disc wins.
    assert len(result.pv) == result.wins_in == 7


def test_the_trace_says_what_was_looked_up_and_that_is_only_at_twelve_discs():
    result = solve(position_after("43445336"), trace=5000)
    looked_up = [(path, n) for path, n in walk(result.trace.root) if n.ending is Ending.IN_BOOK]
    assert {len(path) for path, _ in looked_up} == {4}
    assert all(node.note.startswith("opening book") for _, node in looked_up)
    assert "from the opening book" in ending_text(result.trace.snapshot(), result.limit, None)


@pytest.mark.parametrize(("moves", "book"), [("2416615552", False), ("32751571231557", True)])
def test_without_the_book_or_past_it_nothing_is_looked_up(moves, book):
    result = solve(position_after(moves), book=book, trace=5000)
    assert Ending.IN_BOOK not in {node.ending for _, node in walk(result.trace.root)}
    assert "book" not in ending_text(result.trace.snapshot(), result.limit, None)


@pytest.mark.parametrize(("moves", "score"), SCORES.items())
def test_the_top_level_keeps_the_exact_score_on_either_side(moves, score):
    result = search(position_after(moves), LEVELS[-1], seconds=None, seed=len(moves))
    assert (result.limit, -solve(position_after(moves + result.move)).score) == (Limit.END, score)


def test_seeds_vary_the_top_levels_opening_among_perfect_moves():
    assert {search(position_after("44"), LEVELS[-1], seed=seed).move for seed in range(9)} == {"4"}
    replies = {search(position_after("3"), LEVELS[-1], seed=seed).move for seed in range(20)}
    assert replies == set("3456")


@pytest.mark.parametrize("level", LEVELS[:-1])
def test_the_lower_levels_neither_solve_nor_look_up(level):
    results = [search(position_after("4453"), level, seed=seed) for seed in range(3)]
    assert {result.origin for result in results} == {Origin.SEARCH}


@pytest.mark.parametrize("algorithm", ["minimax", "alphabeta", "expectiminimax", "expectimax"])
@pytest.mark.parametrize("seconds", [None, 100])
def test_the_book_alone_answers_above_twelve_discs_whatever_the_algorithm(algorithm, seconds):
    settings = {"algorithm": algorithm, "techniques": ["book"], "depth": 2, "seconds": seconds}
    result = search(position_after(""), trace=True, **settings)
    assert (result.move, result.wins_in, result.origin) == ("4", 41, Origin.SOLVER)
    assert result.trace.root.beta is not None
    assert search(position_after("32751571231557"), **settings).origin is Origin.SEARCH


@pytest.mark.parametrize("nodes", [300, 5000, 10_000])
def test_a_budget_too_small_to_reach_the_book_is_kept_and_leaves_a_searched_move(nodes):
    result = search(position_after(""), nodes=nodes)
    assert (result.nodes, result.origin, result.depth > 2) == (nodes, Origin.SEARCH, True)


def test_the_book_is_not_used_with_other_weights():
    result = search(position_after(""), depth=2, weights={"centre": -50})
    assert (result.origin, result.move in "17") == (Origin.SEARCH, True)
