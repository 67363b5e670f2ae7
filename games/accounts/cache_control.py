"""No browser or proxy may keep a page: each says who is signed in, and computers get shared."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

Respond = Callable[[HttpRequest], HttpResponse]


def no_store(get_response: Respond) -> Respond:
    """Middleware for every answer but the static files, which are served before it."""
    return never_cache(get_response)
