import random
from itertools import pairwise

import pytest

from engine import Settings, new_game, search
from engine.analysis import (
    Analysis,
    Analyst,
    Assessment,
    Judgement,
    Proof,
    Shortfall,
    analyst,
    with_proofs_shared,
)


def reviewed(game, moves, start=None):
    position, found, reviewer = new_game(game, start), [], Analyst()
    for move in moves:
        found.append(reviewer.review(position, move, last=found[-1] if found else None))
        position = position.play(move)
    return with_proofs_shared(found)


# BitBully's result for the mover, before and after each move.
@pytest.mark.parametrize(
    ("moves", "before", "after"),
    [("4314137373", "+-++-+-+-+", "+--+-+-+-+"), ("436", "+-+", "+-+"), ("24", "++", "-=")],
)
def test_in_connect_four_only_a_move_that_changes_the_result_is_marked(moves, before, after):
    found = reviewed("connect4", moves)
    assert "".join("=+-"[each.best.proof.result] for each in found) == before
    assert "".join("=+-"[each.played.proof.result] for each in found) == after
    changed = [was != now for was, now in zip(before, after, strict=True)]
    assert [each.judgement is Judgement.BLUNDER for each in found] == changed
    assert [each.judgement is not None for each in found] == changed


def test_a_connect_four_verdict_is_repeated_by_its_settings():
    position = new_game("connect4", "43")
    found = Analyst().review(position, "1")
    again = search(position, found.settings)
    assert (again.move, again.score) == (found.better, found.best.score)


@pytest.mark.parametrize(
    ("game", "start", "move", "shortfall", "better"),
    [
        ("connect4", "41424", "7", Shortfall.SOONER, {"4"}),
        ("connect4", "414247", "3", Shortfall.LATER, {"4"}),
        ("connect4", "41424", "4", None, {"4"}),
        ("tictactoe", "XO./.X./...", "a1", Shortfall.SOONER, {"c1"}),
        ("chess", "k7/8/1K6/8/8/8/8/7R w - - 0 1", "Rh7", Shortfall.LATER, {"h1h8"}),
    ],
)
def test_a_move_that_keeps_the_result_may_still_end_it_sooner_or_later(
    game, start, move, shortfall, better
):
    found = Analyst().review(new_game(game, start), move)
    assert (found.judgement, found.shortfall, found.better in better) == (None, shortfall, True)


def made(side, best, played, move="m", forced=False):
    """A side's move, with a proof or an estimate at each end. The best move is b."""

    def analysis(known, line):
        if isinstance(known, Proof):
            return Analysis(0, (1 + known.result) / 2, line, 5, known)
        return Analysis(0, known, line, 5)

    ends = analysis(best, ("b", "b", "b")), analysis(played, ("b", "b"))
    return Assessment(side, move, forced, False, *ends, Settings())


def standings(assessments):
    return [(str(one.best.proof), str(one.played.proof)) for one in assessments]


def test_a_loss_that_is_proven_holds_through_best_play_and_takes_the_mark_off_the_loser():
    game = [made(0, Proof(-1, 9), Proof(-1, 8), "b"), made(1, 0.7, 0.7, "b"), made(0, 0.32, 0.1)]
    assert game[2].judgement is Judgement.BLUNDER
    shared = with_proofs_shared(game)
    assert standings(shared)[1:] == [("won in 8", "won in 7"), ("lost in 7", "lost")]
    assert shared[2].judgement is None


def test_a_win_that_is_proven_later_holds_back_through_forced_moves_only():
    game = [made(0, 0.5, 0.5), made(1, 0.5, 0.5, "b"), made(0, 0.5, 0.4)]
    game += [made(1, 0.5, 0.5, "b", forced=True), made(0, Proof(1, 3), Proof(1, 2), "b")]
    shared = with_proofs_shared(game)
    assert standings(shared)[:4] == [
        ("None", "None"),
        ("None", "lost in 5"),
        ("won in 5", "won in 4"),
        ("lost in 4", "lost in 3"),
    ]
    assert (shared[2].better, [one.judgement for one in shared]) == ("m", [None] * 5)


def test_a_move_that_wins_by_some_discs_proves_a_win_but_not_its_margin():
    (found,) = with_proofs_shared([made(0, 0.6, Proof(1, 9, 4))])
    assert standings([found]) == [("won", "won by 4")]


def test_no_proof_crosses_a_roll():
    game = [made(0, Proof(1, 3), Proof(1, 2), "b"), None, made(1, 0.4, 0.4)]
    assert with_proofs_shared(game) == game


def last_moves(kind, plies):
    """Of a game between a weak player and a weaker one, and where they start."""
    if kind == "chess":  # Written out, so that training the network cannot change it.
        moves = "b7b6 e8g8 a7b7 e5e6 c6c5 e6e7 c7c6 e7e8q a6a5 e8c8 b7a7 c8a8"
        return moves.split(), "4Q1n1/kpp4p/p1p3p1/4PpB1/8/2P2N2/PPP2PPP/R3K2R b KQ - 0 16"
    rng, path = random.Random(4), [new_game(kind)]
    while path[-1].outcome() is None:
        depth = 3 - 2 * path[-1].turn
        move = search(path[-1], depth=depth, techniques=[], noise=50, seed=rng.getrandbits(9)).move
        path.append(path[-1].play(move))
    return path[-1].history[-plies:], path[-plies - 1].text()


@pytest.mark.parametrize(("kind", "plies"), [("othello", 26), ("checkers", 16), ("chess", 12)])
def test_at_the_end_of_a_game_each_position_has_one_proof_and_none_is_lost(
    kind, plies, monkeypatch
):
    monkeypatch.setattr(analyst, "SHARE_OF_TOP_LEVEL", 1000)
    found = reviewed(kind, *last_moves(kind, plies))
    proofs = [one.played.proof for one in found]
    assert None in proofs
    assert all(later for earlier, later in pairwise(proofs) if earlier)
    for first, second in pairwise(found):
        assert first.played.opposed().proof == second.best.proof
    assert with_proofs_shared(found) == found
