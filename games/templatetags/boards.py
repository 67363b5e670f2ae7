"""`{% board_picture position %}`: a small board that takes no input."""

from django import template
from django.template.loader import render_to_string

from engine import Position
from games.boards.layout import lay_out

register = template.Library()


@register.simple_tag
def board_picture(position: Position) -> str:
    board = lay_out([position])
    return render_to_string(board.template, {"board": board, "picture": True})
