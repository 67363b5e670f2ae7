"""`advsearch train backgammon`."""

import sys
from pathlib import Path

import click

from advsearch_site.cli.build import out_option
from engine.knowledge import files
from engine.knowledge.backgammon_network import FILE_NAME
from engine.learning.network_training import Training

CHECKPOINT_GAMES = 20_000


@click.command()
@click.option("--games", type=click.IntRange(1, 10**9), default=800_000, show_default=True)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True)
@click.option(
    "--checkpoint",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save progress here, and go on from it if it exists.",
)
@out_option
def backgammon(games: int, seed: int, checkpoint: Path | None, out: Path | None) -> None:
    """Train the neural network by temporal difference, from random weights."""
    training = Training.begin(seed)
    if checkpoint and checkpoint.exists():
        training = Training.resume(checkpoint, seed)
    with click.progressbar(length=games, file=sys.stderr, show_pos=True) as bar:
        bar.update(training.played)
        for count in training.run(games):
            bar.update(count)
            if checkpoint and training.played % CHECKPOINT_GAMES == 0:
                training.save(checkpoint)
    path = out or files.path_of(FILE_NAME)
    files.write(path, training.network.as_bytes())
    click.echo(f"the network after {training.played} games is in {path}")
