from contextlib import suppress
from typing import Any

from django.db import migrations, models

from engine import InvalidInput, Settings
from games.difficulty.choice import spelled_out
from games.models.derived_fields import fill_derived
from games.models.fields import JSONTextField
from games.play.search_record import was_made_by

FILLED = (
    "seats",
    "exclusion",
    "move_count",
    "last_position",
    "checkpoints",
    "opponent",
    "keywords",
)


def named(difficulty: dict[str, Any] | None) -> dict[str, Any] | None:
    if difficulty is None:
        return None
    settings = Settings.from_json(difficulty["settings"])
    return difficulty | {"name": spelled_out(difficulty["name"], settings)}


def fill(apps: Any, schema_editor: Any) -> None:
    """`update` leaves the time at which a game was last played."""
    alias = schema_editor.connection.alias  # A backup is migrated under another.
    games = apps.get_model("games", "Game").objects.using(alias)
    matches = apps.get_model("games", "ArenaMatch").objects.using(alias)
    for pk in list(games.values_list("pk", flat=True)):
        game = games.get(pk=pk)
        with suppress(InvalidInput):  # Its kind of game is no longer installed.
            game.seats = [named(seat) for seat in game.seats]
            fill_derived(game)
            records = game.engine_moves.values_list("record", flat=True)
            if not all(was_made_by(game.seats, game.kind, record) for record in records):
                game.exclusion = game.exclusion or "change"
        games.filter(pk=pk).update(**{name: getattr(game, name) for name in FILLED})
    for pk, contestants in list(matches.values_list("pk", "contestants")):
        matches.filter(pk=pk).update(contestants=[named(each) for each in contestants])


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.AddField("game", "checkpoints", JSONTextField(blank=True, default=list)),
        migrations.AddField("game", "last_position", JSONTextField(blank=True, default=list)),
        migrations.AddField("game", "move_count", models.PositiveIntegerField(default=0)),
        migrations.AddField(
            "game",
            "exclusion",
            models.CharField(
                blank=True,
                choices=[
                    ("position", "From a pasted position"),
                    ("replay", "Played on from a replay"),
                    ("change", "Difficulty changed in mid-game"),
                ],
                max_length=16,
            ),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
