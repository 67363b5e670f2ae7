"""`advsearch build tables`: making a game's endgame tables."""

from pathlib import Path

import click

from advsearch_site.cli.build import out_option
from engine.catalogue import game_named
from engine.knowledge import files
from engine.knowledge.tables.distances import file_name
from engine.learning.tables import built_tables


@click.command()
@click.argument("game")
@out_option
def tables(game: str, out: Path | None) -> None:
    """Build a game's endgame tables, by retrograde analysis."""
    content = built_tables(game_named(game))
    path = out or files.path_of(file_name(game))
    files.write(path, content)
    click.echo(f"{len(content):,} bytes, packed into {path.stat().st_size:,}, in {path}")
