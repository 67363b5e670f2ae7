from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.visitors import owner_of
from games.difficulty import saved_difficulties
from games.history.entries import Entry
from games.history.filters import Result, games_of
from games.home.cards import Card
from games.models.game import LONG_FIELDS

RESUMABLE_SHOWN = 3


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    owner = owner_of(request)
    unfinished = games_of(owner, result=Result.UNFINISHED)
    context = {
        "cards": [Card.of(kind, chosen) for kind, chosen in saved_difficulties(owner).items()],
        "entries": [Entry.of(game) for game in unfinished.defer(*LONG_FIELDS)[:RESUMABLE_SHOWN]],
        "unfinished_count": unfinished.count(),
    }
    return render(request, "home/home.html", context)
