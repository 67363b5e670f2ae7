"""A page's socket. It only pushes: whole frames, each once the last has been acknowledged."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.exceptions import ObjectDoesNotExist

from games.accounts.visitors import owner_of_session
from games.jobs import broadcast
from games.models import User

NOT_FOUND = 4404

# With no news, look this often for a lost message, a dead worker or an ended session.
POLL_SECONDS = 2.0


@dataclass(frozen=True, slots=True)
class Frame:
    html: str  # Empty if the page is up to date.
    wait: float  # Until it is worth looking again, unless news comes first.


class Feed(ABC):
    """One socket's view of one row that its visitor owns. Its methods use the database."""

    topic: str

    def __init__(self, pk: int, session_key: str | None, channel: str) -> None:
        self.pk = pk
        self.session_key = session_key
        self.channel = channel
        self.progress: bytes | None = None
        self._renew_at = 0.0

    @abstractmethod
    def topic_for(self, owner: User) -> str | None:
        """Where news of the row goes, or None if it is not theirs."""

    @abstractmethod
    def frame(self) -> Frame:
        """The row as it stands now."""

    def join(self) -> bool:
        owner = owner_of_session(self.session_key)
        topic = self.topic_for(owner) if owner else None
        if topic:
            self.topic = topic
        return bool(topic)

    def next_frame(self) -> Frame | None:
        """None once the row is gone, or the session no longer owns it."""
        with suppress(ObjectDoesNotExist):
            if self.join():
                self._keep_watching()
                return self.frame()
        return None

    def leave(self) -> None:
        broadcast.unwatch(self.channel)

    def _keep_watching(self) -> None:
        if time.monotonic() >= self._renew_at:
            broadcast.watch(self.topic, self.channel)
            self._renew_at = time.monotonic() + broadcast.WATCH.total_seconds() / 2


class FeedConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Route it with `FeedConsumer.as_asgi(feed_class=...)`, on a path that has a `pk`."""

    def __init__(self, feed_class: type[Feed]) -> None:
        super().__init__()
        self.feed_class = feed_class

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.news = asyncio.Event()
        self.acknowledged = asyncio.Event()
        self.streaming: asyncio.Task[None] | None = None
        # In a group, an error while streaming ends the consumer, and the page reconnects.
        async with asyncio.TaskGroup() as self.tasks:
            await super().__call__(scope, receive, send)

    async def connect(self) -> None:
        pk = self.scope["url_route"]["kwargs"]["pk"]
        self.feed = self.feed_class(pk, self.scope["session"].session_key, self.channel_name)
        if not await _in_thread(self.feed.join):
            await self.close(NOT_FOUND)
            return
        broadcast.use_running_loop()
        await self.channel_layer.group_add(self.feed.topic, self.channel_name)
        await self.accept()
        self.streaming = self.tasks.create_task(self.stream())

    async def disconnect(self, code: int) -> None:
        if self.streaming:
            self.streaming.cancel()
            await self.channel_layer.group_discard(self.feed.topic, self.channel_name)
            await _in_thread(self.feed.leave)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.acknowledged.set()

    async def topic_changed(self, event: dict[str, Any]) -> None:
        self.news.set()

    async def job_progress(self, event: dict[str, Any]) -> None:
        self.feed.progress = event["packed"]  # Only the newest is kept.
        self.news.set()

    async def stream(self) -> None:
        while frame := await _in_thread(self.feed.next_frame):
            look_again = asyncio.get_running_loop().time() + frame.wait
            if frame.html:
                self.acknowledged.clear()
                await self.send(frame.html)
                await self.acknowledged.wait()
            with suppress(TimeoutError):
                async with asyncio.timeout_at(look_again):
                    await self.news.wait()
            self.news.clear()
        await self.close(NOT_FOUND)


T = TypeVar("T")


async def _in_thread(work: Callable[[], T]) -> T:
    # On the shared thread, one slow query would stall every socket.
    result: T = await database_sync_to_async(work, thread_sensitive=False)()
    return result
