from datetime import timedelta

import pytest
from django.forms import model_to_dict
from django.utils import timezone

from games.models import Game
from games.models.prepared_queries import Given, Prepared

pytestmark = pytest.mark.databases


def test_a_prepared_query_gives_what_the_orm_gives(user, logged_game):
    games = [logged_game(user, moves=moves, tags={"b": "’", "a": "%s"}) for moves in ("", "44")]
    numbered = Prepared(lambda: Game.objects.filter(pk=Given("pk")))
    for game in games:
        found, expected = numbered.get(pk=game.pk), Game.objects.get(pk=game.pk)
        assert model_to_dict(found) == model_to_dict(expected)
        assert (found.updated, found.paused) == (expected.updated, False)
    with pytest.raises(Game.DoesNotExist):
        numbered.get(pk=0)


def test_times_and_text_are_given_as_values(user, logged_game):
    game = logged_game(user)
    changed = Prepared(
        lambda: Game.objects.filter(updated__gt=Given("since"), kind=Given("kind")).values_list(
            "pk", flat=True
        )
    )
    earlier = game.updated - timedelta(microseconds=1)
    assert changed.all(since=earlier, kind="connect4") == [game.pk]
    assert changed.all(since=timezone.now(), kind="connect4") == []
    assert changed.all(since=earlier, kind="' OR ''='") == []
