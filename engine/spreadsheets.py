"""CSV that a spreadsheet opens rightly."""

import csv
import io
import re
from collections.abc import Iterable

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"[=+@-].*|true|false|(?=.*\d)(?:[\d\W]|e|[ap]m|"
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}+)++",
    re.IGNORECASE,
)


def as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_TEXT.fullmatch(cell) else cell


def csv_file(lines: Iterable[Iterable[object]]) -> bytes:
    """The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(lines)
    return text.getvalue().encode("utf-8-sig")
