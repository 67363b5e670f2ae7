"""Each technique that may change the value, on a position where it does, and for its own reason."""

import math
from dataclasses import replace
from unittest.mock import patch

import chess
import pytest

from engine import InvalidInput, evaluate, new_game, search
from engine.algorithms.switches import TECHNIQUES
from engine.catalogue import GAMES
from engine.knowledge.tuning import Tuning
from engine.resolving import why_not
from engine.trace.score import Bound
from engine.trace.snapshot import Ending
from engine.trace.visits import Acted, Treatment
from tests.engine.reference import BOARD_GAMES, random_positions, walk


def off_and_on(position, technique, beside=(), **settings):
    off = search(position, techniques=beside, evaluation="handwritten", **settings)
    on = search(
        position, techniques=[*beside, technique], evaluation="handwritten", trace=True, **settings
    )
    return off, on


def tuned(position, **tuning):
    """The position's game gets the default tuning, with these changes."""
    return patch.dict(
        GAMES, {position.game: replace(GAMES[position.game], tuning=Tuning(**tuning))}
    )


def untuned_and_tuned(position, tuning, techniques, **settings):
    results = []
    for changes in ({}, tuning):
        with tuned(position, **changes):
            options = {"techniques": techniques, "evaluation": "handwritten", "trace": True}
            results.append(search(position, **options, **settings))
    return results


def notes(result):
    return "\n".join(node.note for _, node in walk(result.trace.root))


def visits_with_positions(result):
    branches = [(result.trace.root_visit, result.trace.position)]
    for visit, position in branches:
        branches += [(child, position._after(child.move)) for child in visit.children]
        yield visit, position


def chain(estimate, length, leaf):
    """A forced line that looks like `estimate` all the way, and ends in `leaf`."""
    return f"={estimate}[" * length + str(leaf) + "]" * length


def test_quiescence_sees_the_recapture():
    position = new_game("chess", "4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1")
    with tuned(position):
        off, on = off_and_on(position, "quiescence", depth=1)
    assert off.move == "d1d5" != on.move
    assert "quiescence: captures only" in notes(on)


def test_a_side_that_must_capture_cannot_stand_pat():
    # 10-14 gives up a man, and the forced answer lets Black take two.
    position = new_game("checkers", "B:W17,18,26,32:B5,6,10")
    _, on = off_and_on(position, "quiescence", depth=1)
    forced = [(p, node) for p, node in walk(on.trace.root) if "cannot stand pat" in node.note]
    assert forced
    for path, node in forced:
        assert all("x" in child.move for child in node.children), path
        assert node.children


def test_a_side_in_check_cannot_stand_pat():
    # Nc7+ forks king and queen: were Black free to stand pat, the queen would seem safe.
    position = new_game("chess", "q3k3/8/8/3N4/8/8/4P3/4K3 w - - 0 1")
    off, on = off_and_on(position, "quiescence", depth=1)
    assert (on.move, on.pv[-1]) == ("d5c7", "c7a8")
    assert off.score < 0 < on.score


@pytest.mark.parametrize(
    "fen",
    [
        "qqqqkqqq/1q4q1/8/8/8/8/1Q4Q1/QQQQKQQQ w - - 0 1",
        "rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR w KQkq - 0 1",
    ],
)
def test_endless_exchanges_do_not_keep_depth_one_from_ending(fen):
    position = new_game("chess", fen)
    assert search(position, nodes=1).nodes < 4000 * len(position.legal_moves())


def test_quiescence_skips_only_the_captures_that_win_too_little():
    # Once Qxd5 has won a rook, no capture of a pawn can matter.
    position = new_game("chess", "4k3/p7/8/3r3p/1p6/P7/6PP/3QK3 w - - 0 1")
    off, on = off_and_on(position, "futility", ["quiescence", "ordering"], depth=2)
    assert (on.move, on.score) == (off.move, off.score)
    hopeless = [node for _, node in walk(on.trace.root) if "no capture wins enough" in node.note]
    assert hopeless
    assert all(node.score.bound is not Bound.EXACT for node in hopeless)


def test_checks_in_quiescence_see_a_quiet_mate_beyond_the_depth_limit():
    # Rxa7 leaves the back rank to Re1 mate.
    position = new_game("chess", "4r1k1/p4ppp/8/8/8/8/5PPP/R5K1 w - - 0 1")
    off, on = untuned_and_tuned(position, {"quiescence_checks": True}, ["quiescence"], depth=1)
    assert off.move == "a1a7" != on.move
    assert "quiescence: captures and checks" in notes(on)


def test_the_reduction_of_a_sacrifice_can_be_limited():
    def depths(**tuning):
        position = new_game("chess", KIWIPETE)
        with tuned(position, **tuning):
            result = search(position, techniques=beside, depth=6, trace=True)
        sacrifice = position._code("f3f6")
        return {c.depth for c in result.trace.root_visit.children if c.move == sacrifice}

    beside = ["ordering", "quiescence", "reductions", "futility"]
    assert min(depths()) < 4
    assert min(depths(max_capture_reduction=1)) == 4


def test_early_repetition_sees_a_perpetual_check_sooner():
    # Far behind, White draws by Qe8+ Kh7, Qh5+ Kg8.
    position = new_game("chess", "6k1/6p1/8/7Q/8/8/qr4PP/r2B3K w - - 0 1")
    off, on = off_and_on(position, "repetition", ["ordering", "quiescence"], depth=5)
    assert off.score < -300
    assert (on.move, on.score) == ("h5e8", 0)
    assert "repetition: it stood earlier in this line" in notes(on)


def test_a_position_that_is_new_to_the_table_loses_a_ply():
    position = new_game("tree", f"[1, {chain(0, 4, 9)}]")
    off, on = off_and_on(position, "internal_reduction", depth=5)
    assert (off.move, on.move) == ("1", "0")
    assert "new to the transposition table: reduced to depth 3" in notes(on)


KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def test_a_table_in_quiescence_spares_exchanges_that_were_met_in_another_order():
    beside = ["ordering", "table", "quiescence"]
    off, on = off_and_on(new_game("chess", KIWIPETE), "quiet_table", beside, depth=2)
    assert (on.move, on.score) == (off.move, off.score)
    assert on.nodes < off.nodes
    assert "table hit, depth 0" in notes(on)


def corrections(result):
    """What each evaluated leaf of a search had added to its evaluation."""
    for visit, position in visits_with_positions(result):
        if visit.ending in (Ending.ESTIMATE, Ending.STOOD_PAT):
            yield visit.evaluation - evaluate(position, evaluation="handwritten").score


def test_correction_moves_evaluations_both_ways_and_only_when_on():
    position = new_game("chess", KIWIPETE)
    off, on = off_and_on(position, "correction", ["ordering", "quiescence"], depth=3)
    off = search(position, off.settings, trace=True)
    assert set(corrections(off)) == {0}
    assert -200 < min(corrections(on)) < 0 < max(corrections(on)) < 200


def test_correction_fades_a_lead_as_the_fifty_moves_run_out():
    position = new_game("chess", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1")
    fresh = search(position, depth=1, techniques=["correction"]).score
    stale = new_game("chess", "4k3/8/8/8/8/8/8/R3K3 w - - 80 60")
    assert search(stale, depth=1, techniques=["correction"]).score == pytest.approx(
        0.6 * fresh, rel=0.01
    )


def test_a_side_that_is_not_improving_is_reduced_more():
    def late_move_at_ply_two(estimate):
        node = f"={estimate}[9,0,{chain(0, 5, 0)}]"
        tree = new_game("tree", f"=5[=5[{node}]]")
        _, on = untuned_and_tuned(tree, {"uses_improving": True}, ["reductions"], depth=7)
        return notes(on)

    assert "reduced" not in late_move_at_ply_two(6)
    assert "not improving" not in late_move_at_ply_two(6)
    assert "reduced to depth 3" in late_move_at_ply_two(4)
    assert "not improving on two plies ago" in late_move_at_ply_two(4)


def test_a_move_that_raised_the_evaluation_elsewhere_is_tried_first():
    def first_reply_to_the_second_move(bonus):
        replies = f"=0[{chain(0, 2, 0)}, {chain(-90, 2, 0)}]"
        tree = new_game("tree", f"=0[{replies}, {replies}]")
        techniques = ["ordering", "reductions"]
        with tuned(tree, uses_improving=True, evaluation_bonus=bonus):
            result = search(tree, techniques=techniques, depth=3, strict=True, trace=True)
        return next(path[1] for path in result.trace.visited if path[:1] == ("1",) and path[1:])

    assert first_reply_to_the_second_move(0) == "0"
    assert first_reply_to_the_second_move(150) == "1"


def test_secondary_search_chooses_again_when_the_line_collapses():
    position = new_game("tree", f"[{chain(5, 2, -9)}, {chain(4, 2, -7)}, {chain(3, 2, 3)}, 2]")
    off, on = off_and_on(position, "secondary", depth=1)
    assert (off.move, off.score, on.move, on.score) == ("0", 5, "2", 3)
    assert notes(on).count("its line collapsed") == 2
    assert [(c.move, c.score.value) for c in on.trace.snapshot().candidates][-1] == ("0", -9)


def test_secondary_search_keeps_a_collapsed_move_if_the_others_are_worse():
    _, on = off_and_on(new_game("tree", f"[{chain(5, 2, 1)}, 0]"), "secondary", depth=1)
    assert (on.move, on.score, on.pv) == ("0", 1, ["0", "0", "0"])


@pytest.mark.parametrize(("sibling", "move"), [(9, "1"), (0.25, "0")])
def test_only_a_move_far_better_than_its_siblings_is_extended(sibling, move):
    # After move 0, MIN's second reply looks like 0 within the horizon, and is worth −8 beyond it.
    position = new_game("tree", f"[=0[{sibling}, =0[{chain(0, 1, -8)}, -9]], -2]")
    off, on = off_and_on(position, "singular", depth=3)
    assert (off.move, on.move) == ("0", move)
    assert ("singular move: extended" in notes(on)) == (move == "1")


def test_a_check_is_extended():
    # Rd8+ Rxd8, Rxd8 is mate at ply 3.
    position = new_game("chess", "2r3k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 1")
    with tuned(position):
        off, on = off_and_on(position, "singular", depth=2)
    assert (off.wins_in, on.wins_in) == (None, 3)
    assert "check: extended" in notes(on)


def test_chess_extends_a_check_only_near_the_limit_or_if_it_has_one_answer():
    def note_on_the_check(fen, depth):
        _, on = off_and_on(new_game("chess", fen), "singular", depth=depth)
        return next(node.note for node in on.trace.root.children if node.move == "a1a8")

    # Ra8+ has three answers, until pawns shut the king in and a rook can only block.
    assert "check: extended" in note_on_the_check("6k1/8/8/8/8/8/8/R3K3 w - - 0 1", 3)
    assert "extended" not in note_on_the_check("6k1/8/8/8/8/8/8/R3K3 w - - 0 1", 4)
    shut_in = note_on_the_check("6k1/3r1ppp/8/8/8/8/8/R3K3 w - - 0 1", 4)
    assert "singular: the only move" in shut_in
    assert "check: extended" not in shut_in
    position = new_game("chess", "6k1/3r1ppp/8/8/8/8/8/R3K3 w - - 0 1")
    assert off_and_on(position, "singular", depth=2)[1].wins_in == 3


def singular_gains(techniques):
    """For each move that outdid its siblings: its node's depth, and the plies that it gained."""
    position = new_game("chess", KIWIPETE)
    result = search(position, techniques=techniques, depth=9, trace=400_000)
    visits = [result.trace.root_visit]
    for visit in visits:
        visits += visit.children
        for child in visit.children:
            if child.treatment == Treatment.SINGULAR_EXTENSION and math.isfinite(visit.detail):
                yield visit.depth, child.depth + 1 - visit.depth


def test_chess_extends_far_from_the_limit_and_by_up_to_two_plies():
    beside = ["deepening", "ordering", "deep_table", "pvs", "quiescence", "singular"]
    beside += ["null_move", "reductions", "futility"]
    with tuned(new_game("chess"), min_reduced_depth=0, reduces_checks=True, pv_futility_margin=1):
        depths, gains = zip(*singular_gains(beside), strict=True)
    assert min(depths) < 6
    assert set(gains) == {1}
    depths, gains = zip(*singular_gains(beside), strict=True)
    assert (min(depths), set(gains)) == (6, {1, 2})


def test_the_beam_drops_a_sacrifice_that_the_evaluation_ranks_low():
    position = new_game("tree", "[=3[3], =-5[9], =2[2]]")
    off = search(position, depth=2)
    on = search(position, depth=2, techniques=["beam"], beam_width=2, trace=True)
    assert (off.move, on.move, on.trace.root.skipped) == ("1", "0", ("1",))


def test_a_late_move_is_reduced_and_so_misjudged():
    off, on = off_and_on(new_game("tree", f"[1,0,0,0,0,0,{chain(0, 4, 9)}]"), "reductions", depth=5)
    assert (off.move, on.move) == ("6", "0")
    assert "late move: reduced to depth 3" in notes(on)


def test_a_reduced_move_that_looks_good_is_searched_again_in_full():
    _, on = off_and_on(new_game("tree", f"[1,0,0,0,0,0,{chain(5, 4, -9)}]"), "reductions", depth=5)
    assert (on.move, on.score) == ("0", 1)
    assert "searched again, to depth 4" in notes(on)


def test_futility_trusts_an_evaluation_far_outside_the_window():
    off, on = off_and_on(new_game("tree", "[5, =0[9]]"), "futility", depth=2)
    assert (off.move, on.move) == ("1", "0")
    assert "futility: at depth 1, 0 is far ≤ α = 5" in notes(on)


def test_a_late_move_can_lose_all_its_depth():
    tree = new_game("tree", "[5, =9[=9[0, 0, =0[9]]]]")
    off, on = untuned_and_tuned(tree, {"min_reduced_depth": 0}, ["reductions", "pvs"], depth=4)
    assert (off.move, on.move) == ("1", "0")
    assert "late move: reduced to depth 0" in notes(on)


@pytest.mark.parametrize(
    ("tuning", "at_the_root", "below_it"),
    [({}, 3, 3), ({"max_root_reduction": 1}, 1, 3), ({"max_reduction_share": 0.2}, 2, 2)],
)
def test_a_reduction_can_be_limited_at_the_root_or_to_a_share_of_the_depth(
    tuning, at_the_root, below_it
):
    def most_taken(visit):
        return max(visit.depth - 1 - child.depth for child in visit.children)

    leaves = ",".join("0" * 60)
    tree = new_game("tree", f"[=0[{leaves}], {leaves}]")
    with tuned(tree, **tuning):
        result = search(tree, techniques=["reductions"], depth=10, trace=True)
    root = result.trace.root_visit
    assert (most_taken(root), most_taken(root.children[0])) == (at_the_root, below_it)


PRUNED = {"techniques": ["ordering", "pvs", "quiescence", "futility"], "depth": 4, "trace": 200_000}


def test_chess_skips_quiet_moves_and_losing_captures_but_never_a_check():
    result = search(new_game("chess", KIWIPETE), **PRUNED)
    kinds = set()
    for visit, position in visits_with_positions(result):
        if visit.ending is Ending.SEARCHED and visit.depth > 0:
            board = chess.Board(position.text())
            for code in visit.skipped(position):
                move = chess.Move.from_uci(position._move_text(code))
                assert not board.gives_check(move)
                is_noisy = board.is_capture(move) or move.promotion is not None
                assert visit.acted & (Acted.LOSING_CAPTURES if is_noisy else Acted.FUTILITY)
                kinds.add(is_noisy)
    assert kinds == {True, False}
    assert "futility: captures that lose too much were skipped" in notes(result)


@pytest.mark.parametrize("scales", [True, False])
def test_reverse_futility_asks_a_wider_margin_of_a_side_whose_king_is_attacked(scales):
    position = new_game(
        "chess", "r1b2rk1/pp1n1ppp/2n1p3/q2pP1NQ/1b1P4/2NB4/PP3PPP/R1B2RK1 b - - 0 1"
    )
    with tuned(position, scales_margins=scales):
        result = search(position, **PRUNED)
    are_wide = []
    for visit, reached in visits_with_positions(result):
        if visit.ending is Ending.FUTILE:
            board = chess.Board(reached.text())
            ring = board.attacks(board.king(board.turn))
            attacks = [board.attackers(not board.turn, square) for square in ring]
            danger = 0.3 * sum(len(each & ~board.kings & ~board.pawns) for each in attacks)
            are_wide.append(visit.detail - visit.beta >= 80 * visit.depth * (1 + danger))
    assert are_wide
    assert all(are_wide) == scales


def test_reverse_futility_can_be_kept_nearer_to_the_depth_limit():
    tree = new_game("tree", f"[9, {chain(0, 5, 20)}]")
    off, on = untuned_and_tuned(tree, {"max_reverse_futility_depth": 4}, ["futility"], depth=6)
    assert "futility: at depth 5" in notes(off)
    assert "futility: at depth 5" not in notes(on)
    assert "futility: at depth 3" in notes(on)


def test_a_check_can_be_reduced():
    # Rd8+ Rxd8, Rxd8 is mate at ply 3.
    position = new_game("chess", "2r3k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 1")
    tuning = {"min_reduced_depth": 0, "reduces_checks": True}
    off, on = untuned_and_tuned(position, tuning, ["reductions"], depth=3)
    assert (off.wins_in, on.wins_in) == (3, None)


@pytest.mark.parametrize(("estimate", "move"), [(-1, "0"), (-9, "1")])
def test_moves_can_be_skipped_at_a_pv_node_with_a_wider_margin(estimate, move):
    # At ply 2, MAX is sure of 1 and stands 2 or 10 below it. The usual margin is 1.6.
    tree = new_game("tree", f"[=9[={estimate}[1, 5]], 3]")
    off, on = untuned_and_tuned(tree, {"pv_futility_margin": 1}, ["futility", "pvs"], depth=3)
    assert (off.move, on.move) == ("0", move)


def test_null_move_misses_a_zugzwang():
    # After Ra6 every move of Black's allows mate, but a pass would not.
    position = new_game("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")
    off, on = off_and_on(position, "null_move", depth=3)
    assert (off.move, off.wins_in, on.wins_in) == ("a1a6", 3, None)
    (sacrifice,) = (node for node in on.trace.root.children if node.move == "a1a6")
    assert (sacrifice.ending, sacrifice.children[0].move) == (Ending.NULL_CUT, "null")


def test_a_deeper_entry_lets_a_search_see_past_its_depth():
    # Fine's ending: only Kb1 wins a pawn, some 26 plies on, and kings reach a square by many paths.
    position = new_game("chess", "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1")
    off, on = off_and_on(position, "deep_table", ["deepening", "ordering", "table"], nodes=300_000)
    assert on.move == "a1b1"
    assert on.score > off.score + 50


@pytest.mark.parametrize("table", [[], ["table"], ["deep_table"]])
@pytest.mark.parametrize("depth", [5, 6, 7, 8])
def test_a_mate_keeps_its_distance_at_every_depth(table, depth):
    position = new_game("chess", "1k6/8/8/2K5/8/8/8/7R w - - 0 1")
    assert search(position, techniques=["ordering", *table], depth=depth).wins_in == 5


def test_a_selective_search_of_a_tree_needs_every_estimate():
    with pytest.raises(InvalidInput, match="has no estimate"):
        search(new_game("tree", "[[1,2],[3,4]]"), depth=2, techniques=["beam"])


@pytest.mark.parametrize(
    ("name", "settings", "reason"),
    [
        ("tictactoe", {"techniques": ["quiescence"]}, "it needs captures"),
        ("othello", {"techniques": ["null_move"]}, "null_move does not apply to othello"),
        ("chess", {"techniques": ["pvs"], "algorithm": "minimax"}, "only to alphabeta"),
        ("chess", {"opponent_error": 0.1}, "opponent_error is for expectimax"),
        ("chess", {"beam_width": 3, "techniques": []}, "without the technique beam"),
    ],
)
def test_a_switch_that_does_not_apply_is_refused_with_the_reason(name, settings, reason):
    with pytest.raises(InvalidInput, match=reason):
        search(new_game(name), depth=1, **settings)


def applicable(name):
    game = GAMES[name]
    return [t for t in TECHNIQUES if t != "book" and not why_not(game, game.algorithms[0], t)]


@pytest.mark.parametrize("name", BOARD_GAMES)
def test_each_technique_alone_and_all_together_trace_without_changing_the_search(name):
    sets = [[technique] for technique in applicable(name)] + [applicable(name)]
    for position, techniques in zip(random_positions(name, len(sets)), sets, strict=True):
        plain = search(position, techniques=techniques, nodes=6000)
        traced = search(position, techniques=techniques, nodes=6000, trace=1500)
        assert (traced.pv, traced.score, traced.nodes) == (plain.pv, plain.score, plain.nodes)
        best = traced.trace.snapshot().candidates[0]
        assert (best.move, best.best) == (plain.move, True)
        assert len(traced.trace.visited) == len(list(walk(traced.trace.root)))
        for move in plain.pv:
            position = position.play(move)


@pytest.mark.parametrize("name", BOARD_GAMES)
def test_stopped_at_any_count_it_answers_as_its_last_completed_iteration_did(name):
    position, techniques = random_positions(name, 2)[1], applicable(name)
    iterations = search(position, techniques=techniques, nodes=3000, trace=16).trace.completed
    for nodes in [*range(1, 200), *range(200, 3000, 37)]:
        result = search(position, techniques=techniques, nodes=nodes)
        done = [p for p in iterations if p.nodes <= max(nodes, iterations[0].nodes)][-1]
        assert (result.score, result.depth) == (done.score, done.depth)
        assert result.move in position.legal_moves()


def test_secondary_search_on_a_board_of_queens_cannot_prolong_the_iteration_that_no_limit_ends():
    fen = "qB1k4/1qnqn2b/1n1P1n1b/2rnr2Q/1NQ1QN1Q/3Q3B/2RQR3/Q2K2Q1 w - - 0 1"
    techniques = ["quiescence", "secondary", "singular"]
    result = search(new_game("chess", fen), techniques=techniques, nodes=100)
    assert result.depth == 1
    assert result.nodes < 1_500_000
