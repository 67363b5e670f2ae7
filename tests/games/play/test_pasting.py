import pytest

from tests.games.long_games import long_record


@pytest.mark.parametrize(
    ("kind", "pasted", "moves"),
    [
        ("chess", "1. e4 e5\r\n2. Nf3 Nc6\r\n", ["e2e4", "e7e5", "g1f3", "b8c6"]),
        ("chess", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\r\n1. e4 Kd7", ["e2e4", "e8d7"]),
        ("chess", " ".join(long_record().moves[:300]), list(long_record().moves[:300])),
        ("othello", "f5d6", ["f5", "d6"]),
    ],
    ids=["moves", "a position and moves", "many moves", "othello"],
)
def test_pasted_moves_are_inherited_by_the_game_and_its_rematch(
    signed_in, user, delivered, kind, pasted, moves
):
    signed_in.post(f"/play/{kind}/", {"side": "0", "level": "1", "position": pasted})
    signed_in.post(f"{user.games.get().get_absolute_url()}rematch/")
    games = [(game.moves, game.inherited, game.exclusion) for game in user.games.all()]
    assert games == [(moves, len(moves), "position")] * 2
