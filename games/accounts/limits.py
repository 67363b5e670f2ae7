"""How often a thing may be done. With Redis, every process counts towards the same totals."""

import hashlib
import logging
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import cache

from django.conf import settings
from limits import RateLimitItemPerSecond
from limits.errors import StorageError
from limits.storage import storage_from_string
from limits.strategies import FixedWindowRateLimiter

logger = logging.getLogger(__name__)

MEGABYTE = 2**20


class TooManyError(Exception):
    """Raised while a request is answered, it becomes status 429 and a page that gives `cause`."""

    def __init__(self, cause: str, seconds: float | None = None) -> None:
        """Without `seconds`, waiting will not help."""
        super().__init__(cause)
        self.cause = cause
        self.seconds = None if seconds is None else max(math.ceil(seconds), 1)


@dataclass(frozen=True, slots=True)
class Limit:
    name: str
    most: int
    period: timedelta
    cause: str

    def spend(self, who: str, amount: int = 1) -> None:
        """Raises TooManyError."""
        self._enforce(counters().hit, who, amount)

    def check(self, who: str) -> None:
        """Raises TooManyError if nothing is left to spend. For what counts only if it succeeds."""
        self._enforce(counters().test, who, 1)

    def _enforce(self, allows: Callable[..., bool], who: str, amount: int) -> None:
        rate = RateLimitItemPerSecond(self.most, int(self.period.total_seconds()))
        key = self.name, hashlib.sha256(who.encode()).hexdigest()
        try:
            if not allows(rate, *key, cost=amount):
                renewal = counters().get_window_stats(rate, *key).reset_time
                raise TooManyError(self.cause, renewal - time.time())
        except StorageError:
            # A class can still sign in while Redis restarts. Wrong passwords are counted apart.
            logger.warning("Redis does not answer, so the limit on %s is not kept.", self.name)


@cache
def counters() -> FixedWindowRateLimiter:
    storage = storage_from_string(
        settings.RATE_LIMIT_STORAGE,
        wrap_exceptions=True,
        socket_connect_timeout=1,
        socket_timeout=1,
    )
    return FixedWindowRateLimiter(storage)


# A class of 200 shares one address. These let each of its members try five times at once.
_FIVE_MINUTES = timedelta(minutes=5)
SIGN_INS = Limit(
    "sign-ins", 1000, _FIVE_MINUTES, "Too many passwords have been tried from your network."
)
SIGN_UPS = Limit(
    "sign-ups", 1000, _FIVE_MINUTES, "Too many people are signing up from your network."
)
RESETS = Limit(
    "resets", 400, timedelta(hours=1), "Too many reset links have been asked for from your network."
)
NEW_GUESTS = Limit(
    "guests",
    1000,
    timedelta(hours=1),
    "Too many new visitors have come from your network. You can still sign in, or sign up.",
)
LINKED_BYTES = Limit(
    "long links",
    50 * MEGABYTE,
    timedelta(hours=1),
    "Too many large trees and long positions have been saved from your network.",
)
IMPORTED_BYTES = Limit(
    "imports",
    32 * settings.IMPORT_MAX_BYTES,
    timedelta(days=1),
    "Too much has been imported from your network today.",
)
# By the address that is mailed.
RESET_MAILS = Limit("reset mails", 3, timedelta(hours=1), "That address has been sent three links.")
