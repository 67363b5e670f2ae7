"""An SVG file that needs nothing beside it."""

import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from games.lab.drawing import Drawing


def as_svg(drawing: Drawing) -> str:
    return render_to_string("lab/export/tree.svg", {"drawing": drawing, "style": _style()})


@cache
def _style() -> str:
    """The site's own, with its light colours written out: drawing programs do not know var()."""
    # The dark theme's declarations come second, so reversed they are overwritten.
    colours = dict(reversed(re.findall(r"(--[\w-]+): ([^;]+);", _static("css/site.css"))))
    style = re.sub(r"/\*.*?\*/", "", _static("css/lab-tree.css"), flags=re.DOTALL)
    style = re.sub(r"var\((--[\w-]+)\)", lambda match: colours[match[1]], style)
    return style.strip()


def _static(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")
