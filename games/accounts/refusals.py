"""Saying politely that a request has met a limit."""

import math
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.utils.text import capfirst

from games.accounts.addresses import client_address, current_address
from games.accounts.limits import TooManyError
from games.jobs.admission import RETRY_SECONDS, Busy


class LimitsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        outer = current_address.set(client_address(request))
        try:
            return self.get_response(request)
        finally:
            current_address.reset(outer)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Busy):  # From a view that has no place of its own to say so.
            error = TooManyError(f"{capfirst(str(error))}.", RETRY_SECONDS)
        return refusal(request, error) if isinstance(error, TooManyError) else None


def refusal(request: HttpRequest, error: TooManyError) -> HttpResponse:
    """If htmx asked, refusals.js shows the words of this page over the one that is open."""
    context = {"cause": error.cause, "wait": error.seconds and _spoken(error.seconds)}
    response = render(request, "429.html", context, status=429)
    if error.seconds:
        response["Retry-After"] = error.seconds
    return response


def _spoken(seconds: int) -> str:
    size, unit = (
        (1, "second") if seconds < 60 else (60, "minute") if seconds <= 5400 else (3600, "hour")
    )
    count = math.ceil(seconds / size)
    return f"{count} {unit}{pluralize(count)}"
