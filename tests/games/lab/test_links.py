"""Links and attempts as the first release wrote them, with what it showed for each."""

import pytest

from games.models import Attempt, User

SEARCHES = [
    (
        "game=tree&start=min+A%5BB%5B3,5%5D,%5B%5B7,2%5D,9%5D,4%5D&algorithm=alphabeta"
        "&fail_hard=true&strict=true",
        "2",
        10,
    ),
    (
        "game=tree&start=%5B1,500%5D&algorithm=minimax",
        "1",
        3,
    ),
    (
        "game=tree&start=%5B%22a,+b%22%7B0.25:%5B1,2%5D,0.75:4%7D,3%5D&algorithm=expectiminimax"
        "&techniques=star",
        "0",
        7,
    ),
    (
        "game=tictactoe&start=X...O....&algorithm=expectimax&depth=2&opponent_error=0.5",
        "a1",
        50,
    ),
    (
        "game=connect4&start=4453&moves=1,2&algorithm=alphabeta&depth=4&techniques=ordering"
        "&techniques=table&seed=3",
        "3",
        290,
    ),
    (
        "game=othello&start=---------------------------OX------XO---------------------------+X"
        "&moves=f5,d6&algorithm=alphabeta&depth=2&evaluation=handwritten",
        "c5",
        21,
    ),
    (
        "game=checkers&start=B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"
        "&moves=11-15,23-19&algorithm=minimax&depth=2&weights=%7B%22man_advantage%22:+50%7D",
        "10-14",
        39,
    ),
    (
        "game=chess&start=rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR+w+KQkq+-+0+1"
        "&moves=e2e4,e7e5&algorithm=alphabeta&depth=2",
        "g1f3",
        234,
    ),
    (
        "game=backgammon&start=4HPwATDgc/ABMA&moves=31&algorithm=expectiminimax&depth=1",
        "8/5 6/5",
        17,
    ),
]


@pytest.mark.parametrize(("query", "move", "nodes"), SEARCHES)
def test_a_released_link_opens_the_same_search(get, query, move, nodes):
    outline = get(f"/lab/explore/?{query}&step=2").context["outline"]
    assert outline.url == f"/lab/explore/?{query}"
    assert (outline.snapshot.candidates[0].move, outline.trace.completed[-1].nodes) == (move, nodes)


@pytest.mark.parametrize(
    ("query", "tree"),
    [
        ("kind=minimax&size=small&seed=7", "A[B[D[9,1],E[3,9]],C[F[9,13],G[12,2]]]"),
        ("kind=alphabeta&size=small&seed=7", "A[B[D[-5,5],E[9,12]],C[F[0,-4],G[14,0]]]"),
        (
            "kind=expectiminimax&size=small&seed=7",
            "A[B{0.5:-3,1/3:8,1/6:-1},C{1/3:9,1/3:-2,1/3:14}]",
        ),
        (
            "game=tictactoe&start=X...O....&kind=alphabeta&size=small",
            "Root[a1[c1=-1,c3=-1,b1=0],b1[a1=-1,c1=-1,c3=-1],c1[a1=-1,c3=-1,b1=0]]",
        ),
    ],
)
def test_a_released_link_sets_the_same_exercise(get, query, tree):
    chosen = get(f"/lab/practice/exercise/?{query}").context["chosen"]
    assert (chosen.url, chosen.exercise.tree.text()) == (f"/lab/practice/exercise/?{query}", tree)


def test_a_released_attempt_keeps_its_answers_though_its_nodes_are_named_anew(client, db):
    url = "/lab/practice/exercise/?game=tree&start=%5B%5B3,5%5D,%5B2.5,9%5D%5D&kind=minimax"
    answers = {"value-r": "3", "value-r-0": "3", "value-r-1": "2 1/2"}
    user = User.objects.create_user("ada")
    Attempt.objects.create(owner=user, url=url, title="Minimax", kind="minimax", answers=answers)
    client.force_login(user)
    assert 'value="2 1/2"' in client.get(url).text
    client.post(url, answers)
    assert Attempt.objects.get().solved
