from engine.learning.tuning import self_play
from engine.learning.tuning.self_play import Plan, ScoredGame, SelfPlay, scored_game

PLAN = Plan("connect4", nodes=200, seed=3)


def played(games, checkpoint):
    run = SelfPlay(PLAN, games)
    list(run.run(checkpoint))
    return run.scored


def test_a_checkpoint_cut_off_in_mid_line_resumes_to_the_same_file(tmp_path):
    whole, cut = tmp_path / "whole", tmp_path / "cut"
    games = played(6, whole)
    cut.write_bytes(whole.read_bytes()[: whole.stat().st_size // 2])
    assert played(6, cut) == games
    assert cut.read_bytes() == whole.read_bytes()
    assert len({game.start for game in games}) == 6


def test_games_in_the_checkpoint_are_neither_played_again_nor_lost(tmp_path, monkeypatch):
    games = played(4, tmp_path / "run")
    monkeypatch.delattr(self_play, "scored_game")
    assert played(3, tmp_path / "run") == games[:3]
    assert played(4, tmp_path / "run") == games


def test_a_checkpoint_is_a_line_for_the_plan_and_one_for_each_game(tmp_path):
    (tmp_path / "run").write_text(
        '{"game": "connect4", "nodes": 200, "seed": 3}\n'
        '{"start": "44", "moves": ["1"], "scores": [2.5], "outcome": -1}\n'
    )
    assert played(1, tmp_path / "run") == [ScoredGame("44", ["1"], [2.5], -1)]


def test_scores_and_outcome_are_the_first_players():
    decided = [game for number in range(8) if (game := scored_game(PLAN, number)).outcome]
    assert {game.outcome for game in decided} == {1, -1}
    assert all(game.scores[-1] * game.outcome > 10**8 for game in decided)
