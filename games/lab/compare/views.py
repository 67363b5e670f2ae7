from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from engine.catalogue import game_of
from games.lab.compare import comparison
from games.lab.links import position_query, read_position
from games.lab.waiting_page import searching


@searching
def compare(request: HttpRequest) -> HttpResponse:
    position = read_position(request.GET.dict())
    context = {
        "comparison": comparison.compare(position, request.GET),
        "game": game_of(position),
        "position": position_query(position),
    }
    return render(request, "lab/compare.html", context)
