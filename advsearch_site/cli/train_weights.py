"""`advsearch train chess`, `checkers` and `connect4`."""

import sys
import tempfile
from pathlib import Path

import click

from advsearch_site.cli.build import out_option, seed_option
from engine.catalogue import game_named
from engine.knowledge import files, tuned
from engine.learning.tuning.self_play import SelfPlay

FEWEST_GAMES = 20  # One of which is held out.


def _command(name: str, default_games: int, default_nodes: int) -> click.Command:
    game = game_named(name)

    @click.command(name, help=f"Tune the weights of {game.title} on self-play.")
    @click.option(
        "--games", type=click.IntRange(FEWEST_GAMES), default=default_games, show_default=True
    )
    @click.option(
        "--nodes",
        type=click.IntRange(100),
        default=default_nodes,
        show_default=True,
        help="A move.",
    )
    @seed_option
    @click.option(
        "--checkpoint",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Keep the games here, and go on from those that it has.",
    )
    @out_option
    def command(
        games: int, nodes: int, seed: int, checkpoint: Path | None, out: Path | None
    ) -> None:
        from engine.learning.tuning.tuner import tune  # Other commands need not wait for numpy.

        with tempfile.TemporaryDirectory() as scratch:
            playing = SelfPlay(game, nodes, seed).games(games, checkpoint or Path(scratch, name))
            with click.progressbar(playing, length=games, file=sys.stderr, show_pos=True) as bar:
                played = list(bar)
        click.echo("Fitting…", err=True)
        tuning = tune(game, played)
        path = out or files.path_of(tuned.file_name(name))
        files.write(path, tuned.as_bytes(tuning.figures))
        click.echo(
            f"{tuning.positions} positions; on the games held out, the loss went from "
            f"{tuning.loss_before:.4f} to {tuning.loss_after:.4f}; the weights are in {path}"
        )

    return command


chess = _command("chess", default_games=6_000, default_nodes=1_500)
checkers = _command("checkers", default_games=540, default_nodes=1_000)
connect4 = _command("connect4", default_games=3_000, default_nodes=3_000)
