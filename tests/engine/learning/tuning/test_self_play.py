import pytest

from engine import InvalidInput
from engine.catalogue import GAMES
from engine.learning.tuning.self_play import SelfPlay

RUN = SelfPlay(GAMES["connect4"], nodes=200, seed=3)


def test_a_run_cut_off_in_mid_line_resumes_to_the_same_file(tmp_path):
    whole, cut = tmp_path / "whole", tmp_path / "cut"
    games = list(RUN.games(6, whole))
    cut.write_bytes(whole.read_bytes()[: whole.stat().st_size // 2])
    assert list(RUN.games(6, cut)) == games
    assert cut.read_bytes() == whole.read_bytes()
    assert len({game.start for game in games}) == 6


def test_games_in_the_checkpoint_are_not_played_again(tmp_path, monkeypatch):
    games = list(RUN.games(4, tmp_path / "run"))
    monkeypatch.delattr(SelfPlay, "play")
    assert list(RUN.games(3, tmp_path / "run")) == games[:3]


@pytest.mark.parametrize(
    "content", [b"notes", b"notes\nmore", b'{"game": "connect4", "nodes": 200, "seed": 4}\n']
)
def test_another_file_is_refused_as_a_checkpoint_and_left_whole(tmp_path, content):
    (tmp_path / "other").write_bytes(content)
    with pytest.raises(InvalidInput, match="is not a checkpoint of the run"):
        list(RUN.games(1, tmp_path / "other"))
    assert (tmp_path / "other").read_bytes() == content


def test_scores_and_outcome_are_the_first_players():
    decided = [game for game in map(RUN.play, range(8)) if game.outcome]
    assert {game.outcome for game in decided} == {1, -1}
    assert all(game.scores[-1] * game.outcome > 10**8 for game in decided)
