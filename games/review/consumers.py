"""What a review's socket sends while it runs."""

from django.template.loader import render_to_string

from games.jobs import pool
from games.jobs.sockets import POLL_SECONDS, Feed, Frame
from games.models import Game, User
from games.play.moves import rounds_of
from games.review.overview import Overview
from games.review.reviewing import review_topic


class ReviewFeed(Feed):
    _sent: tuple[object, ...] = ()

    def topic_for(self, owner: User) -> str | None:
        return review_topic(self.pk) if owner.games.filter(pk=self.pk).exists() else None

    def frame(self) -> Frame:
        game = Game.objects.select_related("review__job").get(pk=self.pk)
        overview = Overview(game, rounds_of(game.positions()))
        if overview.job and overview.job.abandoned:
            pool.redeliver(overview.job)
        progress = (overview.state, len(overview.assessments))
        if progress == self._sent:
            return Frame("", POLL_SECONDS)
        self._sent = progress
        context = {"game": game, "overview": overview, "oob": True}
        return Frame(render_to_string("review/frame.html", context), POLL_SECONDS)
