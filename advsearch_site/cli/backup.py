"""`advsearch backup` and `advsearch restore`."""

from pathlib import Path

import click

from advsearch_site.cli.django_setup import load_django, using_the_database
from advsearch_site.cli.files import INPUT_FILE, writing


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the whole site into a new file. It may be running."""
    load_django()
    from advsearch_site.database import backups

    with using_the_database(), writing(file):
        click.echo(f"Backed up to {file}: {backups.back_up(file)}.")


@click.command()
@click.argument("file", type=INPUT_FILE)
def restore(file: Path) -> None:
    """Fill an empty database, SQLite or PostgreSQL, from a backup."""
    load_django()
    from advsearch_site.database import backups

    with using_the_database(), writing("in the data directory"):
        click.echo(f"Restored from {file}: {backups.restore(file)}.")
        if not backups.has_its_secret_key():
            click.echo(
                "That site had another secret key. Set ADVSEARCH_SECRET_KEY to it before serving, "
                "or everyone is signed out and guests lose their games.",
                err=True,
            )
