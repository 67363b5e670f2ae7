"""Settings that are given as URLs in the environment."""

import os
import warnings
from collections.abc import Callable
from typing import Any

from django.core.exceptions import ImproperlyConfigured


def read_url(
    variable: str, parse: Callable[[str], dict[str, Any]], example: str
) -> dict[str, Any] | None:
    url = os.environ.get(variable)
    if not url:
        return None
    try:
        # Of a database's URL that makes no sense, django-environ only warns.
        with warnings.catch_warnings(action="error"):
            return parse(url)
    except (ImproperlyConfigured, ValueError, UserWarning):
        # The parser's own message may quote the password.
        raise ImproperlyConfigured(f"{variable} must look like {example}") from None
