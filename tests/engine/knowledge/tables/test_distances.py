import random

import chess
import pytest

from engine import InvalidInput, Limit, new_game, search
from engine.knowledge import files
from engine.trace.snapshot import Origin

LONGEST_QUEEN = "8/8/8/5k2/8/8/1Q6/K7 w - - 0 1"
LONGEST_ROOK = "8/8/8/8/8/2k5/1R6/K7 w - - {clock} 80"
LONGEST_PAWN = "8/8/8/1k6/8/8/K5P1/8 w - - 0 1"


def chess_ending(chance):
    board = chess.Board(None)
    letters = "Kk" + chance.choice("PPRQpprq")
    for square, letter in zip(chance.sample(range(64), 3), letters, strict=True):
        board.set_piece_at(square, chess.Piece.from_symbol(letter))
    board.turn = chance.random() < 0.5
    return board.fen()


def checkers_ending(chance):
    squares = chance.sample(range(1, 33), chance.choice((2, 3, 4, 4, 4)))
    pieces = [chance.choice(("", "K")) + str(square) for square in squares]
    split = chance.randrange(1, len(pieces))
    return f"{chance.choice('BW')}:W{','.join(pieces[:split])}:B{','.join(pieces[split:])}"


def endings(game, count):
    chance = random.Random(0)
    while count:
        try:
            position = new_game(
                game, (chess_ending if game == "chess" else checkers_ending)(chance)
            )
        except InvalidInput:
            continue
        if position.outcome() is None:
            count -= 1
            yield position


def looked_up(position, **changes):
    return search(position, algorithm="alphabeta", techniques=["endgames"], depth=1, **changes)


def plain(position, depth):
    return search(position, algorithm="alphabeta", techniques=["ordering"], depth=depth)


def play_out(position):
    """The engine plays both sides, so the defence is the longest. Returns the moves and the end."""
    moves = []
    while position.outcome() is None:
        moves.append(search(position, nodes=5_000).move)
        position = position.play(moves[-1])
    return moves, position


def stored_wins_in(position):
    """What the table says of each position one move on, with no search below it."""
    children = looked_up(position, trace=True).trace.root.children
    return {child.move: child.score.wins_in for child in children}


@pytest.mark.parametrize("game", ["chess", "checkers"])
def test_each_stored_value_follows_from_those_of_its_children(game):
    checked = 0
    for parent in endings(game, 150):
        for move, stored in stored_wins_in(parent).items():
            if parent.play(move).outcome() is None:
                below = looked_up(parent.play(move)).wins_in
                assert stored == (below and -below - (1 if below > 0 else -1)), (parent, move)
                checked += 1
    assert checked > 400


@pytest.mark.parametrize(("game", "depth"), [("chess", 5), ("checkers", 9)])
def test_the_tables_have_exactly_the_short_wins_that_plain_search_finds(game, depth):
    short = 0
    for position in endings(game, 250):
        promised = looked_up(position).wins_in
        expected = promised if promised and abs(promised) <= depth else None
        assert plain(position, depth).wins_in == expected, position
        short += expected is not None
    assert short >= 3


def test_the_longest_wins_and_the_number_of_won_pawn_endings_are_the_published_ones():
    block = 1 << 17
    content = files.read("chess-endgames")
    pawn, pawn_waits, rook, _, queen, _ = (content[n * block : (n + 1) * block] for n in range(6))
    assert [(max(plies) + 1) // 2 for plies in (queen, rook, pawn)] == [10, 16, 28]
    # Each entry stands for its mirror image too.
    assert [2 * (block - plies.count(0)) for plies in (pawn, pawn_waits)] == [124_960, 97_604]


def test_the_longest_win_with_four_checkers_is_the_published_109_plies():
    content = files.read("checkers-endgames")
    assert max(content[: len(content) // 2]) == 109


@pytest.mark.parametrize(
    ("fen", "is_won"),
    [
        ("8/4k3/8/4K3/4P3/8/8/8 w", False),  # Black has the opposition.
        ("8/4k3/8/4K3/4P3/8/8/8 b", True),
        ("4k3/8/4K3/4P3/8/8/8/8 w", True),  # A king on the sixth rank wins without it.
        ("k7/8/K7/P7/8/8/8/8 w", False),  # But not with a rook's pawn.
        ("8/8/8/6k1/1P6/8/8/7K b", False),  # The king steps into the pawn's square.
        ("8/8/8/6k1/1P6/8/8/7K w", True),
    ],
)
def test_textbook_pawn_endings_have_their_known_results_for_either_colour(fen, is_won):
    board = chess.Board(f"{fen} - - 0 1")
    for each in (board, board.mirror()):
        result = looked_up(new_game("chess", each.fen()))
        assert result.origin is Origin.TABLES
        assert (result.wins_in is not None) if is_won else (result.score == 0)


def test_a_pawn_becomes_a_rook_where_a_queen_would_stalemate():
    result = search(new_game("chess", "8/k1P5/2K5/8/8/8/8/8 w - - 0 1"), nodes=5_000)
    assert (result.move, result.wins_in) == ("c7c8r", 3)


def test_a_position_that_may_still_castle_is_searched_and_not_looked_up():
    with_rights = new_game("chess", "8/8/8/4k3/8/8/8/4K2R b K - 0 1")
    without = new_game("chess", "8/8/8/4k3/8/8/8/4K2R b - - 0 1")
    assert looked_up(without).wins_in
    assert looked_up(with_rights).wins_in is None


@pytest.mark.parametrize(
    ("fen", "plies"), [(LONGEST_QUEEN, 19), (LONGEST_ROOK.format(clock=0), 31), (LONGEST_PAWN, 55)]
)
def test_the_engine_converts_the_longest_wins_in_the_published_number_of_plies(fen, plies):
    moves, end = play_out(new_game("chess", fen))
    assert (len(moves), end.ending()) == (plies, "checkmate")


@pytest.mark.parametrize("game", ["chess", "checkers"])
def test_the_engine_wins_in_exactly_the_plies_that_it_promised(game):
    won = [(each, plies) for each in endings(game, 40) if (plies := looked_up(each).wins_in)]
    assert len(won) > 15
    for position, plies in won:
        moves, end = play_out(position)
        assert len(moves) == abs(plies), position
        assert end.utility_for(position.turn) == (1 if plies > 0 else -1), position


def test_a_win_longer_than_the_counter_stands_if_the_winner_can_restart_it():
    position = new_game("checkers", "B:W19,20:B10,12")
    moves, end = play_out(position)
    assert (looked_up(position).wins_in, end.outcome()) == (-len(moves), -1)
    assert len(moves) > 80


def test_a_mate_is_claimed_only_if_it_comes_within_the_fifty_moves():
    in_time, too_late = (new_game("chess", LONGEST_ROOK.format(clock=n)) for n in (69, 70))
    assert looked_up(in_time).wins_in == 31
    assert play_out(in_time)[1].ending() == "checkmate"
    assert looked_up(too_late).wins_in is None


@pytest.mark.parametrize(("clock", "wins_in"), [(69, 31), (70, None), (95, None)])
def test_a_root_in_the_tables_needs_no_more_search_late_in_the_fifty_moves(clock, wins_in):
    result = search(new_game("chess", LONGEST_ROOK.format(clock=clock)), nodes=10**6)
    assert (result.wins_in, result.limit, result.origin) == (wins_in, Limit.END, Origin.TABLES)


def test_a_pawns_win_is_certain_though_slower_wins_would_come_too_late():
    fen = "8/8/8/8/8/k7/7P/7K w - - {} 90"
    plies = looked_up(new_game("chess", fen.format(0))).wins_in
    result = search(new_game("chess", fen.format(100 - plies)), nodes=10**6)
    assert (result.wins_in, result.limit, result.depth) == (plies, Limit.END, 1)


def wandered(position, plies, chance):
    """After king moves that bring no capture and no position a second time."""
    seen = {position.text()}
    for _ in range(plies):
        after = [position.play(move) for move in position.legal_moves()]
        quiet = [each for each in after if "x" not in "".join(each.legal_moves())]
        fresh = [each for each in quiet if each.text() not in seen and each.outcome() is None]
        if not fresh:
            return None
        position = chance.choice(fresh)
        seen.add(position.text())
    return position


def test_a_checkers_win_is_claimed_late_in_the_forty_moves_only_if_it_comes_true():
    chance, claimed, declined = random.Random(0), 0, 0
    for plies in range(40, 78):
        position = wandered(new_game("checkers", "B:WK32:BK1,K2"), plies, chance)
        if position and (promised := looked_up(position).wins_in):
            moves, end = play_out(position)
            assert (len(moves), abs(end.outcome())) == (abs(promised), 1)
            claimed += 1
        elif position:
            declined += looked_up(new_game("checkers", position.text())).wins_in is not None
    assert claimed
    assert declined


def test_only_the_tables_convert_the_longest_pawn_ending_at_the_same_depth():
    def outcome(attack):
        position = new_game("chess", LONGEST_PAWN)
        while position.outcome() is None:
            position = position.play((looked_up if position.turn else attack)(position).move)
        return position.outcome()

    assert (outcome(looked_up), outcome(lambda position: plain(position, 1))) == (1, 0)


def test_a_search_from_outside_the_tables_finds_the_capture_that_leads_into_a_win():
    result = looked_up(new_game("chess", "4k3/8/8/8/8/8/n7/R3K3 w - - 0 1"))
    assert (result.move, result.origin) == ("a1a2", Origin.SEARCH)
    assert result.wins_in > 1


@pytest.mark.parametrize(("game", "text"), [("chess", LONGEST_PAWN), ("checkers", "B:WK32:BK1,K2")])
def test_a_table_move_says_that_it_is_one(game, text):
    result = search(new_game(game, text), nodes=100_000, trace=True)
    assert (result.origin, result.depth) == (Origin.TABLES, 1)
    chosen = [child for child in result.trace.root.children if child.move == result.move]
    assert "endgame table" in chosen[-1].note
