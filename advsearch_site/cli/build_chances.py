"""`advsearch build chances`."""

import sys
from itertools import chain
from pathlib import Path

import click

from advsearch_site.cli.build import out_option, seed_option
from engine.catalogue import game_named
from engine.knowledge import files
from engine.knowledge.chances import file_name
from engine.learning.chances_fit import bands, fitted_curve, self_play


@click.command()
@click.argument("game")
@click.option("--games", type=click.IntRange(2), default=200, show_default=True)
@seed_option
@out_option
def chances(game: str, games: int, seed: int, out: Path | None) -> None:
    """Fit the curve that turns a game's scores into winning chances, on games of self-play."""
    entry = game_named(game)
    with click.progressbar(self_play(entry, games, seed), length=games, file=sys.stderr) as bar:
        samples = list(chain.from_iterable(bar))
    curve = fitted_curve(samples, entry.evaluator.unit)
    files.write(out or files.path_of(file_name(game)), curve.as_bytes())
    click.echo(f"a lead of {curve.scale:g} gives {curve.chances(curve.scale):.0%}")
    for band in bands(samples, curve):
        click.echo(
            f"{band.samples} positions: foretold {band.foretold:.0%}, scored {band.scored:.0%}"
        )
