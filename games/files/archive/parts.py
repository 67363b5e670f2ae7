"""What an archive holds of each model. No id, owner or share token is in it, or is read from it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db.models import Model, OuterRef
from django.utils.dateformat import format as format_date

from games.accounts.quota import check_quota, room_for_games
from games.files.archive import checks, training_checks, versions
from games.files.archive.versions import Data, Version
from games.models import (
    ArenaGame,
    ArenaMatch,
    Attempt,
    EngineMove,
    Game,
    Member,
    Review,
    SavedDifficulty,
    TrainingGame,
    TrainingRun,
    User,
    WeightSet,
)
from games.models.deletion_locks import wait_for_match, wait_for_run
from games.plugins.installation import title_of

ACCOUNT_FILE = "account.json"
VERSION = 1


class Account(msgspec.Struct):
    """Of the account, only `pace` and `search_view` are read back: the rest is the importer's."""

    advsearch: int  # The archive's version.
    pace: float
    username: str = ""
    email: str = ""
    joined: str = ""
    volume: int = 1
    volumes: int = 1
    search_view: str = ""


@dataclass(frozen=True)
class Part:
    name: str
    model: type[Model]
    parent: str  # The field that points at the owner, or at the row that this one is inside.
    fields: tuple[str, ...]
    # Raises InvalidInput for a row that the site could not have made. It works out the
    # fields that are left out, unless they start afresh.
    check: Callable[[Any], None]
    # The fields that earlier versions of the site did not write.
    optional: tuple[str, ...] = ()
    # Rows that agree in any of these lists of fields are versions of one row.
    identities: tuple[tuple[str, ...], ...] = ((),)
    version: Callable[[Any, Data], Version] = lambda ours, theirs: Version.SAME
    is_unique: Callable[[Any], bool] = lambda ours: False  # No second version is kept beside it.
    in_every_volume: bool = False
    inner: tuple["Part", ...] = ()
    noun: str = ""
    title: Callable[[Any], str] = str
    # These run under the owner's lock. `make_room` raises InvalidInput or TooManyError.
    make_room: Callable[[Any], None] = lambda row: None
    # How many more rows need no `make_room`. A part that can tell has its new rows added together.
    room: Callable[[User], int] | None = None
    once_saved: Callable[[Any], None] = lambda row: None
    lock: Callable[[Any], object] = lambda ours: None  # Against whatever else writes to it.
    before_replacing: Callable[[Any, Any], None] = lambda ours, theirs: None

    @property
    def file(self) -> str:
        return f"{self.name}.jsonl"

    def rows_of(self, parent: Model | OuterRef) -> Any:
        return self.model._default_manager.filter(**{self.parent: parent})


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# A line is more than one row and what is inside it, so `classes.py` writes, measures and reads it.
CLASSES = Part("classes", Member, "user", (), check=lambda row: None, noun="Classes")

# Weight sets come first, and in every volume, since difficulties name them.
PARTS = (
    Part(
        "weight_sets",
        WeightSet,
        "owner",
        _names("kind name evaluation weights updated"),
        training_checks.weight_set,
        identities=(("kind", "updated"), ("kind", "name")),
        version=versions.of_weight_set,
        in_every_volume=True,
        make_room=training_checks.make_room_for_weight_set,
        noun="Weight sets",
        title=lambda row: f"{row.rules.title} weights “{row.name}”",
    ),
    Part(
        "games",
        Game,
        "owner",
        _names("kind start moves seats seed flipped paused outcome reason created updated")
        + _names("inherited names tags notes digest exclusion"),
        checks.game,
        optional=("exclusion",),
        identities=(("seed", "created"), ("digest",)),
        version=versions.of_game,
        is_unique=lambda ours: ours.imported,
        make_room=lambda row: check_quota(row.owner),
        room=room_for_games,
        lock=lambda ours: Game.objects.select_for_update(no_key=True).filter(pk=ours.pk).exists(),
        before_replacing=versions.replace_game,
        inner=(
            Part(
                "engine_moves",
                EngineMove,
                "game",
                ("index", "record"),
                checks.engine_move,
                identities=(("index",),),
            ),
            Part(
                "reviews",
                Review,
                "game",
                ("moves", "assessments"),
                checks.review,
                version=versions.of_review,
                before_replacing=versions.replace_review,
            ),
        ),
        noun="Games",
        title=lambda row: f"{row.title}, {row.opponent}, begun {format_date(row.created, 'j F Y')}",
    ),
    Part(
        "difficulties",
        SavedDifficulty,
        "owner",
        ("kind", "choice"),
        checks.saved_difficulty,
        identities=(("kind",),),
        version=versions.of_difficulty,
        is_unique=lambda ours: True,
        noun="Difficulty settings",
        title=lambda row: f"The difficulty of {title_of(row.kind)}",
    ),
    Part(
        "matches",
        ArenaMatch,
        "owner",
        _names("kind contestants seed length minutes seconds_allowed seconds_spent created"),
        training_checks.match,
        identities=(("seed", "created"),),
        version=versions.of_match,
        make_room=training_checks.make_room_for_match,
        lock=wait_for_match,
        before_replacing=versions.replace_match,
        inner=(
            Part(
                "match_games",
                ArenaGame,
                "match",
                ("index", "moves", "searches"),
                training_checks.match_game,
                identities=(("index",),),
                version=versions.of_match_game,
            ),
        ),
        noun="Arena matches",
        title=lambda row: f"{row.rules.title} match, {row}",
    ),
    Part(
        "runs",
        TrainingRun,
        "owner",
        _names("plan_data origin length opponent created")
        + _names("state games_done tests seconds_spent complete"),
        training_checks.run,
        identities=(("created",),),
        version=versions.of_run,
        make_room=training_checks.make_room_for_run,
        lock=wait_for_run,
        before_replacing=versions.replace_run,
        inner=(
            Part(
                "run_games",
                TrainingGame,
                "run",
                _names("number bout_data result weights"),
                training_checks.run_game,
                identities=(("number",),),
            ),
        ),
        noun="Training runs",
        title=lambda row: f"The run of {row}",
        once_saved=training_checks.give_run_its_job,
    ),
    Part(
        "exercises",
        Attempt,
        "owner",
        _names("url title kind size seed answers checks solved helped updated"),
        checks.attempt,
        identities=(("url",),),
        version=versions.of_attempt,
        is_unique=lambda ours: True,
        before_replacing=versions.replace_attempt,
        noun="Exercises",
    ),
    CLASSES,
)
