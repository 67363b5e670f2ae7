"""Copying every row between two databases with the same schema, SQLite or PostgreSQL.

Django's dumpdata and loaddata would cut times to milliseconds, hold all the rows in memory, and
hand out the ids of deleted rows again.
"""

from itertools import chain, islice

from django.apps import apps
from django.core.management.color import no_style
from django.db import DataError, connections
from django.db.models import AutoField, Model

from advsearch_site.database.schema import UnfitDatabaseError

BATCH = 100


def replace_rows(source: str, target: str) -> None:
    """Call it in a transaction on `target`, which checks foreign keys only when it ends."""
    models = apps.get_models(include_auto_created=True)
    operations = connections[target].ops
    tables = [model._meta.db_table for model in models]
    operations.execute_sql_flush(operations.sql_flush(no_style(), tables, reset_sequences=True))
    for model in models:
        try:
            _copy_table(model, source, target)
        except DataError as error:
            raise UnfitDatabaseError(
                f"a row of {model._meta.db_table} does not fit in this database: {error}"
            ) from error
        # A session names its guest by id, so an id that has been used must never come again.
        if isinstance(model._meta.pk, AutoField) and (last := _last_id(model, source)):
            _set_last_id(model, target, last)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    """Not by `bulk_create`, which would stamp the rows with today's date."""
    connection, fields = connections[target], model._meta.concrete_fields
    quoted = connection.ops.quote_name
    columns = ", ".join(quoted(str(field.column)) for field in fields)
    places = f"({', '.join(['%s'] * len(fields))})"
    insert = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES "
    stored = model._base_manager.using(source).order_by("pk")
    rows = (
        [
            field.get_db_prep_save(value, connection)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(BATCH)
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.execute(insert + ", ".join([places] * len(batch)), list(chain(*batch)))


def _last_id(model: type[Model], alias: str) -> int | None:
    table, column = model._meta.db_table, model._meta.pk.column
    with connections[alias].cursor() as cursor:
        if connections[alias].vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", [table, column]
            )
        last: int | None = cursor.fetchone()[0]
    return last


def _set_last_id(model: type[Model], alias: str, last: int) -> None:
    table, column = model._meta.db_table, model._meta.pk.column
    with connections[alias].cursor() as cursor:
        if connections[alias].vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, column, last]
            )
