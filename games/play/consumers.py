"""The game's socket. It only pushes: whole frames, each once the last has been acknowledged."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.template.loader import render_to_string

from games.accounts.visitors import owner_of_session
from games.jobs import broadcast, pool
from games.models import Game
from games.models.job import game_topic
from games.play import actions
from games.play.scene import Scene, read_scene

NOT_FOUND = 4404

# With no news, look this often for a lost message, a dead worker or an ended session.
POLL_SECONDS = 2.0


@dataclass(frozen=True, slots=True)
class Frame:
    html: str  # Empty if the page is up to date.
    wait: float  # Until it is worth looking again, unless news comes first.


class Feed:
    """One socket's view of one game. Its methods use the database."""

    def __init__(self, game_id: int, session_key: str | None, channel: str) -> None:
        self.game_id = game_id
        self.session_key = session_key
        self.channel = channel
        self.topic = game_topic(game_id)
        self.progress: bytes | None = None
        self._sent: tuple[int, ...] = ()
        self._renew_at = 0.0

    def allowed(self) -> bool:
        owner = owner_of_session(self.session_key)
        return owner is not None and owner.games.filter(pk=self.game_id).exists()

    def next_frame(self) -> Frame | None:
        """None once the game is gone, or the session no longer owns it."""
        with suppress(Game.DoesNotExist):
            if self.allowed():
                self._keep_watching()
                live = broadcast.Progress.unpack(self.progress) if self.progress else None
                return self._frame_of(read_scene(self.game_id, live))
        return None

    def leave(self) -> None:
        broadcast.unwatch(self.channel)

    def _frame_of(self, scene: Scene) -> Frame:
        html = ""
        if scene.order > self._sent:
            self._sent = scene.order
            html = render_to_string("play/frame.html", {"scene": scene, "oob": True})
        if scene.job and scene.job.abandoned:
            pool.redeliver(scene.job)
        elif scene.engine_is_due and html:
            return Frame(html, 0)
        elif scene.engine_is_due:
            # The page has acknowledged the last move, so somebody is there to see the next.
            actions.continue_game(self.game_id, scene.revision)
        wait = scene.seconds_to_next_stage
        return Frame(html, POLL_SECONDS if wait is None else wait)

    def _keep_watching(self) -> None:
        if time.monotonic() >= self._renew_at:
            broadcast.watch(self.topic, self.channel)
            self._renew_at = time.monotonic() + broadcast.WATCH.total_seconds() / 2


class GameConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.news = asyncio.Event()
        self.acknowledged = asyncio.Event()
        self.streaming: asyncio.Task[None] | None = None
        # In a group, an error while streaming ends the consumer, and the page reconnects.
        async with asyncio.TaskGroup() as self.tasks:
            await super().__call__(scope, receive, send)

    async def connect(self) -> None:
        game_id = self.scope["url_route"]["kwargs"]["pk"]
        self.feed = Feed(game_id, self.scope["session"].session_key, self.channel_name)
        if not await _in_thread(self.feed.allowed):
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
