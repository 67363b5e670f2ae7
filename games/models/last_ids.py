"""SQLite alters a table by copying it, and would then give a deleted game's id out again."""

from typing import Any

from django.db import connections
from django.db.migrations.recorder import MigrationRecorder

_before: dict[str, dict[str, int]] = {}  # By database and table.


def note_last_ids(using: str, **_: Any) -> None:
    connection = connections[using]
    if connection.vendor == "sqlite" and MigrationRecorder(connection).has_table():
        _before[using] = _last_ids(using)


def restore_last_ids(using: str, **_: Any) -> None:
    if before := _before.pop(using, None):
        now = _last_ids(using)
        lowered = [(last, table) for table, last in before.items() if now.get(table, last) < last]
        with connections[using].cursor() as cursor:
            cursor.executemany("UPDATE sqlite_sequence SET seq = %s WHERE name = %s", lowered)


def _last_ids(using: str) -> dict[str, int]:
    with connections[using].cursor() as cursor:
        cursor.execute("SELECT name, seq FROM sqlite_sequence")
        return dict(cursor.fetchall())
