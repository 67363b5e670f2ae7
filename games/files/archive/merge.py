"""Adding the lines of an archive to what the owner has."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import Enum, auto
from typing import Any

from django.db import transaction
from django.db.models import Field, Model
from django.utils import timezone

from engine import InvalidInput
from games.files.archive import classes
from games.files.archive.parts import CLASSES, Part
from games.files.archive.versions import Data, Version
from games.models import User

EARLIEST = datetime(2000, 1, 1, tzinfo=UTC)


class Effect(Enum):
    ADDED = auto()
    UPDATED = auto()
    PRESENT = auto()
    ADDED_BESIDE = auto()  # The owner's differs, and both are kept.
    LEFT_OUT = auto()  # The owner's differs, and there can be only one.


@dataclass(frozen=True)
class CheckedRow:
    """A row that is not yet saved, and those inside it by the name of their part."""

    row: Model
    inner: dict[str, list["CheckedRow"]]

    def data(self) -> Data:
        """Like its line of the archive, with what the checks have worked out or mended."""
        inner = {name: [each.data() for each in rows] for name, rows in self.inner.items()}
        return vars(self.row) | inner


class Merge:
    """Of one part of one archive."""

    def __init__(self, owner: User, part: Part) -> None:
        self.owner, self.part = owner, part
        # The owner's rows by identity, since no index of the database finds them.
        self._ids: defaultdict[tuple[Any, ...], list[int]] = defaultdict(list)
        self._last_id = 0
        # Two lines may be two versions of one row, and then each keeps its own.
        self._matched: set[int] = set()

    def add(self, data: Data) -> tuple[Effect, Any]:
        """Returns the owner's row that the line now is, or that it gave way to."""
        part = self.part
        if part is CLASSES:
            own, is_new, has_gained = classes.restore(self.owner, data)
            return Effect.ADDED if is_new else Effect.UPDATED if has_gained else Effect.PRESENT, own
        data = data | _values(part, data)
        ours, version = self._counterpart(data)
        if ours and version is Version.DIFFERENT and part.is_unique(ours):
            return Effect.LEFT_OUT, ours
        if ours and version <= Version.OLDER and not any(_lacking(part, ours, data)):
            self._matched.add(ours.pk)
            return Effect.PRESENT, ours
        theirs = _checked(part, self.owner, data)  # Before the lock is taken, since it is slow.
        data = theirs.data()
        with transaction.atomic():
            self.owner.lock()
            if ours:
                part.lock(ours)
            ours, version = self._counterpart(data)  # It may have been played on, or imported.
            if ours and version is not Version.DIFFERENT:
                effect, row = _update(part, ours, version, theirs, data), ours
            else:
                part.make_room(theirs.row)
                _insert(part, self.owner, theirs)
                effect, row = Effect.ADDED_BESIDE if ours else Effect.ADDED, theirs.row
        self._matched.add(row.pk)
        return effect, row

    def add_together(self, batch: Iterable[Data]) -> bool:
        """All in one transaction, if they are new and have room. Or else none: use `add`."""
        part = self.part
        if part.room is None or not (lines := list(batch)):
            return False
        self._note_new_rows()
        if not all(self._are_new([_values(part, data)]) for data in lines):
            return False
        theirs = [_checked(part, self.owner, data) for data in lines]
        with transaction.atomic():
            self.owner.lock()
            self._note_new_rows()
            are_new = self._are_new(vars(each.row) for each in theirs)
            if not are_new or len(theirs) > part.room(self.owner):
                return False
            for each in theirs:
                _insert(part, self.owner, each)
        self._matched.update(each.row.pk for each in theirs)
        return True

    def _are_new(self, rows: Iterable[Data]) -> bool:
        """Whether none is a version of one of the owner's, or of another of them."""
        keys = [key for data in rows for key in _keys(self.part, data)]
        return len(set(keys)) == len(keys) and not any(key in self._ids for key in keys)

    def _counterpart(self, data: Data) -> tuple[Model | None, Version]:
        self._note_new_rows()
        ids = {pk for key in _keys(self.part, data) for pk in self._ids.get(key, ())}
        rows = self.part.rows_of(self.owner).filter(pk__in=ids).order_by("pk") if ids else ()
        compared = ((row, self.part.version(row, data)) for row in rows)
        free = (
            (row, version)
            for row, version in compared
            if version is Version.SAME or self.part.is_unique(row) or row.pk not in self._matched
        )
        return min(free, key=lambda pair: pair[1], default=(None, Version.DIFFERENT))

    def _note_new_rows(self) -> None:
        names = {name for identity in self.part.identities for name in identity}
        new = self.part.rows_of(self.owner).filter(pk__gt=self._last_id).order_by("pk")
        for row in new.values("pk", *names).iterator():
            for key in _keys(self.part, row):
                self._ids[key].append(row["pk"])
            self._last_id = row["pk"]


def _keys(part: Part, data: Data) -> list[tuple[Any, ...]]:
    """An empty text, such as the digest of a game that was played here, identifies nothing."""
    keys = ((identity, *(data[name] for name in identity)) for identity in part.identities)
    return [key for key in keys if "" not in key]


def _lacking(part: Part, ours: Model, data: Data) -> Iterator[tuple[Part, int, Model | None]]:
    """Each inner row that is new or newer: its place in the line, and the row that it replaces."""
    for inner in part.inner:
        if not data[inner.name]:
            continue
        had = {_keys(inner, vars(row))[0]: row for row in inner.rows_of(ours)}
        for place, each in enumerate(data[inner.name]):
            old = had.get(_keys(inner, each)[0])
            if old is None or inner.version(old, each) is Version.NEWER:
                yield inner, place, old


def _update(part: Part, ours: Model, version: Version, theirs: CheckedRow, data: Data) -> Effect:
    if version is Version.NEWER:
        _replace(part, ours, theirs.row)
        ours = theirs.row
    lacking = list(_lacking(part, ours, data))
    for inner, place, old in lacking:
        new = theirs.inner[inner.name][place]
        if old is None:
            _insert(inner, ours, new)
        else:
            _replace(inner, old, new.row)
    return Effect.UPDATED if lacking or version is Version.NEWER else Effect.PRESENT


def _replace(part: Part, ours: Model, theirs: Model) -> None:
    """The row keeps its id, so that links to it stay good."""
    part.before_replacing(ours, theirs)
    theirs.pk = ours.pk
    setattr(theirs, part.parent, getattr(ours, part.parent))
    theirs.save_base(raw=True)


def _insert(part: Part, parent: Model, new: CheckedRow) -> None:
    setattr(new.row, part.parent, parent)  # Which now has its id.
    new.row.save_base(raw=True)  # As `loaddata` does, so that the dates are kept.
    part.once_saved(new.row)
    for inner in part.inner:
        rows = [each.row for each in new.inner[inner.name]]
        inner.model._default_manager.bulk_create(rows, batch_size=200)


def _checked(part: Part, parent: Model, data: Data) -> CheckedRow:
    row = part.model(**_values(part, data), **{part.parent: parent})
    part.check(row)
    inner = {it.name: [_checked(it, row, each) for each in data[it.name]] for it in part.inner}
    return CheckedRow(row, inner)


def _values(part: Part, data: Data) -> Data:
    written = (name for name in part.fields if name in data or name not in part.optional)
    return {name: _value(part, name, data) for name in written}


def _value(part: Part, name: str, data: Data) -> Any:
    column = part.model._meta.get_field(name)
    assert isinstance(column, Field)
    value = column.to_python(data[name])
    if value is None and not column.null:
        raise InvalidInput(f"{name} is empty")
    column.run_validators(value)
    is_blank = column.blank and value == ""
    if column.choices and not is_blank and value not in dict(column.flatchoices):
        raise InvalidInput(f"{name} is none of its choices")
    if isinstance(value, float) and not math.isfinite(value):
        raise InvalidInput(f"{name} is not a finite number")
    if isinstance(value, datetime) and not EARLIEST <= value <= timezone.now() + timedelta(days=1):
        raise InvalidInput(f"{name} is not a date on which it could have happened")
    return value
