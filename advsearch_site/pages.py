"""Pages, made by a few threads that keep their database connections.

Django's ASGI handler starts a thread and opens a connection for every request, and changes threads
twice for each middleware. Its memory would grow with the visitors, and it would never refuse one.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponse
from django.http.response import HttpResponseBase

from advsearch_site.error_pages import unavailable
from games.jobs import broadcast, sockets
from games.outages import outage_behind


class ThreadPool:
    """Some threads, and the requests that wait for them. A short rush is waited out.

    Once one request has waited in vain the load is more than a rush, and a long wait would only
    make every answer late. Then requests are refused quickly, until the queue has stayed short.
    """

    HASTE, CALM = 0.5, 3.0

    def __init__(self, name: str, threads: int, patience: float) -> None:
        self.threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self.free = asyncio.Semaphore(threads)
        self.patience = patience
        self.overloaded_until = 0.0

    async def serve(self, respond: Callable[[], HttpResponseBase]) -> HttpResponseBase | None:
        """None if the request is refused."""
        overloaded = time.monotonic() < self.overloaded_until
        try:
            async with asyncio.timeout(self.HASTE if overloaded else self.patience):
                await self.free.acquire()
        except TimeoutError:
            self.overloaded_until = time.monotonic() + self.CALM
            return None
        try:
            return await asyncio.get_running_loop().run_in_executor(self.threads, respond)
        finally:
            self.free.release()


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.pages = ThreadPool("page", threads=4, patience=8)
        # A page that has been served must get its styles and scripts.
        self.files = ThreadPool("file", threads=2, patience=30)
        # A probe must get its answer, but may wait for a locked database.
        self.probes = ThreadPool("probe", threads=1, patience=30)
        # These take long: the lab's trees and lessons, archives, and the sending of mail.
        self.lab = ThreadPool("lab", threads=2, patience=20)
        self.chores = ThreadPool("chore", threads=2, patience=90)
        # With one thread, each guess at a password is counted before the next is looked at.
        self.passwords = ThreadPool("password", threads=1, patience=50)

    def pool_for(self, method: str, path: str) -> ThreadPool:
        if path.startswith(settings.STATIC_URL):
            return self.files
        if path == "/healthz":
            return self.probes
        if path.startswith("/lab/"):
            return self.lab
        if path.startswith("/files/") or path == "/accounts/reset/":
            return self.chores
        if method == "POST" and path.startswith("/accounts/") and path != "/accounts/sign-out/":
            return self.passwords
        return self.pages

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Daphne takes this from any client's header. Django would drop it from the path, and so a
        # stranger could choose the pool in which their guess at a password is checked.
        scope = scope | {"root_path": ""}
        broadcast.use_running_loop()
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        except OSError as error:  # A large body is kept in a temporary file.
            if not (outage := outage_behind(error)):
                raise
            return await self.send_response(unavailable(scope["method"], outage), send)
        pool = self.pool_for(scope["method"], scope["path"])
        swamped = pool is self.pages and sockets.is_swamped()
        response = None if swamped else await pool.serve(lambda: self.respond(scope, body))
        await self.send_response(response or unavailable(scope["method"]), send)

    def respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=self.__class__, scope=scope)
        with body:
            request, refused = self.create_request(scope, body)
            response = refused if request is None else self.get_response(request)
            assert response is not None
            whole = _whole(response)
            response.close()
        return whole


def _whole(response: HttpResponseBase) -> HttpResponseBase:
    """Daphne buffers all that it is sent, and a stream must be read in the thread that made it."""
    if not response.streaming:
        return response
    whole = HttpResponse(response, status=response.status_code, headers=response.headers)
    whole.cookies = response.cookies
    return whole
