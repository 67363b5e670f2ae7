"""Keeping secrets out of the log, whoever writes the line and whatever an exception says."""

import logging
import os
import re
from urllib.parse import parse_qs, unquote

from django.conf import settings

HIDDEN = "[hidden]"
SERVICES = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")

_SLASH = "(?:/|%2F|%252F)"  # A path may be quoted in a query, as `next` is.
# Each keeps its first group, and hides the rest.
_SECRETS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"({_SLASH}(?:shared|invitation|join){_SLASH})[\w-]+",
        rf"({_SLASH}reset{_SLASH}[\w-]+{_SLASH})[\w-]+",
        r"(://)[^\s/]+(?=@)",  # A name and a password in a URL.
        r"(DETAIL:  ).*",  # PostgreSQL quotes the row that it refuses.
        r"\b(argon2|pbkdf2_sha256)\$[\w$=,+/]+",
        r"()\b(?-i:[a-z0-9]{32})\b",  # A session key.
    )
]


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in sorted(_configured_secrets(), key=len, reverse=True):
            text = re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", HIDDEN, text)
        for pattern in _SECRETS:
            text = pattern.sub(rf"\1{HIDDEN}", text)
        return text


def _configured_secrets() -> set[str]:
    secrets = {settings.SECRET_KEY}
    for url in (os.environ.get(name, "") for name in SERVICES):
        passwords = re.findall(r"://[^:/@]*:(.+)@", url)
        passwords += parse_qs(url.partition("?")[2]).get("password", [])
        secrets |= {url, *passwords, *map(unquote, passwords)}
    return secrets - {""}
