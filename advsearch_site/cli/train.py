"""`advsearch train`: making the evaluations that the engine ships with."""

import click

from advsearch_site.cli.train_backgammon import backgammon
from advsearch_site.cli.train_chess_network import chess_network
from advsearch_site.cli.train_chess_policy import chess_policy
from advsearch_site.cli.train_othello import othello
from advsearch_site.cli.train_weights import checkers, chess, connect4


@click.group(commands=[backgammon, checkers, chess, chess_network, chess_policy, connect4, othello])
def train() -> None:
    """Train a game's evaluation, or chess's policy, by self-play."""
