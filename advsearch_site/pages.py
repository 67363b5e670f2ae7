"""Pages, made by Django's WSGI application in a few threads that keep their database connections.

Django's ASGI handler starts a thread and opens a connection for every request, and changes threads
several times in each. Its memory would grow with the visitors, and it would never refuse one.
"""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache, lru_cache, partial
from types import SimpleNamespace
from typing import Any
from urllib.parse import unquote_to_bytes

from django.core.wsgi import get_wsgi_application
from django.urls import Resolver404, resolve
from twisted.web.wsgi import WSGIResource

from advsearch_site import static_files
from advsearch_site.error_pages import unavailable
from games import cores
from games.jobs import sockets
from games.thread_pools import ARRIVAL, HOMEWORK, LAB, PAGES, PASSWORDS, Pool

logger = logging.getLogger(__name__)


class Queue:
    """The requests that wait for a pool's threads. A short rush is waited out.

    Once one request has waited in vain the load is more than a rush, and a long wait would only
    make every answer late. Then requests are refused quickly, until the queue has stayed short.
    """

    HASTE, CALM = 0.5, 3.0

    def __init__(self, pool: Pool) -> None:
        settle = None if pool in (PAGES, LAB, HOMEWORK) else cores.use_all
        self.threads = ThreadPoolExecutor(pool.threads, pool.name, settle)
        self.patience = pool.patience
        self.overloaded_until = 0.0

    def join(self, request: Any, respond: Callable[[], None]) -> None:
        def give_up() -> None:
            if turn.cancel():
                self.overloaded_until = time.monotonic() + self.CALM
                refuse(request)

        # Twisted would close the body if the client left while a thread was reading it.
        body, request.content = request.content, None
        turn = self.threads.submit(respond)
        turn.add_done_callback(lambda _: body.close())
        patience = self.HASTE if time.monotonic() < self.overloaded_until else self.patience
        timer = asyncio.get_running_loop().call_later(patience, give_up)
        request.notifyFinish().addBoth(lambda _: timer.cancel()).addBoth(lambda _: turn.cancel())


class Pages:
    """Answers Twisted's requests."""

    def __init__(self) -> None:
        self.files = static_files.hashed_files()
        self.django, self.queue_of = get_wsgi_application(), cache(Queue)

    def render(self, request: Any) -> None:
        takes_gzip = b"gzip" in (request.getHeader(b"Accept-Encoding") or b"")
        if request.method == b"GET" and (file := self.files.get((request.path, takes_gzip))):
            answer(request, *file)
            return
        path = b"/" + unquote_to_bytes(request.path.removeprefix(b"/"))
        pool = pool_for(request.method.upper(), path)
        if pool is PAGES and sockets.is_swamped():
            refuse(request)
            return
        request.prepath, request.postpath = [], [path[1:]]
        _tidy_headers(request)
        # The reactor's own `callFromThread` would take two turns of the loop.
        loop = SimpleNamespace(callFromThread=asyncio.get_running_loop().call_soon_threadsafe)
        threads = SimpleNamespace(callInThread=lambda run: self.queue_of(pool).join(request, run))
        WSGIResource(loop, threads, partial(self.respond, time.time())).render(request)

    def respond(self, arrival: float, environ: dict[str, Any], start_response: Any) -> list[bytes]:
        """In one piece. Twisted would not close a response whose client had left."""
        try:
            with closing(self.django(environ | {ARRIVAL: arrival}, start_response)) as chunks:
                return [b"".join(chunks)]
        except Exception:
            logger.exception("An answer could not be made")  # Daphne discards Twisted's log.
            raise


@lru_cache(1024)
def pool_for(method: bytes, path: bytes) -> Pool:
    try:
        pool = getattr(resolve(path.decode(errors="replace")).func, "pool", PAGES)
    except Resolver404:
        return PAGES
    return PAGES if pool is PASSWORDS and method != b"POST" else pool


def _tidy_headers(request: Any) -> None:
    headers = request.requestHeaders
    for name, _ in list(headers.getAllRawHeaders()):
        if b"_" in name:  # In WSGI it would pass for a header that the proxy has set.
            headers.removeHeader(name)
    headers.setRawHeaders(b"Cookie", [b"; ".join(headers.getRawHeaders(b"Cookie", []))])
    # A chunked body declares no length, and Django would read none of it.
    headers.setRawHeaders(b"Content-Length", [b"%d" % request.content.seek(0, os.SEEK_END)])
    request.content.seek(0)


def answer(request: Any, headers: dict[str, str], body: bytes) -> None:
    for name, value in headers.items():
        request.setHeader(name, value)
    request.setHeader(b"Content-Length", b"%d" % len(body))
    request.write(body)
    request.finish()


def refuse(request: Any) -> None:
    page = unavailable(request.method.decode())
    request.setResponseCode(page.status_code)
    answer(request, dict(page.items()), page.content)
