from django import template
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from engine import Position
from games.boards.chess import piece_drawings
from games.boards.grid import GridBoard, Square
from games.boards.layout import lay_out

register = template.Library()


@register.simple_tag
def board_picture(position: Position, flipped: bool = False) -> str:
    """A small board that takes no input."""
    board = lay_out([position], flipped=flipped)
    return render_to_string(board.template, {"board": board, "picture": True})


@register.simple_tag
def board_drawings() -> str:
    """The pieces that boards refer to. A page with boards has this once."""
    return mark_safe(
        f'<svg class="drawings" aria-hidden="true"><defs>{piece_drawings()}</defs></svg>'
    )


@register.filter
def pieces_of(is_picture: object, board: GridBoard) -> list[tuple[Square, ...]]:
    """Squares in groups that are drawn once. In a picture no piece moves, so many are alike."""
    groups: dict[object, list[Square]] = {}
    for square in board.occupied:
        look = (square.piece, square.winning) if is_picture else square.name
        groups.setdefault(look, []).append(square)
    return [tuple(alike) for alike in groups.values()]


@register.filter
def on_each(drawing: str, squares: tuple[Square, ...]) -> str:
    """Copies of a <g> element, one on each square."""
    rest = drawing.strip().removeprefix("<g")
    return "".join(f'<g transform="translate({it.x} {it.y})"{rest}' for it in squares)
