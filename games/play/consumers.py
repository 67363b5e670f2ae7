"""What a game's socket sends."""

from django.template.loader import render_to_string

from games.jobs import broadcast, pool
from games.jobs.sockets import POLL_SECONDS, Feed, Frame
from games.models import User
from games.models.job import game_topic
from games.play import actions
from games.play.scene import read_scene


class GameFeed(Feed):
    _sent: tuple[int, ...] = ()

    def topic_for(self, owner: User) -> str | None:
        return game_topic(self.pk) if owner.games.filter(pk=self.pk).exists() else None

    def frame(self) -> Frame:
        live = broadcast.Progress.unpack(self.progress) if self.progress else None
        scene = read_scene(self.pk, live)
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
            actions.continue_game(self.pk, scene.revision)
        wait = scene.seconds_to_next_stage
        return Frame(html, POLL_SECONDS if wait is None else wait)
