"""Writing an archive."""

from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.db.models import Model

from games.files.archive import classes
from games.files.archive.parts import ACCOUNT_FILE, PARTS, VERSION, Account, Part
from games.files.archive.volumes import WHOLE, Volume
from games.models import Member, User


def archive_of(owner: User, volume: Volume = WHOLE) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        archive.writestr(ACCOUNT_FILE, msgspec.json.encode(_account(owner, volume)))
        for part in PARTS:
            with archive.open(part.file, "w") as file:
                for row in volume.rows_of(owner, part).iterator(100):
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
        data[inner.name] = [_data(inner, each) for each in inner.rows_of(row)]
    return data
