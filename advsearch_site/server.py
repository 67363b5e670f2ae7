"""Daphne, with what it lacks: a cap on request bodies, and hooks for starting and stopping."""

import asyncio
from collections.abc import Callable

import daphne.server
from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from twisted.python.failure import Failure
from twisted.web.http import HTTPChannel

from advsearch_site import process
from advsearch_site.asgi import application
from games.jobs import rounds

LINGER_SECONDS = 5


class CannotListenError(Exception):
    """The address is in use, or is not ours to take."""


class CappedChannel(HTTPChannel):  # type: ignore[misc]
    """An HTTP connection that refuses a large body. Daphne would store all of it first."""

    body_bytes = 0
    refused = False

    def allHeadersReceived(self) -> None:  # noqa: N802
        self.body_bytes = 0
        if (self.length or 0) > self.most_bytes():
            self.refuse()
        else:
            super().allHeadersReceived()

    def rawDataReceived(self, data: bytes) -> None:  # noqa: N802
        # A chunked body declares no length, so it is counted as it comes.
        self.body_bytes += len(data)
        if self.length is None and self.body_bytes > self.most_bytes():
            self.refuse()
        if not self.refused:
            super().rawDataReceived(data)

    def is_import(self) -> bool:
        return bool(self._command == b"POST" and self._path == reverse("files:import").encode())

    def most_bytes(self) -> int:
        usual: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        return settings.IMPORT_MOST_BYTES if self.is_import() else usual

    def reason(self) -> tuple[str, str]:
        """A media type, and the text."""
        if self.is_import():
            context = {"megabytes": self.most_bytes() // 2**20}
            return "text/html; charset=utf-8", render_to_string("files/too_large.html", context)
        return "text/plain", f"A request may hold {self.most_bytes()} bytes at most.\n"

    def refuse(self) -> None:
        if self.refused:
            return
        self.refused = True
        kind, reason = (text.encode() for text in self.reason())
        self.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: %s\r\n"
            b"Content-Length: %d\r\n\r\n%s" % (kind, len(reason), reason)
        )
        # Closing on a client that is still sending would reset the connection and lose the answer.
        self.callLater(LINGER_SECONDS, self.transport.loseConnection)


class Server(daphne.server.Server):  # type: ignore[misc]
    def __init__(self, host: str, port: int, on_listening: Callable[[int], None]) -> None:
        interface = host.replace(":", r"\:")
        endpoint = f"tcp:port={port}:interface={interface}:backlog=512"
        super().__init__(application, [endpoint], ready_callable=self.prepare)
        self.on_listening = on_listening
        self.listen_failure = ""

    def run(self) -> None:
        super().run()
        if self.listen_failure:
            raise CannotListenError(self.listen_failure)

    def listen_error(self, failure: Failure) -> None:
        cause = getattr(failure.value, "socketError", failure.value)
        self.listen_failure = getattr(cause, "strerror", None) or str(cause)
        self.stop()

    def prepare(self) -> None:
        self.http_factory.protocol = CappedChannel
        asyncio.get_event_loop().call_soon(self.start_work)

    def start_work(self) -> None:
        process.prepare()
        if not settings.REDIS_URL:
            rounds.start()
        _, port = self.listening_addresses[0]
        self.on_listening(port)

    def kill_all_applications(self) -> object:
        """Daphne calls this on Ctrl-C and SIGTERM."""
        process.wind_down()
        # Daphne trips over a connection that has no application, such as a half-sent request.
        for details in self.connections.values():
            if "application_instance" not in details:
                details["application_instance"] = asyncio.ensure_future(asyncio.sleep(0))
        return super().kill_all_applications()
