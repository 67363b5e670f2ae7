"""`{% remembered key… %}`: a fragment that is rendered once for each value of its keys.

It is for a template's innermost loops, where Django's `cache` tag costs as much as rendering. The
keys are hashable, and nothing but they may decide what is inside.
"""

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

register = template.Library()

MOST_KEPT = 8192  # For one place in a template.


class Remembered(template.Node):
    def __init__(self, keys: list[FilterExpression], nodelist: NodeList) -> None:
        self.keys, self.nodelist = keys, nodelist
        self.kept: dict[tuple[object, ...], str] = {}

    def render(self, context: template.Context) -> str:
        key = tuple(each.resolve(context) for each in self.keys)
        if (text := self.kept.get(key)) is None:
            if len(self.kept) >= MOST_KEPT:
                self.kept.clear()
            text = self.kept[key] = self.nodelist.render(context)
        return text


@register.tag
def remembered(parser: Parser, token: Token) -> Remembered:
    keys = [parser.compile_filter(bit) for bit in token.split_contents()[1:]]
    nodelist = parser.parse(("endremembered",))
    parser.delete_first_token()
    return Remembered(keys, nodelist)
