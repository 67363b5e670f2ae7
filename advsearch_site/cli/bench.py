"""`advsearch bench`: the engine's speed in each game, and a signature of its search."""

import click

from advsearch_site.cli.arguments import echo_json, json_option
from engine import fingerprint
from engine.catalogue import GAMES, game_named
from engine.signature import sample_searches, signature


@click.command()
@click.argument("games", nargs=-1)
@click.option("--nodes", default=2_000_000, show_default=True, help="The limit of each search.")
@json_option
def bench(games: tuple[str, ...], nodes: int, as_json: bool) -> None:
    """Time fixed searches, in all games or those named.

    The signature changes when the search does; a mere speed-up leaves it as it was.
    """
    speeds, total = {}, 0
    for game in [game_named(name) for name in games] or [g for g in GAMES.values() if g.playable]:
        results = list(sample_searches(game, nodes))
        total += sum(map(signature, results))
        speeds[game.name] = round(sum(r.nodes for r in results) / sum(r.seconds for r in results))
        if not as_json:
            click.echo(f"{game.name:<12}{speeds[game.name]:>14,} nodes/s")
    if as_json:
        echo_json({"nodes_per_second": speeds, "signature": total, "fingerprint": fingerprint()})
    else:
        click.echo(f"signature {total}, fingerprint {fingerprint()}")
