"""A disk of a few megabytes, in memory, that one command and its children see. Any user may."""

import shutil
import subprocess
from pathlib import Path

import pytest

MOUNT = 'mount -t tmpfs -o size="$1" tmpfs "$2" && shift 2 && exec "$@"'
MAX_KILOBYTES = 16 * 1024


def on_small_disk(folder, kilobytes=MAX_KILOBYTES):
    """What to put before a command, for it to find the disk at `folder`."""
    folder.mkdir()
    private = ("unshare", "--user", "--map-root-user", "--mount")
    prefix = (*private, "sh", "-c", MOUNT, "sh", f"{kilobytes}k", str(folder))
    if not shutil.which("unshare") or subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("This test needs Linux's user namespaces, which this machine does not allow.")
    return prefix


def fill(process, folder):
    """Takes up all the room on that process's small disk. Delete the file to give it back."""
    seen = Path(f"/proc/{process.pid}/root{folder}")
    disk = shutil.disk_usage(seen)
    assert disk.total <= MAX_KILOBYTES * 1024, "This is a real disk."
    (seen / "ballast").write_bytes(bytes(disk.free))
    return seen / "ballast"
