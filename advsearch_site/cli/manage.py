"""`advsearch manage`: Django's commands, for an installed copy that has no manage.py."""

import click

from advsearch_site.cli.django_setup import load_django


@click.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run one of Django's commands, such as changepassword."""
    from django.core.management import execute_from_command_line

    load_django()
    execute_from_command_line(["advsearch manage", *arguments])
