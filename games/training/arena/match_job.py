"""A match's job. A slice ends after any move, so that a slow game holds a worker no longer."""

import time
from typing import NamedTuple

from django.db import transaction
from django.db.models import F

from engine import Settings, search
from engine.learning.match import GameUnderWay, Match
from games.difficulty import Difficulty
from games.jobs import admission
from games.jobs.lease import Lease, LeaseLost
from games.models import ArenaGame, ArenaMatch
from games.training.arena.actions import games_played

SLICE_SECONDS = 0.5


class MoveSearch(NamedTuple):
    """What is kept of a search. With the contestant's settings, it is enough to repeat it."""

    seed: int | None
    depth: int
    nodes: int
    node_limit: int | None


def settings_of(match: ArenaMatch) -> list[Settings]:
    return [Difficulty.from_json(contestant).settings for contestant in match.contestants]


def play_slice(lease: Lease) -> None:
    match = ArenaMatch.objects.filter(job=lease.job).first()
    if match is None:
        raise LeaseLost
    began, until = time.thread_time(), time.monotonic() + SLICE_SECONDS
    first, second = settings_of(match)
    contest = Match(match.rules, first, second, match.seed)
    played, touched = games_played(match), []
    while played < match.length:
        game = match.games.filter(index=played).first() or ArenaGame(match=match, index=played)
        _play_on(lease, contest, game, until)
        touched.append(game)
        played += game.outcome is not None
        if time.monotonic() >= until:
            break
    spent = time.thread_time() - began
    with transaction.atomic():
        # The budget is not stretched to finish a pair.
        if played >= match.length or match.seconds_spent + spent >= match.seconds_allowed:
            lease.finish()
        else:
            admission.requeue(lease)
        ArenaMatch.objects.filter(pk=match.pk).update(seconds_spent=F("seconds_spent") + spent)
        for game in touched:
            game.save()


def _play_on(lease: Lease, contest: Match, game: ArenaGame, until: float) -> None:
    """At least one move, and then until the game or the slice ends."""
    under_way = GameUnderWay(contest, game.index, game.moves)
    ply = under_way.position.ply
    game.searches = {index: kept for index, kept in game.searches.items() if int(index) < ply}
    while under_way.position.outcome() is None:
        position, settings = under_way.position, under_way.settings
        # A long search renews the lease as it goes, and ends by an exception if the job is gone.
        result = search(position, settings, trace=1, watch=lambda _: _renew(lease))
        assert result.move is not None
        kept = MoveSearch(settings.seed, result.depth, result.nodes, result.replay.nodes)
        game.searches[str(position.ply)] = kept
        under_way.play(result.move)
        if time.monotonic() >= until:
            break
    end = under_way.position
    outcome = end.outcome()
    game.moves, game.reason = list(end.history), end.ending()
    game.outcome = None if outcome is None else int(outcome)


def _renew(lease: Lease) -> None:
    lease.poll()
