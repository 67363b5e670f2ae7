"""Makes the players, and afterwards reads their games. Run it in the site's environment.

The sessions are made directly: the hashing of 2,000 passwords is not what is being measured.
"""

import json
import os
import sys

import django


def enrol(count: int) -> list[str]:
    """The session keys of so many new users."""
    from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
    from django.contrib.sessions.backends.db import SessionStore
    from django.db import transaction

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
    return keys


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
    json.dump(enrol(int(sys.argv[1])) if sys.argv[1:] else persons_moves(), sys.stdout)
