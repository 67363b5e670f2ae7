from django import template

from engine import Position
from games.lab.links import lab_url

register = template.Library()


@register.simple_tag
def exercise_url(position: Position) -> str:
    """A copy of the position alone: an exercise is too shallow for its history to matter."""
    return lab_url("lab:exercise", {"game": position.game, "start": position.text()})
