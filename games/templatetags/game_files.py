from django import template

from engine.records import Format
from engine.records.notations import notation_of
from games.files.notes import shown_note

register = template.Library()
register.simple_tag(shown_note)


@register.filter
def formats(kind: str) -> tuple[Format, ...]:
    return notation_of(kind).formats
