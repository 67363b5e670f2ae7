"""A game as someone sees it who has only its link."""

from django.http import HttpResponse

from games.models import Game

SOMEONE = "A person"


def anonymous(game: Game) -> Game:
    """The game with nothing of its owner left in it. It must not be saved."""
    game.names = [SOMEONE if seat is None else seat["name"] for seat in game.seats]
    game.human_side, game.tags, game.notes = None, {}, []
    if game.imported:  # A file's own words for the ending often name the winner.
        game.reason = game.position().ending() or "as recorded"
    return game


def kept_private(response: HttpResponse) -> HttpResponse:
    """The address is the secret, so no other page and no search engine is told it."""
    # With `no-referrer`, browsers also blank the Origin of a form, and signing out would fail.
    response.headers["Referrer-Policy"] = "strict-origin"
    response.headers["X-Robots-Tag"] = "noindex"
    return response
