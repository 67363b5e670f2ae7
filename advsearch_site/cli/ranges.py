"""What `advsearch search` prints for a tree with an unknown leaf."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import click

from advsearch_site.cli.arguments import echo_json
from engine import Position, Range


def report_ranges(tree: Position, ranges: Sequence[Range], as_json: bool) -> None:
    if as_json:
        echo_json({"ranges": list(map(_as_json, ranges))})
        return

    def name(path: Sequence[str]) -> str:
        from engine.drawing.trees.labels import typed_name  # A search starts sooner without it.

        return typed_name(reduce(Position.play, path, tree))

    rows = [("range", "move", "value", "pruned")]
    for one in ranges:
        move = "none" if one.move is None else f"{one.move} ({name([one.move])})"
        cuts = ", ".join(map(name, one.cuts)) or "nothing"
        rows.append((str(one.interval), move, str(one.value), cuts))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


def _as_json(one: Range) -> dict[str, Any]:
    interval = one.interval
    return {
        "range": str(interval),
        "low": float(interval.low),
        "high": float(interval.high),
        "includes_low": interval.includes_low,
        "includes_high": interval.includes_high,
        "move": one.move,
        "value": str(one.value),
        "cuts": one.cuts,
    }
