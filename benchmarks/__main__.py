"""`python -m benchmarks [NAME…]`: exits with 1 if a target is missed or cannot be measured."""

import importlib
import pkgutil
import sys
from pathlib import Path

import click

from benchmarks import rows
from benchmarks.measurement import Benchmark, Options, UnavailableError
from engine.catalogue import GAMES

NAMES = [module.name for module in pkgutil.iter_modules(rows.__path__)]
PROGRAM = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option(
    "--reference",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of outside test sets.",
)
@click.option("--game", "only", multiple=True, type=click.Choice(list(GAMES)), help="Only this.")
@click.option("--technique", "techniques", multiple=True, help="In that row, match only this.")
@click.option("--minutes", default=1.0, show_default=True, help="CPU time for each of our matches.")
@click.option("--peer-games", type=click.IntRange(2), help="The length of a match with a peer.")
@click.option("--stockfish-elo", default=2700, show_default=True, type=click.IntRange(1350, 2850))
@click.option("--remember", is_flag=True, help="Play Stockfish with a memory, as `uci` does.")
@click.option("--zebra", type=PROGRAM, help="Zebra's program scrzebra, with coeffs2.bin beside it.")
@click.option("--peer", type=PROGRAM, help="The opponent in the row `specialist`.")
def main(
    names: tuple[str, ...],
    reference: Path | None,
    only: tuple[str, ...],
    techniques: tuple[str, ...],
    minutes: float,
    peer_games: int | None,
    stockfish_elo: int,
    remember: bool,
    zebra: Path | None,
    peer: Path | None,
) -> None:
    """Run every benchmark, or those named."""
    options = Options(
        reference, only, minutes, peer_games, stockfish_elo, remember, techniques, zebra, peer
    )
    all_hold = True
    for name in names or NAMES:
        click.secho(name, bold=True)
        try:
            measure: Benchmark = importlib.import_module(f"benchmarks.rows.{name}").measure
            for row in measure(options):
                verdict = f"  [{'holds' if row.holds else 'MISSED'}: {row.target}]"
                click.echo(f"  {row.work}: {row.figure}{verdict if row.target else ''}")
                all_hold &= row.holds
        except (UnavailableError, ModuleNotFoundError) as error:
            click.echo(f"  not measured: {error}")
            all_hold = False
    sys.exit(0 if all_hold else 1)


if __name__ == "__main__":
    main()
