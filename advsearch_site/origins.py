"""Sockets open only from this site's own pages."""

from typing import Any

from asgiref.typing import ASGI3Application, ASGIReceiveCallable, ASGISendCallable
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.request import split_domain_port, validate_host


def is_own_origin(origin: str, host: str) -> bool:
    """Whether the Origin header names the very host and port that the request was sent to.

    Channels' own validator ignores the port, but cookies are shared between a host's ports: any
    other program serving on localhost could read a visitor's games.
    """
    domain, _ = split_domain_port(host)
    schemes = ["https"] if settings.BEHIND_TLS_PROXY else ["http", "https"]
    own_origins = [f"{scheme}://{host}".lower() for scheme in schemes]
    return origin.lower() in own_origins and validate_host(domain, settings.ALLOWED_HOSTS)


class OwnOriginOnly:
    def __init__(self, application: ASGI3Application) -> None:
        self.application = application

    async def __call__(
        self, scope: Any, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
        allowed = is_own_origin(headers.get(b"origin", ""), headers.get(b"host", ""))
        application = self.application if allowed else WebsocketDenier.as_asgi()
        await application(scope, receive, send)
