"""The key that signs sessions and reset links, made on first use."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def stored_secret_key(data_dir: Path) -> str:
    path = data_dir / "secret_key"
    if not path.exists():
        # The draft has mode 600. Linking it is atomic and never overwrites, so processes that
        # start together all read the same, complete key.
        with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text().strip()


def replace_secret_key(data_dir: Path, key: str) -> None:
    """The old key is kept beside the new, in case another database was served with it."""
    if stored_secret_key(data_dir) != key:
        path = data_dir / "secret_key"
        path.replace(data_dir / "secret_key.old")
        path.touch(mode=0o600)
        path.write_text(key)
