"""`advsearch train chess-network`."""

import sys
import tempfile
from pathlib import Path

import click

from advsearch_site.cli.build import out_option, seed_option
from engine.knowledge import files
from engine.knowledge.chess_network import FILE_NAME


@click.command("chess-network", context_settings={"show_default": True})
@click.option("--rounds", type=click.IntRange(1), default=12)
@click.option("--games", type=click.IntRange(1, 1_000_000), default=18_000, help="In each round.")
@click.option(
    "--nodes", type=click.IntRange(1, 1_000_000), default=300, help="Begin no pass after so many."
)
@seed_option
@click.option(
    "--checkpoint",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep each round in this folder, and go on from those that it has.",
)
@out_option
def chess_network(
    rounds: int, games: int, nodes: int, seed: int, checkpoint: Path | None, out: Path | None
) -> None:
    """Train the network that corrects chess's other features, from random weights."""
    from engine.learning.chess.training import Plan, Training  # Only training loads numpy.

    with tempfile.TemporaryDirectory() as scratch:
        training = Training(Plan(seed, games, nodes), checkpoint or Path(scratch))
        with click.progressbar(length=rounds, file=sys.stderr, show_pos=True) as bar:
            bar.update(training.rounds)
            while training.rounds < rounds:
                bar.label = f"error {training.play_round():.5f}"
                bar.update(1)
    path = out or files.path_of(FILE_NAME)
    files.write(path, training.network())
    click.echo(f"the network after {training.rounds * games:,} games is in {path}")
