"""The data files that ship with the engine. Each is written by one of its own commands."""

import lzma
from pathlib import Path

from engine.errors import InvalidInput

DATA = Path(__file__).parent / "data"


def path_of(name: str) -> Path:
    return DATA / f"{name}.xz"


def read(name: str) -> bytes:
    return unpack(path_of(name))


def unpack(path: Path) -> bytes:
    try:
        return lzma.decompress(path.read_bytes())
    except lzma.LZMAError:
        raise InvalidInput(f"{path} is not a file that `advsearch train` wrote") from None


def write(path: Path, content: bytes) -> None:
    replace(path, lzma.compress(content, preset=6))


def replace(path: Path, content: bytes) -> None:
    """In one step, so that an interrupted command leaves the old file whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)
