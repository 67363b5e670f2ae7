"""`advsearch build`: making the data that the engine ships with."""

import sys
from pathlib import Path

import click

from engine.catalogue import game_named
from engine.knowledge import book as books
from engine.knowledge import files, fits
from engine.learning.probcut_fit import fitted_lines, samples
from engine.learning.searched_book import SearchedBookBuilder
from engine.learning.solved_book import SolvedBookBuilder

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
@click.option("--solved", is_flag=True, help="Solve each position, to win as the first player.")
@click.option("--resume", is_flag=True, help="Keep the positions that a solved book already has.")
@click.option("--positions", type=click.IntRange(1), default=200, show_default=True)
@click.option("--nodes", type=click.IntRange(1), default=200_000, show_default=True, help="A move.")
@seed_option
@out_option
def book(
    game: str, solved: bool, resume: bool, positions: int, nodes: int, seed: int, out: Path | None
) -> None:
    """Build an opening book, by search and self-play or by solving."""
    entry, path = game_named(game), out or files.path_of(books.file_name(game))
    builder: SolvedBookBuilder | SearchedBookBuilder
    if solved:
        known = books.Book.from_bytes(files.unpack(path)) if resume and path.exists() else None
        builder = SolvedBookBuilder(entry, known)
    else:
        builder = SearchedBookBuilder(entry, positions, nodes, seed)
    length, written = None if solved else positions, 0
    with click.progressbar(builder.build(), length=length, file=sys.stderr, show_pos=True) as bar:
        for _ in bar:
            if len(builder.book.positions) > written:  # So that an interrupted build can resume.
                written = len(builder.book.positions)
                files.write(path, builder.book.as_bytes())
    click.echo(f"{written} positions in {path}")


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
