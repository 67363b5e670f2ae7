"""An imported game's digest covered its notes, and so changed with how a file was read."""

import hashlib
from itertools import islice
from typing import Any

import msgspec
from django.db import migrations

BATCH = 200


def renew_digests(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    imported = iter(list(games.exclude(digest="").values_list("pk", flat=True)))
    while keys := list(islice(imported, BATCH)):
        batch = list(games.filter(pk__in=keys))
        for game in batch:
            winner = game.outcome and (1 if game.outcome > 0 else -1)
            identity = [game.kind, game.start, game.moves, game.names, game.tags, winner]
            encoded = msgspec.json.encode(identity, order="sorted")
            game.digest = hashlib.sha256(encoded).hexdigest()[:32]
        games.bulk_update(batch, ["digest"])


class Migration(migrations.Migration):
    dependencies = [("games", "0003_job_open_claims")]
    operations = [migrations.RunPython(renew_digests, migrations.RunPython.noop)]
