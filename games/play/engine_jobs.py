"""The jobs of a game: the engine's move, and a hint."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from engine import Position, Settings
from games.jobs import slow_motion
from games.jobs.lease import Lease, LeaseLost
from games.jobs.search_job import run_search
from games.models import Game
from games.models.derived_fields import Exclusion
from games.play import queries
from games.play.log import locked, set_position
from games.play.search_record import HINT, SearchRecord
from games.play.seats import seats_of

# A hint searches as the top level does, however weak the opponent, but for no longer than this.
HINT_SECONDS = 1.5


def choose_move(lease: Lease) -> None:
    game = _game_answered(lease)
    position = game.position()
    difficulty = seats_of(game)[position.turn]
    assert difficulty is not None
    with _searched(lease, game, position, difficulty.settings, difficulty.name) as (held, record):
        lease.finish({"difficulty": difficulty.name})
        if held.seats != game.seats:
            held.exclusion = held.exclusion or Exclusion.CHANGE
        held.engine_moves.create(index=held.plies, record=record.as_json())
        set_position(held, position.play(record.move))


def find_hint(lease: Lease) -> None:
    game = _game_answered(lease)
    settings = replace(game.rules.levels[-1].settings, seconds=HINT_SECONDS)
    with _searched(lease, game, game.position(), settings, HINT) as (_, record):
        lease.finish(record.as_json())


def move_seed(game: Game) -> int:
    """Fixed by the game and the ply, so that a take-back does not fish for a worse reply."""
    return random.Random(f"{game.seed}:{game.plies}").getrandbits(31)


def _game_answered(lease: Lease) -> Game:
    game = queries.game.first(game=lease.job.game_id)
    if game is None or game.revision != lease.job.revision:
        raise LeaseLost
    return game


@contextmanager
def _searched(
    lease: Lease, game: Game, position: Position, settings: Settings, name: str
) -> Iterator[tuple[Game, SearchRecord]]:
    """Search with no lock held, then open the one transaction that stores everything."""
    pace = queries.pace.first(owner=game.owner_id) or 0
    searched = run_search(lease, position, replace(settings, seed=move_seed(game)), pace)
    record = SearchRecord.of(searched.result, name, searched.shortened)
    seconds = 0 if searched.shortened else max(pace - searched.result.seconds, 0)
    stages = slow_motion.stage_snapshots(searched, seconds)
    try:
        with locked(game.pk) as held:
            # A change of revision deletes the job, so a held lease means the same position.
            if stages and not lease.poll().stop_requested:
                slow_motion.schedule(lease.job, stages, seconds)
            yield held, record
    except Game.DoesNotExist:
        raise LeaseLost from None
