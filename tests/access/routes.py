"""Every route that the site has, read from Django's URLconf and from the ASGI application."""

from dataclasses import dataclass

from channels.routing import URLRouter
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from advsearch_site.asgi import application


@dataclass(frozen=True)
class Route:
    name: str
    template: str  # Such as "/games/%(pk)s/move/".
    parameters: tuple[str, ...]

    def __str__(self):
        return f"{self.name or 'a route'} at {self.template}"


def page_routes():
    return list(_walk(get_resolver().url_patterns))


def socket_routes():
    router = application.application_mapping["websocket"]
    while not isinstance(router, URLRouter):
        router = getattr(router, "inner", None) or router.application
    return list(_walk(router.routes))


def _walk(patterns, prefix="", namespace=""):
    for entry in patterns:
        regex = prefix + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from _walk(entry.url_patterns, regex, inner)
        elif isinstance(entry.callback, URLRouter):
            yield from _walk(entry.callback.routes, regex, namespace)
        else:
            for template, parameters in normalize(regex):
                yield Route(namespace + (entry.name or ""), f"/{template}", tuple(parameters))
