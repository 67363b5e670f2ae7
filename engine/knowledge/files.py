"""The data files that ship with the engine. Each is written by one of its own commands."""

import lzma
from pathlib import Path

DATA = Path(__file__).parent / "data"


def path_of(name: str) -> Path:
    return DATA / f"{name}.xz"


def read(name: str) -> bytes:
    return unpack(path_of(name))


def unpack(path: Path) -> bytes:
    return lzma.decompress(path.read_bytes())


def write(path: Path, content: bytes) -> None:
    """Replace the file in one step, so that an interrupted build leaves the old one whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(lzma.compress(content, preset=6))
    partial.replace(path)
