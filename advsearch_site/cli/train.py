"""`advsearch train`: making the evaluations that the engine ships with.

Each command imports its own trainer, so that no other command waits for numpy.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import click

from advsearch_site.cli.build import collected, out_option, seed_option, write
from advsearch_site.cli.files import INPUT_FILE, OUTPUT_FILE
from engine.catalogue import game_named
from engine.knowledge import files, trained
from engine.knowledge.policies import chess as chess_policy
from engine.learning.programs import find_program
from engine.learning.training import Training

MIN_GAMES = 20  # Where one game in so many is held out, to judge the fit.

checkpoint_option = click.option(
    "--checkpoint", type=OUTPUT_FILE, help="Save progress here, and go on from it if it exists."
)


def nodes_option(default: int) -> Callable[[Callable[..., None]], Callable[..., None]]:
    text = "A move begins no iteration after so many."
    return click.option("--nodes", type=click.IntRange(1, 1_000_000), default=default, help=text)


def program(name: str) -> str:
    found = find_program(name)
    if not found:
        raise click.UsageError(f"there is no program {name}: install it, or give its path")
    return found


def finish(training: Training, checkpoint: Path | None) -> None:
    """Run it to its end, behind a progress bar."""
    with click.progressbar(length=training.games, file=sys.stderr, show_pos=True) as bar:
        for progress in training.run(checkpoint):
            bar.label = progress or ""
            bar.update(training.played - bar.pos)


@click.group(context_settings={"show_default": True})
def train() -> None:
    """Train a game's evaluation, or chess's policy, by self-play or from labels."""


@train.command()
@click.option("--games", type=click.IntRange(1, 10**9), default=800_000)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0)
@checkpoint_option
@out_option
def backgammon(games: int, seed: int, checkpoint: Path | None, out: Path | None) -> None:
    """Train the neural network by temporal difference, from random weights."""
    from engine.learning.backgammon.training import BackgammonTraining, Plan

    training = BackgammonTraining(Plan(seed), games)
    finish(training, checkpoint)
    path = write(out, trained.BACKGAMMON_NETWORK, training.network.as_bytes())
    click.echo(f"the network after {games:,} games is in {path}")


@train.command("backgammon-imitation")
@click.argument("start", type=INPUT_FILE)
@click.option("--games", type=click.IntRange(1, 1_000_000), default=150_000)
@click.option("--epochs", type=click.IntRange(1, 1_000), default=12)
@click.option("--gnubg", default="gnubg", help="The program's name or path.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0)
@out_option
def imitation(
    start: Path, games: int, epochs: int, gnubg: str, seed: int, out: Path | None
) -> None:
    """Go on from the network that `backgammon` wrote, with GNU Backgammon as the judge."""
    from engine.evaluation.neural.network import Network
    from engine.learning.backgammon import imitation

    network = Network.from_bytes(files.unpack(start))
    click.echo("Playing and labelling…", err=True)
    samples = imitation.labelled(program(gnubg), network, games, seed)
    collected(imitation.epochs(network, samples, epochs, seed), epochs)
    path = write(out, trained.BACKGAMMON_NETWORK, network.as_bytes())
    click.echo(f"the network fitted to {len(samples):,} positions is in {path}")


@train.command("checkers-patterns")
@click.option("--rounds", type=click.IntRange(1), default=46)
@click.option("--games", type=click.IntRange(1, 1_000_000), default=20_000, help="In each round.")
@click.option("--depth", type=click.IntRange(1, 10), default=3, help="Of the later searches.")
@seed_option
@checkpoint_option
@out_option
def patterns(rounds: int, checkpoint: Path | None, out: Path | None, **plan: int) -> None:
    """Fit the pattern tables that correct checkers' other features, from tables of zeros."""
    from engine.learning.checkers.training import CheckersTraining, Plan

    training = CheckersTraining(Plan(**plan), rounds)
    finish(training, checkpoint)
    path = write(out, trained.CHECKERS_PATTERNS, training.tables())
    click.echo(f"the tables after {training.played:,} games are in {path}")


@train.command("chess-labels")
@click.argument("file", type=OUTPUT_FILE)
@click.option("--games", type=click.IntRange(1, 100_000), default=15_000)
@click.option("--stockfish", default="stockfish", help="The program's name or path.")
@click.option("--balanced", is_flag=True, help="Have the leader give back most of a lead.")
@seed_option
def labels(file: Path, games: int, stockfish: str, balanced: bool, seed: int) -> None:
    """Have Stockfish label the positions of its own quick games, for `chess-network`."""
    from engine.learning.chess.labels import LABEL_BYTES, LONGEST_GAME, labels

    content = b"".join(collected(labels(program(stockfish), games, seed, balanced), LONGEST_GAME))
    files.replace(file, content)
    click.echo(f"{len(content) // LABEL_BYTES:,} labelled positions are in {file}")


@train.command("chess-network")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=INPUT_FILE)
@click.option("--epochs", type=click.IntRange(1, 1_000), default=6)
@click.option("--start", type=INPUT_FILE, help="Go on from this network, at a lower rate.")
@seed_option
@checkpoint_option
@out_option
def network(
    paths: tuple[Path, ...],
    epochs: int,
    start: Path | None,
    seed: int,
    checkpoint: Path | None,
    out: Path | None,
) -> None:
    """Fit chess's network to the files that `chess-labels` wrote."""
    from engine.learning.chess.network_training import NetworkTraining, read_labels

    training = NetworkTraining(read_labels(paths), seed, epochs, start)
    finish(training, checkpoint)
    path = write(out, trained.CHESS_NETWORK, training.network())
    click.echo(f"the network fitted to {training.plan.labels:,} positions is in {path}")


@train.command("chess-policy")
@click.option("--games", type=click.IntRange(MIN_GAMES, 1_000_000), default=16_000)
@nodes_option(80)
@seed_option
@out_option
def policy(games: int, nodes: int, seed: int, out: Path | None) -> None:
    """Train the policy that orders chess's quiet moves."""
    from engine.learning.chess.policy_training import fit, quiet_choices

    content, chance = fit(collected(quiet_choices(games, nodes, seed), games), seed)
    path = write(out, chess_policy.FILE_NAME, content)
    click.echo(f"the policy is in {path}; in unseen games it gave the move chosen {chance:.1%}")


@train.command()
@click.option("--rounds", type=click.IntRange(1), default=40)
@click.option("--games", type=click.IntRange(1, 1_000_000), default=10_000, help="In each round.")
@click.option("--depth", type=click.IntRange(1, 10), default=2, help="Of each move's search.")
@click.option(
    "--empties", type=click.IntRange(1, 20), default=10, help="Play perfectly from so many."
)
@seed_option
@checkpoint_option
@out_option
def othello(
    rounds: int, empties: int, checkpoint: Path | None, out: Path | None, **plan: int
) -> None:
    """Fit the pattern tables to self-play games, from tables of zeros."""
    from engine.learning.othello.training import OthelloTraining, Plan

    training = OthelloTraining(Plan(solved_empties=empties, **plan), rounds)
    finish(training, checkpoint)
    path = write(out, trained.OTHELLO_PATTERNS, training.tables())
    click.echo(f"the tables after {training.played:,} games are in {path}")


def _add_tuning(name: str, default_games: int, default_nodes: int) -> None:
    game = game_named(name)

    @train.command(name, help=f"Tune the weights of {game.title} on self-play.")
    @click.option("--games", type=click.IntRange(MIN_GAMES), default=default_games)
    @click.option("--nodes", type=click.IntRange(100), default=default_nodes, help="A move.")
    @seed_option
    @checkpoint_option
    @out_option
    def command(
        games: int, nodes: int, seed: int, checkpoint: Path | None, out: Path | None
    ) -> None:
        from engine.learning.chess.table_model import TableModel
        from engine.learning.tuning.linear_model import LinearModel
        from engine.learning.tuning.self_play import Plan, SelfPlay
        from engine.learning.tuning.tuner import tune

        self_play = SelfPlay(Plan(name, nodes, seed), games)
        finish(self_play, checkpoint)
        click.echo("Fitting…", err=True)
        fit = tune(game, TableModel() if name == "chess" else LinearModel(game), self_play.scored)
        path = write(out, trained.file_name(name), trained.as_bytes(fit.figures))
        click.echo(
            f"{fit.positions} positions; on the games held out, the loss went from "
            f"{fit.loss_before:.4f} to {fit.loss_after:.4f}; the weights are in {path}"
        )


_add_tuning("chess", default_games=6_000, default_nodes=1_500)
_add_tuning("checkers", default_games=540, default_nodes=1_000)
_add_tuning("connect4", default_games=3_000, default_nodes=3_000)
