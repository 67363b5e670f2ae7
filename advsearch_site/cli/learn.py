"""`advsearch learn`: Samuel's learner, from the command line."""

import os
import sys
from pathlib import Path

import click
import msgspec

from advsearch_site.cli.arguments import weights_in
from engine import InvalidInput
from engine.algorithms.settings import EVALUATIONS
from engine.catalogue import game_named
from engine.errors import quoted
from engine.evaluation.weight_files import weights_text
from engine.learning.samuel.learner import Learner, State
from engine.learning.samuel.plan import DEFAULT_DEPTH, DEFAULT_RATE, STARTS, Plan

file_type = click.Path(dir_okay=False, writable=True, path_type=Path)


@click.command(context_settings={"show_default": True})
@click.argument("game")
@click.option("--from", "start", default="zero", help=f"{', '.join(STARTS)}, or a file of weights.")
@click.option("--games", type=click.IntRange(0), default=200)
@click.option(
    "--features",
    default="all",
    help="all, basic (in checkers, Samuel's three), or names separated by commas.",
)
@click.option("--evaluation", type=click.Choice(EVALUATIONS), help="Whose features to weigh.")
@click.option("--depth", default=DEFAULT_DEPTH, help="Of both players' searches.")
@click.option("--rate", default=DEFAULT_RATE, help="From 0 to 1. It falls as the games go by.")
@click.option("--seed", default=0, help="Fixes the whole run.")
@click.option("--out", type=file_type, help="Write the weights here, not to standard output.")
@click.option("--checkpoint", type=file_type, help="Keep the run here, and go on from it.")
def learn(
    game: str,
    start: str,
    games: int,
    features: str,
    evaluation: str | None,
    depth: int,
    rate: float,
    seed: int,
    out: Path | None,
    checkpoint: Path | None,
) -> None:
    """Learn a game's weights by Samuel's scheme, and write them as a JSON object."""
    plan = Plan.of(
        game,
        _start(start),
        features=_features(game, features),
        evaluation=evaluation,
        depth=depth,
        rate=rate,
        seed=seed,
    )
    for path in filter(None, (out, checkpoint)):
        if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
            raise InvalidInput(f"cannot write {path}: its folder is missing, or is read-only")
    learner = Learner(plan, _resumed(checkpoint, plan, games) if checkpoint else None)
    _play(learner, games, checkpoint)
    if out:
        out.write_text(weights_text(learner.weights))
        click.echo(f"The weights after {games} games are in {out}", err=True)
    else:
        click.echo(weights_text(learner.weights), nl=False)


def _play(learner: Learner, games: int, checkpoint: Path | None) -> None:
    with click.progressbar(length=games, label="Games", file=sys.stderr, show_pos=True) as bar:
        bar.update(learner.state.games)
        while learner.state.games < games:
            learner.play_game()
            if checkpoint:
                with click.open_file(checkpoint, "wb", atomic=True) as file:
                    file.write(msgspec.json.encode((learner.plan, learner.state)))
            bar.update(1)


def _start(start: str) -> str | dict[str, float]:
    if start in STARTS:
        return start
    if not Path(start).is_file():
        raise InvalidInput(f"--from is {', '.join(STARTS)} or a file, not {quoted(start)}")
    return weights_in(Path(start))


def _features(game: str, text: str) -> list[str] | None:
    if text == "all":
        return None
    if text != "basic":
        return text.replace(",", " ").split()
    if not (basic := game_named(game).basic_features):
        raise InvalidInput(f"{game} has no basic features: name those that you want")
    return list(basic)


def _resumed(checkpoint: Path, plan: Plan, games: int) -> State | None:
    if not checkpoint.exists():
        return None
    try:
        kept, state = msgspec.json.decode(checkpoint.read_bytes(), type=tuple[Plan, State])
    except msgspec.DecodeError:
        raise InvalidInput(f"{checkpoint} is not a checkpoint of advsearch learn") from None
    if kept != plan:
        raise InvalidInput(f"{checkpoint} holds a run with other options: only --games may differ")
    if state.games > games:
        raise InvalidInput(f"{checkpoint} has played {state.games} games, more than --games")
    return state
