"""Queries that are built once and run many times.

The ORM takes several times longer to build a simple query than the database takes to answer it, and
each move makes some twenty. Those are written as querysets with a `Given` for each value:

    game_numbered = Prepared(lambda: Game.objects.filter(pk=Given("pk")))
    game_numbered.get(pk=7)
"""

from collections.abc import Callable
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import connection, models
from django.db.backends.base.base import BaseDatabaseWrapper

Row = TypeVar("Row")


class Given(models.Expression):
    """A value that comes with each run: an integer, a string or a datetime."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=models.Field())
        self.name = name

    def as_sql(self, compiler: object, connection: BaseDatabaseWrapper) -> tuple[str, Any]:
        return "%s", (self,)


class Prepared(Generic[Row]):
    """Gives whole instances or, from a flat `values_list`, values. It follows no relation."""

    def __init__(self, build: Callable[[], "models.QuerySet[Any, Row]"]) -> None:
        self.build = build

    def get(self, **values: object) -> Row:
        """Raises the model's DoesNotExist."""
        for row in self.all(**values):
            return row
        raise self.build().model.DoesNotExist

    def first(self, **values: object) -> Row | None:
        return next(iter(self.all(**values)), None)

    def all(self, **values: object) -> list[Row]:
        sql, parameters, make = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(sql, [_value(each, values) for each in parameters])
            return [make(list(row)) for row in cursor.fetchall()]

    @cached_property
    def _compiled(self) -> tuple[str, tuple[Any, ...], Callable[[list[Any]], Row]]:
        queryset = self.build()
        compiler = queryset.query.get_compiler(queryset.db)
        sql, parameters = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])

        def make(row: list[Any]) -> Any:
            for index, (functions, column) in converters.items():
                for convert in functions:
                    row[index] = convert(row[index], column, connection)
            if queryset.query.selected:
                return row[0]
            return queryset.model.from_db(connection.alias, None, row)

        return sql, tuple(parameters), make


def _value(parameter: object, values: dict[str, object]) -> Any:
    value = values[parameter.name] if isinstance(parameter, Given) else parameter
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
