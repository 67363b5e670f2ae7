"""Dividing an archive into files, each of which is small enough to import and stands alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import JSONField, OuterRef, Subquery, Sum, TextField, Value
from django.db.models.functions import Coalesce, Length

from games.files.archive import classes
from games.files.archive.parts import CLASSES, PARTS, Part
from games.models import User

# What a site takes by default. One that takes more still writes files that any other can read.
MAX_VOLUME_BYTES = 64 * 2**20
# The share of the upload limit that is planned for, and that a file may reach as its rows grow.
PLANNED, FULL = 0.85, 0.95
# For a row's short fields. A line is charged far more, as it also takes time to import.
INNER_ROW_BYTES, LINE_BYTES = 200, 10_000


class Cursor(NamedTuple):
    """In the order in which an archive is written."""

    part: int
    pk: int


@dataclass(frozen=True)
class Volume:
    """The rows from `start` up to `end`. What changes meanwhile leaves no gap between volumes."""

    number: int = 1
    count: int = 1
    start: Cursor = Cursor(0, 0)  # noqa: RUF009
    end: Cursor = Cursor(len(PARTS), 0)  # noqa: RUF009

    def rows_of(self, owner: User, part: Part) -> Any:
        rows, index = part.rows_of(owner).order_by("pk"), PARTS.index(part)
        if part.in_every_volume:
            return rows
        if index == self.start.part:
            rows = rows.filter(pk__gte=self.start.pk)
        if index == self.end.part:
            rows = rows.filter(pk__lt=self.end.pk)
        return rows if self.start.part <= index <= self.end.part else rows.none()

    def fits(self, owner: User) -> bool:
        return not any(_breaks(owner, self, FULL))


WHOLE = Volume()


def volumes_of(owner: User) -> list[Volume]:
    places = [WHOLE.start, *_breaks(owner, WHOLE, PLANNED), WHOLE.end]
    count = len(places) - 1
    return [Volume(n + 1, count, places[n], places[n + 1]) for n in range(count)]


def _breaks(owner: User, volume: Volume, share: float) -> Iterator[Cursor]:
    """Where each further file must begin. Sizes are unpacked, so the zip file is smaller still."""
    room, used = share * min(settings.IMPORT_MAX_BYTES, MAX_VOLUME_BYTES), 0
    for index, part in enumerate(PARTS):
        if part.in_every_volume:
            continue
        rows = volume.rows_of(owner, part).annotate(archived=_size(part, LINE_BYTES))
        for pk, size in list(rows.values_list("pk", "archived")):
            if used and used + size > room:
                yield Cursor(index, pk)
                used = 0
            used += size


def _size(part: Part, allowance: int) -> Any:
    """The database measures each row, so that none has to be loaded."""
    size: Any = Value(allowance)
    if part is CLASSES:
        return size + classes.size()
    for name in part.fields:
        if isinstance(part.model._meta.get_field(name), JSONField | TextField):
            size += Length(name)
    for inner in part.inner:
        rows = inner.rows_of(OuterRef("pk")).order_by().values(inner.parent)
        total = rows.annotate(total=Sum(_size(inner, INNER_ROW_BYTES))).values("total")
        size += Coalesce(Subquery(total), 0)
    return size
