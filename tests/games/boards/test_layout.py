import random
import re
from xml.etree import ElementTree

import pytest
from django.template.loader import render_to_string

from engine import new_game, search
from engine.catalogue import GAMES
from games.boards.layout import lay_out
from games.boards.marks import Point, score_marks
from games.templatetags.boards import board_picture

PLAYABLE = [name for name, game in GAMES.items() if game.playable]


def test_the_last_disc_and_the_winning_line_are_marked():
    before = new_game("connect4", "112233")
    board = lay_out([before, before.play("4")])
    assert [(each.name, each.x, each.y) for each in board.squares if each.last] == [
        ("d1", 350, 550)
    ]
    assert [square.name for square in board.winning] == ["a1", "b1", "c1", "d1"]


@pytest.mark.parametrize("own_template", [True, False])
@pytest.mark.parametrize("kind", PLAYABLE)
def test_a_board_offers_exactly_the_legal_moves_throughout_a_game(kind, own_template):
    """The plain grid does too: it is all that a new placement game needs."""
    positions, chance = [new_game(kind)], random.Random(1)
    while True:
        board, legal = lay_out(positions, playable=True), positions[-1].legal_moves()
        svg = render_to_string(
            board.template if own_template else "boards/grid.html", {"board": board}
        )
        offered = [each.get("data-move") for each in ElementTree.fromstring(svg).iter()]
        assert sorted(filter(None, offered)) == sorted(legal)
        if not legal:
            break
        positions.append(positions[-1].play(chance.choice(legal)))


@pytest.mark.parametrize("kind", PLAYABLE)
def test_many_pictures_can_share_a_page(kind):
    assert not re.search(r"\bid=|data-target", board_picture(new_game(kind)))


def test_a_candidates_score_is_drawn_where_its_piece_would_land():
    position = new_game("connect4", "121212")
    candidates = search(position, depth=1, trace=True).trace.snapshot().candidates
    best = [mark for mark in score_marks(position, candidates) if mark.best]
    assert [(mark.at, mark.text) for mark in best] == [(Point(50, 250), "★W1")]
