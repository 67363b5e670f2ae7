"""The standings, the cross table and the forfeits, as text and as CSV."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from engine.records.record import one_line
from engine.spreadsheets import as_text, csv_file
from engine.tournament.journal import Forfeit
from engine.tournament.standings import Row, points

Cells = Sequence[str | float | None]

CSV_FILES = ("standings.csv", "crosstable.csv", "forfeits.csv")
MAX_PRINTED_CROSS_TABLE = 12
MAX_PRINTED_CAUSES = 3
FORFEIT_COLUMNS = ("name", "opponent", "round", "ply", "kind", "where", "cause")


def standing_fields(row: Row) -> dict[str, str | float | None]:
    wins, draws, losses = row.total.record
    low, high = row.total.score_interval
    return {
        "rank": row.rank,
        "name": row.entrant.name,
        "games": row.total.games,
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "forfeits": len(row.forfeits),
        "points": points(row.total),
        "score": round(row.total.score, 4) if row.total.games else None,
        "score_low": round(low, 4),
        "score_high": round(high, 4),
        "longest_move": row.longest_move,
        "file": one_line(row.entrant.file),
        "function": row.entrant.function,
    }


def _forfeit_cells(rows: Sequence[Row]) -> list[Cells]:
    return [
        (
            *(game.names[forfeit.side], game.names[1 - forfeit.side], place, len(game.moves)),
            *(forfeit.kind, forfeit.where, forfeit.cause),
        )
        for row in rows
        for place, game, forfeit in row.forfeits
    ]


def csv_files(rows: Sequence[Row]) -> dict[str, bytes]:
    fields = [standing_fields(row) for row in rows]
    names = [row.entrant.name for row in rows]
    crossed = [[row.entrant.name, *_points_against(row, names)] for row in rows]
    contents = (
        _csv([list(fields[0]), *(list(each.values()) for each in fields)]),
        _csv([["name", *names], *crossed]),
        _csv([FORFEIT_COLUMNS, *_forfeit_cells(rows)]),
    )
    return dict(zip(CSV_FILES, contents, strict=True))


def report(title: str, rows: Sequence[Row], *, is_whole: bool) -> str:
    """Unless it `is_whole`, it leaves out what would not fit on a screen."""
    parts = [title, _standings_text(rows)]
    if is_whole or len(rows) <= MAX_PRINTED_CROSS_TABLE:
        parts.append(f"Points against each opponent:\n{_cross_table_text(rows)}")
    if causes := [line for row in rows for line in _causes(row, is_whole)]:
        parts.append("\n".join(["Forfeits:", *causes]))
    return "\n\n".join(parts)


def left_out_text(left_out: Mapping[str, str]) -> str:
    lines = (f"  {one_line(f'{file}: {why}')}" for file, why in sorted(left_out.items()))
    return "\n".join(["Not entered:", *lines])


def forfeit_text(forfeit: Forfeit) -> str:
    return f"{forfeit.kind}{f' at {forfeit.where}' * bool(forfeit.where)}: {forfeit.cause}"


def _standings_text(rows: Sequence[Row]) -> str:
    heads = ("#", "Name", "Games", "Won", "Drawn", "Lost", "Forfeits", "Score", "95% interval")
    lines: list[Cells] = [heads]
    for row in rows:
        total, (low, high) = row.total, row.total.score_interval
        figures = (f"{total.score:.1%}", f"{low:.1%} to {high:6.1%}") if total.games else ("", "")
        counts = total.games, *total.record, len(row.forfeits)
        lines.append((row.rank, row.entrant.name, *counts, *figures))
    return _aligned(lines)


def _cross_table_text(rows: Sequence[Row]) -> str:
    names = [row.entrant.name for row in rows]
    lines = [
        (place, row.entrant.name, *_points_against(row, names)) for place, row in enumerate(rows, 1)
    ]
    return _aligned([("", "", *range(1, len(rows) + 1)), *lines])


def _points_against(row: Row, names: Sequence[str]) -> list[float | None]:
    return [points(row.against[name]) if name in row.against else None for name in names]


def _causes(row: Row, is_whole: bool) -> list[str]:
    counts = Counter(forfeit_text(forfeit) for _, _, forfeit in row.forfeits)
    shown = counts.most_common(None if is_whole else MAX_PRINTED_CAUSES)
    if others := counts.total() - sum(count for _, count in shown):
        shown.append(("see forfeits.csv", others))
    return [f"  {row.entrant.name}, {n:,} game{'s' * (n > 1)}: {cause}" for cause, n in shown]


def _aligned(lines: Sequence[Cells]) -> str:
    """The second column, which holds the names, is set to the left."""
    texts = [["·" if cell is None else str(cell) for cell in line] for line in lines]
    widths = [max(map(_width, column)) for column in zip(*texts, strict=True)]
    for line in texts:
        for column, text in enumerate(line):
            gap = " " * (widths[column] - _width(text))
            line[column] = text + gap if column == 1 else gap + text
    return "\n".join("  ".join(line).rstrip() for line in texts)


def _width(text: str) -> int:
    spacing = (each for each in text if not unicodedata.combining(each))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in spacing)


def _csv(lines: Iterable[Cells]) -> bytes:
    """With a byte-order mark, without which Excel does not read UTF-8."""
    return csv_file([as_text(it) if isinstance(it, str) else it for it in line] for line in lines)
