"""Reading an archive, which anyone may have written."""

import re
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, is_zipfile

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError

from engine import InvalidInput
from games.accounts.addresses import current_address
from games.accounts.limits import IMPORTED_BYTES, TooManyError
from games.files.archive.merge import Effect, Merge
from games.files.archive.parts import ACCOUNT_FILE, CLASSES, PARTS, VERSION, Account, Part
from games.models import User
from games.models.users import SearchView
from games.play.forms import PACES

MAX_GROWTH = 3  # Of the largest upload. Traces fill a large archive, and hardly shrink in it.
MAX_ROW_BYTES = 32 * 1024 * 1024  # A match or a run of 1,000 games is one row.
MAX_CPU_SECONDS = 60
MAX_FAULTS = 100
BATCH_LINES, BATCH_BYTES = 50, 2**20  # Of one transaction, for which a player's move may wait.

_ZIP_START = b"PK\x03\x04"
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*+\\u0000")  # PostgreSQL cannot store it.
# What reading a value of the wrong shape can raise.
_MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
_FAULTS = (*_MALFORMED, ValidationError, IntegrityError, msgspec.DecodeError)


@dataclass
class Count:
    noun: str
    added: int = 0
    updated: int = 0
    present: int = 0


@dataclass(frozen=True)
class Difference:
    """A row that the owner has in another version."""

    title: str
    url: str  # Of the archive's version, if it could be added.


@dataclass
class ImportReport:
    account: Account | None = None
    counts: list[Count] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    out_of_time: bool = False

    @property
    def can_go_on(self) -> bool:
        """Whether to send the file again unasked. Without progress that would never end."""
        return self.out_of_time and any(each.added or each.updated for each in self.counts)


class _OutOfTimeError(Exception):
    pass


def is_archive(file: IO[bytes]) -> bool:
    """By its first bytes, since one that is cut short has lost the index at its end."""
    start = file.read(len(_ZIP_START))
    file.seek(0)
    return start == _ZIP_START


def restore_archive(owner: User, file: IO[bytes]) -> ImportReport:
    """Add what the owner lacks, and lose nothing that they have. Raises InvalidInput."""
    if not is_zipfile(file):
        raise InvalidInput("this zip file is cut short: download it again")
    restored = ImportReport()
    deadline = time.thread_time() + MAX_CPU_SECONDS
    try:
        with ZipFile(file) as archive:
            _check_members(archive)
            restored.account = _restore_account(owner, archive)
            for part in PARTS:
                if part is CLASSES and part.file not in archive.namelist():
                    continue  # Earlier versions of the site had none.
                _restore_part(owner, part, _lines(archive, part.file, deadline), restored)
    except _OutOfTimeError:
        restored.out_of_time = True
        _stop(restored, "it has had its minute. Upload the file again to go on")
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError, OSError) as error:
        _stop(restored, f"the archive is damaged ({error})")
    except InvalidInput as error:
        _stop(restored, str(error))
    except TooManyError as error:
        if not restored.counts:
            raise
        _stop(restored, error.cause)
    return restored


def _stop(restored: ImportReport, cause: str) -> None:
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
    most = MAX_GROWTH * settings.IMPORT_MAX_BYTES
    unpacked = sum(member.file_size for member in members)
    if unpacked > most:
        raise InvalidInput(f"this archive unpacks to more than {most // 2**20:,} MB, the limit")
    if any(
        it.flag_bits & 1 or it.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for it in members
    ):
        raise InvalidInput("this archive has been encrypted or repacked: upload it as it came")
    IMPORTED_BYTES.spend(current_address.get(), unpacked)


def _restore_account(owner: User, archive: ZipFile) -> Account:
    try:
        with archive.open(ACCOUNT_FILE) as file:
            account = msgspec.json.decode(file.read(MAX_ROW_BYTES), type=Account)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InvalidInput(f"{ACCOUNT_FILE} cannot be read: {error}") from None
    if account.advsearch != VERSION:
        raise InvalidInput(f"this archive is of version {account.advsearch}, not {VERSION}")
    if owner.pace == User().pace and account.pace in [float(pace) for pace, _ in PACES]:
        owner.pace = account.pace
        owner.save(update_fields=["pace"])
    if owner.search_view == User().search_view and account.search_view in SearchView.values:
        owner.search_view = account.search_view
        owner.save(update_fields=["search_view"])
    return account


def _lines(archive: ZipFile, name: str, deadline: float) -> Iterator[bytes]:
    if name not in archive.namelist():
        raise InvalidInput(f"{name} is missing from the archive")
    with archive.open(name) as file:
        while line := file.readline(MAX_ROW_BYTES + 1):
            if len(line) > MAX_ROW_BYTES:
                raise InvalidInput(f"a line of {name} is longer than {MAX_ROW_BYTES // 2**20} MB")
            if time.thread_time() > deadline:
                raise _OutOfTimeError
            yield line


def _restore_part(owner: User, part: Part, lines: Iterator[bytes], restored: ImportReport) -> None:
    count, merge = Count(part.noun), Merge(owner, part)
    restored.counts.append(count)
    for batch in _batches(lines):
        with suppress(*_FAULTS):  # It is met again below, where its line is known.
            if merge.add_together(map(_decoded, batch.values())):
                count.added += len(batch)
                continue
        _restore_singly(merge, batch, count, restored)


def _batches(lines: Iterator[bytes]) -> Iterator[dict[int, bytes]]:
    """By line number. Whatever stops the reading, the lines before it are still given."""
    batch: dict[int, bytes] = {}
    try:
        for number, line in enumerate(lines, 1):
            batch[number] = line
            if len(batch) == BATCH_LINES or sum(map(len, batch.values())) >= BATCH_BYTES:
                yield batch
                batch = {}
    except Exception:
        yield batch
        raise
    yield batch


def _restore_singly(
    merge: Merge, batch: dict[int, bytes], count: Count, restored: ImportReport
) -> None:
    part = merge.part
    for number, line in batch.items():
        try:
            effect, row = merge.add(_decoded(line))
        except _FAULTS as error:
            restored.faults.append(f"{part.file}, line {number}: {_cause(error)}")
            if len(restored.faults) >= MAX_FAULTS:
                raise InvalidInput(f"{MAX_FAULTS} rows could not be read") from None
        else:
            count.added += effect in (Effect.ADDED, Effect.ADDED_BESIDE)
            count.updated += effect is Effect.UPDATED
            count.present += effect in (Effect.PRESENT, Effect.LEFT_OUT)
            if effect in (Effect.ADDED_BESIDE, Effect.LEFT_OUT):
                url = row.get_absolute_url() if effect is Effect.ADDED_BESIDE else ""
                restored.differences.append(Difference(part.title(row), url))


def _decoded(line: bytes) -> dict[str, Any]:
    if b"\\u0000" in line and _NUL.search(line):
        raise InvalidInput("it holds a null character")
    return msgspec.json.decode(line, type=dict[str, Any])


def _cause(error: Exception) -> str:
    if isinstance(error, InvalidInput | msgspec.DecodeError):
        return str(error)[:300]
    if isinstance(error, ValidationError):
        return " ".join(error.messages)[:300]
    return f"{error} is missing"[:300] if isinstance(error, KeyError) else "a value is malformed"
