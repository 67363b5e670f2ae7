"""Writing an archive."""

from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.db.models import Exists, Model, OuterRef

from games.files.archive import classes
from games.files.archive.parts import ACCOUNT_FILE, PARTS, VERSION, Account, Part
from games.files.archive.volumes import WHOLE, Volume
from games.models import Member, User


def archive_of(owner: User, volume: Volume = WHOLE) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        archive.writestr(ACCOUNT_FILE, msgspec.json.encode(_account(owner, volume)))
        for part in PARTS:
            # An imported game has no inner rows, and to ask for them takes longer than to write it.
            has = {f"has_{it.name}": Exists(it.rows_of(OuterRef("pk"))) for it in part.inner}
            with archive.open(part.file, "w") as file:
                for row in volume.rows_of(owner, part).annotate(**has).iterator(100):
                    file.write(msgspec.json.encode(_data(part, row)) + b"\n")
    return buffer.getvalue()


def _account(owner: User, volume: Volume) -> Account:
    username = "" if owner.is_guest else owner.username
    joined = owner.date_joined.isoformat()
    return Account(
        VERSION,
        owner.pace,
        username,
        owner.email,
        joined,
        volume.number,
        volume.count,
        owner.search_view,
    )


def _data(part: Part, row: Model) -> dict[str, Any]:
    if isinstance(row, Member):
        return classes.data_of(row)
    data = {name: getattr(row, name) for name in part.fields}
    for inner in part.inner:
        rows = inner.rows_of(row) if getattr(row, f"has_{inner.name}") else ()
        data[inner.name] = [_data(inner, each) for each in rows]
    return data
