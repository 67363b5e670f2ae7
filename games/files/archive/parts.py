"""What an archive holds of each model. No id, owner or share token is in it, or is read from it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db.models import Model

from games.files.archive import checks, training_checks
from games.models import (
    ArenaGame,
    ArenaMatch,
    Attempt,
    EngineMove,
    Game,
    Review,
    SavedDifficulty,
    TrainingGame,
    TrainingRun,
    WeightSet,
)

ACCOUNT_FILE = "account.json"
VERSION = 1


class Account(msgspec.Struct):
    """Only the pace is read back: the rest belongs to the account that imports."""

    advsearch: int  # The archive's version.
    pace: float
    username: str = ""
    email: str = ""
    joined: str = ""


@dataclass(frozen=True)
class Part:
    name: str
    model: type[Model]
    parent: str  # The field that points at the owner, or at the row that this one is inside.
    fields: tuple[str, ...]
    # Raises InvalidInput for a row that the site could not have made, and fills in `rebuilt`.
    check: Callable[[Any], None]
    # The fields that are left out: `check` works them out, or they start afresh.
    rebuilt: tuple[str, ...] = ()
    # A row that agrees in these with one that the owner has is the same row.
    identity: tuple[str, ...] = ()
    inner: tuple["Part", ...] = ()
    noun: str = ""
    once_saved: Callable[[Any], None] = lambda row: None

    @property
    def file(self) -> str:
        return f"{self.name}.jsonl"

    def rows_of(self, parent: Model) -> Any:
        return self.model._default_manager.filter(**{self.parent: parent})


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Weight sets come first, since difficulties name them.
PARTS = (
    Part(
        "weight_sets",
        WeightSet,
        "owner",
        _names("kind name evaluation weights updated"),
        training_checks.weight_set,
        identity=("kind", "updated"),
        noun="Weight sets",
    ),
    Part(
        "games",
        Game,
        "owner",
        _names("kind start moves seats seed flipped paused outcome reason created updated")
        + _names("inherited names tags notes digest"),
        checks.game,
        _names("rolls revision person_revision version plies human_side opponent keywords"),
        identity=("seed", "created"),
        inner=(
            Part("engine_moves", EngineMove, "game", ("index", "record"), checks.engine_move),
            Part(
                "reviews",
                Review,
                "game",
                ("moves", "assessments"),
                checks.review,
                _names("job accuracy decisions errors"),
            ),
        ),
        noun="Games",
    ),
    Part(
        "difficulties",
        SavedDifficulty,
        "owner",
        ("kind", "choice"),
        checks.saved_difficulty,
        identity=("kind",),
        noun="Difficulty settings",
    ),
    Part(
        "matches",
        ArenaMatch,
        "owner",
        _names("kind contestants seed length minutes seconds_allowed seconds_spent created"),
        training_checks.match,
        identity=("seed", "created"),
        inner=(
            Part(
                "match_games",
                ArenaGame,
                "match",
                ("index", "moves", "searches"),
                training_checks.match_game,
                ("outcome", "reason"),
            ),
        ),
        noun="Arena matches",
    ),
    Part(
        "runs",
        TrainingRun,
        "owner",
        _names("plan_data origin length opponent created")
        + _names("state games_done tests seconds_spent complete"),
        training_checks.run,
        identity=("created",),
        inner=(
            Part(
                "run_games",
                TrainingGame,
                "run",
                _names("number bout_data result weights"),
                training_checks.run_game,
            ),
        ),
        noun="Training runs",
        once_saved=training_checks.give_run_its_job,
    ),
    Part(
        "exercises",
        Attempt,
        "owner",
        _names("url title kind size seed answers checks solved helped updated"),
        checks.attempt,
        identity=("url",),
        noun="Exercises",
    ),
)
