"""Makes the players, and afterwards reads their games. Run it in the site's environment.

The sessions are made directly: the hashing of 2,000 passwords is not what is being measured.
"""

import json
import os
import random
import sys
from datetime import timedelta

import django

from engine import new_game, search
from engine.catalogue import GAMES

MAX_PLIES = 80


def enrol(count: int, with_jobs: int = 0) -> list[str]:
    """The session keys of so many new users."""
    from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
    from django.contrib.sessions.backends.db import SessionStore
    from django.db import transaction

    from games.difficulty import Difficulty, save_difficulty
    from games.models import User

    keys = []
    with transaction.atomic():
        for number in range(count):
            user, session = User.objects.create_user(f"student{number}"), SessionStore()
            session[SESSION_KEY] = str(user.pk)
            session[BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
            session[HASH_SESSION_KEY] = user.get_session_auth_hash()
            session.create()
            keys.append(str(session.session_key))
            for game in GAMES.values():
                if game.playable and number < with_jobs:
                    custom = Difficulty.custom(Difficulty.default(game).settings)
                    save_difficulty(user, game.name, custom)
    return keys


def with_games(*games: str) -> list[tuple[str, int]]:
    """For each KIND:SEED, a new user's session key, and the id of that game in their history."""
    from games.models import User
    from games.play.actions import start_game

    keys, played = enrol(len(games)), {game: casual_moves(*game.split(":")) for game in set(games)}
    return [
        (key, start_game(user, game.split(":")[0], (None, None), moves=played[game]).pk)
        for key, user, game in zip(keys, User.objects.order_by("pk"), games, strict=True)
    ]


def with_homework(students: int, exercises: int, working: int, seconds: int) -> dict[str, object]:
    """A class in which all but `working` students have handed in everything, often with a slip.

    Each of those has the form for their last exercise. The deadline is so many seconds away.
    """
    from django.db import transaction
    from django.utils import timezone

    from games.classes import homework, members
    from games.lab.practice.exercise import Kind
    from games.models import User

    (teachers, *keys), rng = enrol(students + 1), random.Random(0)
    teacher, *users = User.objects.order_by("pk")
    room, forms = members.make_class(teacher, "Search"), []
    kinds = [Kind.MINIMAX, Kind.CUTS, Kind.EXPECTIMINIMAX, Kind.MAXN, Kind.ALPHABETA]
    tasks = [{"kind": kinds[n % 5].value, "size": "medium", "pattern": n} for n in range(exercises)]
    later = timezone.now() + timedelta(days=1)
    assignment = room.assignments.create(title="Week 1", exercises=tasks, deadline=later)
    with transaction.atomic():
        for place, (key, user) in enumerate(zip(keys, users, strict=True)):
            member = room.members.create(user=user, name=user.username)
            for number in range(1, exercises + 1):
                paper = homework.Paper(homework.work_of(assignment, member, number))
                fields = {slot.field: paper.key.answer(slot) for slot in paper.key.slots}
                if rng.random() < 0.5:
                    slot = rng.choice(paper.key.points)
                    fields[slot.field] = (
                        "" if slot.part.is_tick else "7 " * len(fields[slot.field].split(","))
                    )
                if place < working and number == exercises:
                    forms.append((key, fields | {"work": str(paper.work.pk)}))
                else:
                    homework.hand_in(paper, member, paper.answers(fields), timezone.now())
    assignment.deadline = timezone.now() + timedelta(seconds=seconds)
    assignment.save()
    url, deadline = assignment.get_absolute_url(), assignment.deadline.timestamp()
    return {"url": url, "deadline": deadline, "teacher": teachers, "forms": forms}


def marked_work() -> dict[str, int]:
    """How much has a mark, and the queries that the teacher's grid takes."""
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from games.models import Assignment, Work

    assignment, client = Assignment.objects.get(), Client(SERVER_NAME="localhost")
    teacher = assignment.classroom.teachers.get().user
    assert teacher
    client.force_login(teacher, "django.contrib.auth.backends.ModelBackend")
    with CaptureQueriesContext(connection) as queries:
        assert client.get(assignment.get_absolute_url()).status_code == 200
    return {"queries": len(queries), "marked": Work.objects.exclude(mark=None).count()}


def casual_moves(kind: str, seed: str) -> tuple[str, ...]:
    """At level 2, whose many mistakes each need a review's second look."""
    rng, settings, position = random.Random(seed), GAMES[kind].levels[1].settings, new_game(kind)
    while position.ply < MAX_PLIES and position.outcome() is None:
        if position.at_chance:
            rolls, odds = zip(*position.chances(), strict=True)
            position = position.play(*rng.choices(rolls, odds))
        else:
            position = position.play(search(position, settings, seed=rng.getrandbits(20)).move)
    return position.history


def persons_moves() -> dict[int, list[tuple[int, str]]]:
    """Of each game, what the person played, and at which ply."""
    from games.models import Game
    from games.play.seats import person_to_move

    return {
        game.pk: [
            (ply, game.moves[ply])
            for ply, position in enumerate(game.positions()[:-1])
            if person_to_move(game, position)
        ]
        for game in Game.objects.all()
    }


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "advsearch_site.settings"
    django.setup()
    tasks = {
        "users": lambda *counts: enrol(*map(int, counts)),
        "games": with_games,
        "moves": persons_moves,
        "homework": lambda *counts: with_homework(*map(int, counts)),
        "marks": marked_work,
    }
    json.dump(tasks[sys.argv[1]](*sys.argv[2:]), sys.stdout)
