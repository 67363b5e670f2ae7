"""`advsearch train chess-policy`."""

import sys
from pathlib import Path

import click

from advsearch_site.cli.build import out_option, seed_option
from engine.knowledge import files
from engine.knowledge.policies.chess import FILE_NAME


@click.command("chess-policy", context_settings={"show_default": True})
@click.option("--games", type=click.IntRange(20, 1_000_000), default=16_000)
@click.option(
    "--nodes", type=click.IntRange(1, 1_000_000), default=80, help="Begin no pass after so many."
)
@seed_option
@out_option
def chess_policy(games: int, nodes: int, seed: int, out: Path | None) -> None:
    """Train the policy that orders chess's quiet moves."""
    from engine.learning.chess.policy_training import fit, quiet_choices  # It loads numpy.

    with click.progressbar(quiet_choices(games, nodes, seed), games, file=sys.stderr) as played:
        content, chance = fit(list(played), seed)
    path = out or files.path_of(FILE_NAME)
    files.write(path, content)
    click.echo(f"the policy is in {path}; in unseen games it gave the move chosen {chance:.1%}")
