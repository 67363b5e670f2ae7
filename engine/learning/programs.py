"""Finding the outside programs that label positions, or that a benchmark plays against."""

import os
import shutil


def find_program(name: str) -> str | None:
    """Debian keeps games out of PATH."""
    return shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
