import pytest
from django.template.loader import render_to_string

from games.boards.layout import lay_out
from games.templatetags.remembering import Remembered
from tests.engine.reference import random_game
from tests.random_games import KINDS


def drawings(kind):
    positions = random_game(kind, 3)[:60]
    for ply in range(1, len(positions) + 1):
        board = lay_out(positions[:ply], playable=ply % 3 > 0, flipped=ply % 5 == 0)
        for picture in (False, True):
            yield render_to_string(board.template, {"board": board, "picture": picture})


@pytest.mark.parametrize("kind", KINDS)
def test_a_board_of_remembered_parts_is_the_same_as_one_drawn_afresh(kind, monkeypatch):
    remembered = list(drawings(kind))
    monkeypatch.setattr(Remembered, "render", lambda node, context: node.nodelist.render(context))
    assert remembered == list(drawings(kind))
