"""Reading an archive, which anyone may have written."""

import math
import re
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Field, Model
from django.utils import timezone

from engine import InvalidInput
from games.accounts.addresses import current_address
from games.accounts.limits import IMPORTED_BYTES, TooManyError
from games.accounts.room import check_room
from games.files.archive.parts import ACCOUNT_FILE, PARTS, VERSION, Account, Part
from games.models import Game, User
from games.play.forms import PACES

MOST_GROWTH = 3  # Of the largest upload. Traces fill a large archive, and hardly shrink in it.
LONGEST_ROW = 32 * 1024 * 1024  # A match or a run of 1,000 games is one row.
MOST_CPU_SECONDS = 60
MOST_FAULTS = 100
EARLIEST = datetime(2000, 1, 1, tzinfo=UTC)

_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")  # PostgreSQL cannot store it.
# What reading a value of the wrong shape can raise.
_MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


@dataclass
class Count:
    noun: str
    added: int = 0
    present: int = 0


@dataclass
class Restored:
    counts: list[Count] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def restore_archive(owner: User, file: IO[bytes]) -> Restored:
    """Add what the owner lacks, and change nothing that they have. Raises InvalidInput."""
    restored = Restored()
    deadline = time.thread_time() + MOST_CPU_SECONDS
    try:
        with ZipFile(file) as archive:
            _check_members(archive)
            _restore_account(owner, archive)
            for part in PARTS:
                _restore_part(owner, part, _lines(archive, part.file, deadline), restored)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError, OSError) as error:
        _stop(restored, f"the archive is damaged ({error})")
    except InvalidInput as error:
        _stop(restored, str(error))
    except TooManyError as error:
        if not restored.counts:
            raise
        _stop(restored, error.cause)
    return restored


def _stop(restored: Restored, cause: str) -> None:
    if not restored.counts:
        raise InvalidInput(cause) from None
    restored.faults.append(f"The import stopped: {cause}")


def _check_members(archive: ZipFile) -> None:
    """`zipfile` unpacks no more than a member declares, so the declared sizes can be trusted."""
    members = archive.infolist()
    if ACCOUNT_FILE not in archive.namelist():
        raise InvalidInput(
            "this zip file is not an archive from advsearch: unpack it, and upload the games in it"
        )
    most = MOST_GROWTH * settings.IMPORT_MOST_BYTES
    unpacked = sum(member.file_size for member in members)
    if unpacked > most:
        raise InvalidInput(f"this archive unpacks to more than {most // 2**20:,} MB, the limit")
    if any(
        it.flag_bits & 1 or it.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for it in members
    ):
        raise InvalidInput("this archive has been encrypted or repacked: upload it as it came")
    IMPORTED_BYTES.spend(current_address.get(), unpacked)


def _restore_account(owner: User, archive: ZipFile) -> None:
    try:
        with archive.open(ACCOUNT_FILE) as file:
            account = msgspec.json.decode(file.read(LONGEST_ROW), type=Account)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InvalidInput(f"{ACCOUNT_FILE} cannot be read: {error}") from None
    if account.advsearch != VERSION:
        raise InvalidInput(f"this archive is of version {account.advsearch}, not {VERSION}")
    if owner.pace == User().pace and account.pace in [float(pace) for pace, _ in PACES]:
        owner.pace = account.pace
        owner.save(update_fields=["pace"])


def _lines(archive: ZipFile, name: str, deadline: float) -> Iterator[bytes]:
    if name not in archive.namelist():
        raise InvalidInput(f"{name} is missing from the archive")
    with archive.open(name) as file:
        while line := file.readline(LONGEST_ROW + 1):
            if len(line) > LONGEST_ROW:
                raise InvalidInput(f"a line of {name} is longer than {LONGEST_ROW // 2**20} MB")
            if time.thread_time() > deadline:
                raise InvalidInput("it has had its minute. Upload the archive again to go on")
            yield line


def _restore_part(owner: User, part: Part, lines: Iterator[bytes], restored: Restored) -> None:
    count = Count(part.noun)
    restored.counts.append(count)
    for number, line in enumerate(lines, 1):
        try:
            is_new = _restore_row(owner, part, line)
        except (*_MALFORMED, ValidationError, IntegrityError, msgspec.DecodeError) as error:
            restored.faults.append(f"{part.file}, line {number}: {_cause(error)}")
            if len(restored.faults) >= MOST_FAULTS:
                raise InvalidInput(f"{MOST_FAULTS} rows could not be read") from None
        else:
            count.added += is_new
            count.present += not is_new


def _restore_row(owner: User, part: Part, line: bytes) -> bool:
    if _NUL.search(line):
        raise InvalidInput("it holds a null character")
    data = msgspec.json.decode(line, type=dict[str, Any])
    same = part.rows_of(owner).filter(**{name: _value(part, name, data) for name in part.identity})
    if same.exists():
        return False
    if part.model is Game:
        check_room(owner)
    rows = list(_checked(part, owner, data))  # Before the lock is taken, since it is slow.
    with transaction.atomic():
        owner.lock()
        if same.exists():  # The archive is being uploaded twice at once.
            return False
        for its_part, row in rows:
            setattr(row, its_part.parent, getattr(row, its_part.parent))  # Which now has its id.
            row.save_base(raw=True)  # As `loaddata` does, so that the dates are kept.
            its_part.once_saved(row)
    return True


def _checked(part: Part, parent: Model, data: dict[str, Any]) -> Iterator[tuple[Part, Model]]:
    values = {name: _value(part, name, data) for name in part.fields}
    row = part.model(**values, **{part.parent: parent})
    part.check(row)
    yield part, row
    for inner in part.inner:
        for each in data[inner.name]:
            yield from _checked(inner, row, each)


def _value(part: Part, name: str, data: dict[str, Any]) -> Any:
    column = part.model._meta.get_field(name)
    assert isinstance(column, Field)
    value = column.to_python(data[name])
    if value is None and not column.null:
        raise InvalidInput(f"{name} is empty")
    column.run_validators(value)
    if column.choices and value not in dict(column.flatchoices):
        raise InvalidInput(f"{name} is none of its choices")
    if isinstance(value, float) and not math.isfinite(value):
        raise InvalidInput(f"{name} is not a finite number")
    if isinstance(value, datetime) and not EARLIEST <= value <= timezone.now() + timedelta(days=1):
        raise InvalidInput(f"{name} is not a date on which it could have happened")
    return value


def _cause(error: Exception) -> str:
    if isinstance(error, InvalidInput | msgspec.DecodeError):
        return str(error)[:300]
    if isinstance(error, ValidationError):
        return " ".join(error.messages)[:300]
    return f"{error} is missing"[:300] if isinstance(error, KeyError) else "a value is malformed"
