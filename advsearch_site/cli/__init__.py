"""The `advsearch` command. Only the site's own commands load Django."""

import sys
from collections import UserDict
from importlib import import_module
from typing import Any, NoReturn

import click

from engine import InvalidInput

BAD_INPUT = 2
INTERRUPTED = 130
COMMANDS = (
    *("serve", "worker", "backup", "restore", "manage", "check", "starter", "tournament"),
    *("search", "solve", "perft", "match", "uci", "convert", "bench", "build", "train", "learn"),
)
MODULES = {name: name for name in COMMANDS} | {"restore": "backup", "starter": "check"}


class LazyCommands(UserDict[str, Any]):
    """Holds each command's module by name, and imports it only when the command is asked for."""

    def __getitem__(self, name: str) -> Any:
        return getattr(import_module(f"{__name__}.{self.data[name]}"), name)


@click.group(
    commands=LazyCommands(MODULES), context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="advsearch")
def advsearch() -> None:
    """Play board games against an engine, and watch the search that chooses its moves."""


def main() -> NoReturn:
    try:
        sys.exit(advsearch.main(prog_name="advsearch", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(BAD_INPUT)
    except click.ClickException as error:
        _refuse(error.format_message())
    except InvalidInput as error:
        _refuse(str(error))
    except click.Abort:
        sys.exit(INTERRUPTED)


def _refuse(cause: str) -> NoReturn:
    click.echo(f"advsearch: {' '.join(cause.split())}", err=True)
    sys.exit(BAD_INPUT)
