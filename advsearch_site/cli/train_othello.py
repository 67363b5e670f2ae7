"""`advsearch train othello`."""

import sys
from pathlib import Path

import click

from advsearch_site.cli.build import out_option, seed_option
from engine.knowledge import files
from engine.knowledge.othello_patterns import FILE_NAME


@click.command(context_settings={"show_default": True})
@click.option("--rounds", type=click.IntRange(1), default=40)
@click.option("--games", type=click.IntRange(1, 1_000_000), default=10_000, help="In each round.")
@click.option("--depth", type=click.IntRange(1, 10), default=2, help="Of each move's search.")
@click.option(
    "--empties", type=click.IntRange(1, 20), default=10, help="Play perfectly from so many."
)
@seed_option
@click.option(
    "--checkpoint",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save progress here, and go on from it if it exists.",
)
@out_option
def othello(
    rounds: int,
    games: int,
    depth: int,
    empties: int,
    seed: int,
    checkpoint: Path | None,
    out: Path | None,
) -> None:
    """Fit the pattern tables to self-play games, from tables of zeros."""
    from engine.learning.othello.training import Plan, Training  # Only training loads numpy.

    training = Training(Plan(seed, games, depth, empties))
    if checkpoint and checkpoint.exists():
        training.resume(checkpoint)
    with click.progressbar(length=rounds, file=sys.stderr, show_pos=True) as bar:
        bar.update(training.rounds)
        while training.rounds < rounds:
            bar.label = f"error {training.play_round():.2f} discs"
            if checkpoint:
                training.save(checkpoint)
            bar.update(1)
    path = out or files.path_of(FILE_NAME)
    files.write(path, training.tables())
    click.echo(f"the tables after {training.rounds * games:,} games are in {path}")
