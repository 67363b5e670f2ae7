"""`advsearch uci`: the chess engine, for GUIs and match runners."""

import sys

import click

from engine.uci.session import Session


@click.command()
def uci() -> None:
    """Speak the Universal Chess Interface on standard input and output."""
    lines = (raw.decode("utf-8-sig", "replace") for raw in sys.stdin.buffer)
    Session(click.echo).run(lines)
