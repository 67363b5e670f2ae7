import random

import pytest

from engine import InvalidInput, Memory, new_game, search
from engine.catalogue import GAMES
from tests.engine.reference import BOARD_GAMES, random_positions

MIDDLEGAME = "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R2QKB1R w KQ - 0 9"


def answer(result):
    return result.pv, result.score, result.nodes, result.leaves


def out_of_book(name):
    return [technique for technique in GAMES[name].strongest if technique != "book"]


@pytest.mark.parametrize("name", BOARD_GAMES)
def test_a_new_or_forgotten_memory_changes_nothing(name):
    memory, settings = Memory(), {"nodes": 3000, "techniques": out_of_book(name)}
    for position in random_positions(name, 3):
        remembering = search(position, memory=memory, **settings)
        assert answer(remembering) == answer(search(position, **settings))
        memory.forget()


def test_the_next_moves_reach_the_same_depth_in_fewer_nodes():
    position, memory = new_game("chess", MIDDLEGAME), Memory()
    remembering = forgetting = 0
    for _ in range(16):
        result = search(position, depth=9, memory=memory)
        remembering += result.nodes
        forgetting += search(position, depth=9).nodes
        position = position.play(result.move)
    assert remembering < 0.8 * forgetting


@pytest.mark.parametrize("name", BOARD_GAMES)
def test_techniques_that_keep_the_value_still_do_with_a_memory(name):
    memory, position = Memory(), new_game(name)
    depth = 2 if name == "backgammon" else 4
    for _ in range(6):
        while position.chances():
            position = position.play(position.chances()[1][0])
        result = search(position, depth=depth, techniques=["ordering", "table"], memory=memory)
        assert result.score == pytest.approx(search(position, depth=depth, techniques=[]).score)
        position = position.play(result.move)


def test_a_remembered_mate_comes_nearer_with_each_move():
    position, memory = new_game("chess", "1k6/8/8/2K5/8/8/8/7R w - - 0 1"), Memory()
    distances = []
    while position.outcome() is None:
        result = search(position, depth=7, techniques=["ordering", "deep_table"], memory=memory)
        distances.append(result.wins_in)
        position = position.play(result.move)
    assert distances == [5, -4, 3, -2, 1]


def test_a_remembered_lead_does_not_hide_a_third_repetition():
    # White has all but won, and once searched a position that may now come up a third time.
    position, memory = new_game("chess", "7k/8/8/8/8/8/PP6/KQ6 w - - 0 1"), Memory()
    for move in ("b1e4", "h8g8", "e4b1", "g8h8", "b1e4", "h8g8"):
        search(position, nodes=20_000, memory=memory)
        position = position.play(move)
    for depth in range(1, 8):
        reached = position.play(search(position, depth=depth, memory=memory).move)
        assert all(reached.play(reply).outcome() is None for reply in reached.legal_moves())


ROOKS = "8/8/8/4k3/8/8/8/KRR5 w - - {} 80"


def test_a_remembered_mate_is_not_claimed_when_the_fifty_moves_would_end_first():
    memory = Memory()
    assert search(new_game("chess", ROOKS.format(0)), nodes=600_000, memory=memory).wins_in > 4
    assert search(new_game("chess", ROOKS.format(96)), nodes=20_000, memory=memory).wins_in is None


def test_a_remembered_draw_by_the_fifty_moves_hides_no_mate():
    fen, memory = "7k/8/8/8/8/8/8/KRR5 w - - {} 80", Memory()
    assert search(new_game("chess", fen.format(98)), nodes=200_000, memory=memory).score == 0
    assert search(new_game("chess", fen.format(0)), nodes=20_000, memory=memory).wins_in == 3


def test_a_remembered_draw_by_the_forty_moves_hides_no_lead_in_checkers():
    start, memory = new_game("checkers", "B:WK32,K28,K24,K20,K31:BK1,K2"), Memory()
    stale, rng = start, random.Random(1)
    for _ in range(78):
        onward = [stale.play(move) for move in stale.legal_moves()]
        quiet = [p for p in onward if p.outcome() is None and "x" not in "".join(p.legal_moves())]
        stale = rng.choice(quiet)
    fresh = new_game("checkers", stale.text())
    settings = {"techniques": ["deep_table"], "memory": memory}
    assert search(stale, depth=6, **settings).score == 0
    assert search(fresh, depth=2, **settings).score < 0


@pytest.mark.parametrize("nodes", [50_000, 64_000])
@pytest.mark.parametrize(
    "fen", ["8/8/8/4k3/8/8/8/KBB5 w - - 0 1", "7k/8/8/8/8/8/8/K1B3N1 w - - 0 1"]
)
def test_remembered_scores_do_not_stall_a_long_mate(fen, nodes):
    position, memory = new_game("chess", fen), Memory()
    while position.outcome() is None:
        effort = {"nodes": 20_000} if position.turn else {"nodes": nodes, "memory": memory}
        position = position.play(search(position, **effort).move)
    assert position.outcome() == 1


@pytest.mark.parametrize(
    "change",
    [
        {"evaluation": "handwritten"},
        {"weights": {"pawns": 300}},
        {"noise": 50, "seed": 2},
        {"noise": 20},
        {"techniques": ["ordering", "deep_table"]},
    ],
)
def test_what_was_learnt_on_other_terms_is_not_used(change):
    position, memory = new_game("chess", MIDDLEGAME), Memory()
    settings = {"nodes": 5000, "noise": 50, "seed": 1}
    search(position, memory=memory, **settings)
    settings |= change
    assert answer(search(position, memory=memory, **settings)) == answer(
        search(position, **settings)
    )


def test_weights_that_the_caller_has_changed_in_place_are_other_terms():
    position, memory, weights = new_game("chess", MIDDLEGAME), Memory(), {"pawns": 100}
    search(position, nodes=5000, weights=weights, memory=memory)
    weights["pawns"] = 300
    remembering = search(position, nodes=5000, weights=weights, memory=memory)
    assert answer(remembering) == answer(search(position, nodes=5000, weights=weights))


def test_other_limits_and_seeds_are_the_same_terms():
    position, memory = new_game("chess", MIDDLEGAME), Memory()
    search(position, nodes=50_000, seed=1, memory=memory)
    again = search(position, depth=6, seed=2, memory=memory)
    assert answer(again) != answer(search(position, depth=6, seed=2))


def test_searches_with_a_memory_are_replayed_in_turn_and_traced_alike():
    position, memory, played = new_game("chess", MIDDLEGAME), Memory(), []
    for _ in range(4):
        played.append((position, search(position, seconds=0.01, memory=memory)))
        position = position.play(played[-1][1].move)
    memory = Memory()
    for position, result in played:
        assert answer(search(position, result.replay, memory=memory, trace=True)) == answer(result)


def test_a_memory_leaves_no_mark_on_other_searches():
    position = new_game("chess", MIDDLEGAME)
    before, memory = answer(search(position, nodes=5000)), Memory()
    for weights in (None, {"pawns": 300}, None):
        search(position, nodes=20_000, weights=weights, memory=memory)
        assert answer(search(position, nodes=5000)) == before


def test_a_memory_serves_one_search_at_a_time_and_outlives_an_error():
    position, memory = new_game("chess", MIDDLEGAME), Memory()
    with pytest.raises(InvalidInput, match="in use by another search"):
        search(position, memory=memory, watch=lambda _: search(position, depth=1, memory=memory))
    assert search(position, depth=3, memory=memory).move in position.legal_moves()


@pytest.mark.parametrize(
    ("game", "arguments", "reason"),
    [
        (["chess"], {"memory": True}, "is not a memory"),
        (["chess"], {"algorithm": "minimax"}, "does not apply to minimax"),
        (["chess"], {"algorithm": "mcts"}, "does not apply to mcts"),
        (["chess"], {"under": 3}, "under repeats a search"),
        (["tree", "[[1,2],[3,4]]"], {}, "typed trees"),
    ],
)
def test_a_memory_that_cannot_serve_is_refused_with_the_reason(game, arguments, reason):
    with pytest.raises(InvalidInput, match=reason):
        search(new_game(*game), nodes=100, **({"memory": Memory()} | arguments))
