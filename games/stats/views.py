from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from engine.catalogue import GAMES
from games.accounts.visitors import owner_of
from games.stats.recent import recent_play
from games.stats.results import results_by_kind


@require_safe
def record(request: HttpRequest) -> HttpResponse:
    owner = owner_of(request)
    results = results_by_kind(owner)
    played = [rules for rules in GAMES.values() if rules.name in results]
    sections = [
        (
            rules,
            [row for row in results[rules.name] if not row.exclusion],
            [row for row in results[rules.name] if row.exclusion],
            recent_play(owner, rules),
        )
        for rules in played
    ]
    return render(request, "stats/record.html", {"sections": sections})
