"""`advsearch build`: making the data that the engine ships with."""

import sys
from pathlib import Path

import click

from engine.catalogue import game_named
from engine.errors import InvalidInput
from engine.knowledge import book as books
from engine.knowledge import files, fits
from engine.learning.probcut_fit import fitted_lines, samples
from engine.learning.searched_book import SearchedBookBuilder

out_option = click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write here, and leave the engine's own file as it is.",
)
seed_option = click.option("--seed", default=0, show_default=True)


@click.group()
def build() -> None:
    """Make the engine's books, tables and fitted numbers, from its own play."""


@build.command()
@click.argument("game")
@click.option("--positions", type=click.IntRange(1), default=200, show_default=True)
@click.option("--nodes", type=click.IntRange(1), default=200_000, show_default=True, help="A move.")
@seed_option
@out_option
def book(game: str, positions: int, nodes: int, seed: int, out: Path | None) -> None:
    """Build an opening book, by search and self-play."""
    entry, path = game_named(game), out or files.path_of(books.file_name(game))
    if entry.solved:
        raise InvalidInput(f"{game} is solved, so it has no use for a book of searched moves")
    builder = SearchedBookBuilder(entry, positions, nodes, seed)
    with click.progressbar(builder.build(), positions, file=sys.stderr, show_pos=True) as bar:
        for _ in bar:
            pass
    files.write(path, builder.book.as_bytes())
    click.echo(f"{len(builder.book.positions)} positions in {path}")


@build.command()
@click.argument("game")
@click.option("--positions", type=click.IntRange(10), default=400, show_default=True)
@click.option("--depth", type=click.IntRange(4, fits.DEEPEST), default=8, show_default=True)
@seed_option
@out_option
def probcut(game: str, positions: int, depth: int, seed: int, out: Path | None) -> None:
    """Fit ProbCut's a, b and σ for each depth, on positions from self-play."""
    found = samples(game_named(game), positions, depth, seed)
    with click.progressbar(found, length=positions, file=sys.stderr) as bar:
        lines = fitted_lines(list(bar))
    files.write(out or files.path_of(fits.file_name(game)), fits.as_bytes(lines))
    for deep, fit in lines.items():
        click.echo(f"depth {deep} from {fit.shallow}: a {fit.a}, b {fit.b}, σ {fit.sigma}")
