"""The nodes of `lab/_tree.html`. A template loop would take ten times as long over 2,000."""

from collections.abc import Iterator
from html import escape

from django import template
from django.utils.safestring import mark_safe

from engine.trace.snapshot import Player
from games.lab.drawing import BLANK_HEIGHT, BLANK_WIDTH, Drawing, Placed

register = template.Library()

_SHAPES = {
    Player.MAX: "M0-14L14 13H-14Z",
    Player.MIN: "M0 14L14-13H-14Z",
    Player.CHANCE: "M0-13a13 13 0 1 0 .01 0Z",
}


@register.simple_tag
def tree_nodes(drawing: Drawing) -> str:
    # Edges may share a rail, so those that stand out are drawn last.
    below = sorted(drawing.nodes[1:], key=lambda node: node.figure.classes not in ("", "future"))
    edges = [_edge(node) for node in below]
    return mark_safe("".join(edges + [_node(node) for node in drawing.nodes]))


def _classes(node: Placed) -> str:
    return escape(node.figure.classes) + (" cut" if node.greyed else "")


def _edge(node: Placed) -> str:
    x1, y1, x2, y2 = node.edge or (0, 0, 0, 0)
    route = f"L{x2} {y2}" if node.rail is None else f"V{node.rail}H{x2}V{y2}"
    edge = f'<path class="edge {_classes(node)}" d="M{x1} {y1}{route}"/>'
    strike = node.strike
    return edge + '<path class="strike" d="M{} {}L{} {}"/>'.format(*strike) if strike else edge


def _node(node: Placed) -> str:
    figure = node.figure
    key = f' data-key="{escape(figure.key)}"' if figure.key else ""
    return (
        f'<g class="node {figure.player.name.lower()} {_classes(node)}"{key}'
        f' transform="translate({node.x} {node.y})">{"".join(_parts(node))}</g>'
    )


def _parts(node: Placed) -> Iterator[str]:
    figure = node.figure
    x, y = node.value_at[0] - node.x, node.value_at[1] - node.y
    if figure.tip or node.label != figure.label:
        yield f"<title>{escape(figure.tip or figure.label)}</title>"
    if figure.key:
        yield '<circle class="halo" r="23"/>'
    yield f'<path class="shape" d="{_SHAPES[figure.player]}"/>'
    if figure.blank:
        left = x - BLANK_WIDTH // 2 if node.is_leaf else x
        size = f'width="{BLANK_WIDTH}" height="{BLANK_HEIGHT}"'
        yield f'<rect class="blank" x="{left}" y="{y - 19}" {size} rx="4"/>'
    texts = (
        ("label", 0, -19, node.label),
        ("value under" if node.is_leaf else "value", x, y, figure.value),
        ("window", -18, -3, figure.alpha and f"α {figure.alpha}"),
        ("window", -18, 12, figure.beta and f"β {figure.beta}"),
        ("below", 0, y + 17, figure.below),
    )
    for kind, left, baseline, text in texts:
        if text:
            yield f'<text class="{kind}" x="{left}" y="{baseline}">{escape(text)}</text>'
