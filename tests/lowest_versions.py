"""Prints each of the project's dependencies at the lowest version that its range allows."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())["project"]
for requirement in project["dependencies"] + project["optional-dependencies"]["scale"]:
    name, lowest = requirement.split(">=")
    print(f"{name}=={lowest.partition(',')[0]}")
