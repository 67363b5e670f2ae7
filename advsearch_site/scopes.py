"""Guards that run before Django or a consumer sees a connection."""

from collections import Counter
from typing import Any

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable
from channels.security.websocket import WebsocketDenier

MOST_SOCKETS_A_SESSION = 30


class AtTheRoot:
    """Daphne lets any client name the site's root path, in a header.

    It starts every link that Django makes, so a stranger could send a reset link to their own host.
    """

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(
        self, scope: Any, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        await self.application(scope | {"root_path": ""}, receive, send)


class FewSocketsEach:
    """Each open socket costs queries. A page that is refused tries again, so it opens later."""

    def __init__(self, application: Any) -> None:
        self.application = application
        self.open: Counter[str | None] = Counter()

    async def __call__(
        self, scope: Any, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        session = scope["session"].session_key
        if self.open[session] >= MOST_SOCKETS_A_SESSION:
            await WebsocketDenier.as_asgi()(scope, receive, send)
            return
        self.open[session] += 1
        try:
            await self.application(scope, receive, send)
        finally:
            self.open[session] -= 1
            if not self.open[session]:
                del self.open[session]
