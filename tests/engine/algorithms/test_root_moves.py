import pytest

from engine import IllegalMove, InvalidInput, Limit, Memory, Settings, Stop, new_game, search


@pytest.mark.parametrize(
    "settings",
    [
        Settings("minimax"),
        Settings("alphabeta", techniques=["table", "pvs", "ordering", "deepening"]),
        Settings("expectimax"),
    ],
)
def test_only_the_given_root_moves_are_searched(settings):
    result = search(
        new_game("tree", "[[3,12],[2,4],[14,1]]"), settings, moves=["2", "1"], trace=True
    )
    assert [child.move for child in result.trace.root.children] in (["1", "2"], ["2", "1"])
    if settings.algorithm != "expectimax":
        assert (result.move, result.score) == ("1", 2)


@pytest.mark.parametrize("settings", [Settings(nodes=3000), Settings("mcts", nodes=3000)])
@pytest.mark.parametrize("game", ["tictactoe", "connect4", "checkers", "othello", "chess"])
def test_no_book_or_solver_chooses_another_move(game, settings):
    position = new_game(game)
    for move in position.legal_moves()[:3]:
        assert search(position, settings, moves=[move]).move == move


def test_a_poor_move_gets_its_own_score_and_not_the_endgame_tables():
    position = new_game("chess", "8/8/8/8/8/2k5/8/K6R w - - 0 1")
    assert search(position, depth=4).wins_in > 0
    assert search(new_game("chess", "8/8/8/8/8/2k5/8/K2R4 w"), depth=4, moves=["Rd3+"]).score == 0


def test_a_memory_does_not_take_one_moves_score_for_the_positions():
    before = new_game("tictactoe", "XX./.O./...")
    settings, memory = Settings("alphabeta", techniques=["table", "deep_table"]), Memory()
    blunder = before.play("a1")
    search(blunder, settings, moves=["c1"], memory=memory)
    assert search(before, settings, memory=memory).score == search(before, settings).score


def test_moves_are_stored_and_replayed():
    result = search(new_game("chess"), seconds=0.02, moves=["a3", "h2h4"])
    replay = Settings.from_json(result.replay.as_json())
    assert set(replay.moves) == {"a2a3", "h2h4"}
    assert search(new_game("chess"), replay).pv == result.pv


def test_bad_moves_are_refused():
    with pytest.raises(IllegalMove):
        search(new_game("chess"), depth=1, moves=["e5"])
    for moves in ([], "e4", 4):
        with pytest.raises(InvalidInput, match="a list of one move or more"):
            search(new_game("chess"), depth=1, moves=moves)
    with pytest.raises(InvalidInput, match="chance node"):
        search(new_game("backgammon"), depth=1, moves=["31"])


def test_a_search_that_is_stopped_at_once_answers_with_one_of_the_moves():
    stop = Stop()
    stop.set()
    assert search(new_game("chess"), techniques=[], depth=9, moves=["h3"], stop=stop).move == "h2h3"


def test_one_given_move_is_not_taken_for_a_forced_one():
    result = search(new_game("chess"), seconds=600, nodes=200_000, moves=["e4"])
    assert result.limit is Limit.NODES
