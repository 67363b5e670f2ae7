"""`{% draw name key=value… %}`: like `include`, for a template that is written in Jinja.

Boards, the trace and the list of moves are in every frame, and are loops over hundreds of small
elements. Jinja compiles them to Python, which renders several times faster than Django's templates.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import jinja2
from django import template
from django.conf import settings
from django.utils.html import strip_spaces_between_tags
from django.utils.safestring import SafeString
from django.utils.text import capfirst

register = template.Library()


@register.simple_tag(takes_context=True)
def draw(context: template.Context, names: str | Sequence[str], **values: object) -> SafeString:
    return drawn(names, context.flatten() | values)  # type: ignore[arg-type]


def drawn(names: str | Sequence[str], values: Mapping[str, Any]) -> SafeString:
    """By the first of these templates that exists."""
    chosen = _template((names,) if isinstance(names, str) else tuple(names))
    return SafeString(strip_spaces_between_tags(chosen.render(values)))


def _template(names: tuple[str, ...]) -> jinja2.Template:
    return _environment().select_template(names)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(settings.TEMPLATE_DIR),
        autoescape=True,
        undefined=jinja2.ChainableUndefined,  # As in Django: what is missing is empty.
        auto_reload=settings.DEBUG,
    )
    environment.filters["capfirst"] = capfirst
    return environment
