from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.lab.lessons.syllabus import BY_SLUG, PARTS


@require_safe
def lessons(request: HttpRequest) -> HttpResponse:
    return render(request, "lab/lessons/index.html", {"parts": PARTS})


@require_safe
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in BY_SLUG:
        raise Http404("There is no such lesson.")
    chosen = BY_SLUG[slug]
    return render(request, chosen.template, {"lesson": chosen, **chosen.example})
