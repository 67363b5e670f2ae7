"""One of everything that a visitor can own, and the visitors who might want it."""

from dataclasses import dataclass

from django.apps import apps
from django.test import Client

from engine.catalogue import GAMES
from engine.learning.samuel.plan import Plan
from games.accounts.visitors import GUEST_KEY
from games.difficulty import Difficulty, save_difficulty
from games.jobs.runner import run_job
from games.models import ArenaMatch, Game, Job, Share, TrainingRun, User, WeightSet
from games.play.actions import start_game
from games.training.arena.actions import start_match
from games.training.runs.actions import start_run
from games.training.weights.store import save_weight_set

KIND = "connect4"
MARK = "quokka"  # In every name that the owner chose, so that a page which leaks one shows it.
PASSWORD = "correct horse"


def browser_of(visitor):
    client = Client()
    if visitor.is_guest:
        session = client.session
        session[GUEST_KEY] = visitor.pk
        session.save()
    else:
        client.force_login(visitor, "django.contrib.auth.backends.ModelBackend")
    return client


def strangers():
    return {
        "another user": browser_of(User.objects.create_user("grace", password=PASSWORD)),
        "a guest": browser_of(User.create_guest()),
        "a visitor with no session": Client(),
    }


def everything_stored():
    """But for sessions, in which a refused visitor may be left a message."""
    models = apps.get_app_config("games").get_models()
    return {model: list(model.objects.order_by("pk").values()) for model in models}


@dataclass(frozen=True)
class Belongings:
    owner: User
    game: Game
    share: Share
    weight_set: WeightSet
    run: TrainingRun
    match: ArenaMatch

    @classmethod
    def of(cls, owner):
        owner.pace, owner.search_view = 0, "everything"
        owner.save()
        weight_set = save_weight_set(owner, KIND, MARK, {})
        level = Difficulty.of_level(GAMES[KIND], 1).weighted(weight_set)
        save_difficulty(owner, KIND, level)
        game = start_game(owner, KIND, (level, None))
        run = start_run(owner, Plan.of(KIND, "random", depth=1), MARK, 1, "shipped")
        match = start_match(owner, KIND, [level, level], length=2, minutes=1)
        while job := Job.objects.filter(state=Job.State.QUEUED).first():
            run_job(job.pk)
        return cls(owner, game, Share.objects.create(game=game), weight_set, run, match)

    def row_named_by(self, route):
        """What the route's `pk` stands for. The first word that tells is the one that counts."""
        rows = {
            "games": self.game,
            "game": self.game,
            "weights": self.weight_set,
            "runs": self.run,
            "arena": self.match,
            "classes": self.game,  # Any id will do: test_classes.py has the real ones.
        }
        words = [word for word in route.template.split("/") if word in rows]
        assert words, f"Add to Belongings the kind of row that {route} names."
        return rows[words[0]]

    def path(self, route, **changes):
        values = {
            "kind": KIND,
            "slug": "minimax",
            "index": 0,
            "ply": 0,
            "number": 1,
            "member": 1,
            **{"count": 1, "start_part": 0, "start_pk": 0, "end_part": 9, "end_pk": 0},
            "token": self.share.token,
            "uidb64": "MQ",
            "app_label": "games",
            "object_id": (self.game if "/game/" in route.template else self.owner).pk,
            "id": self.owner.pk,
            "content_type_id": 1,
            "url": "anything/",
        }
        if "pk" in route.parameters:
            values["pk"] = self.row_named_by(route).pk
        return route.template % (values | changes)
