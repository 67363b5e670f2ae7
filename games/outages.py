"""Errors that are the fault of the disk or the database, and of no request or job.

They pass when their cause does, so a page says what it is and a job waits.
"""

import errno
import logging
import sqlite3
from enum import Enum

from django.db import InterfaceError, OperationalError

LOCK_SECONDS = 5  # For which a query waits for a lock.


class Outage(Enum):
    FULL = "The server’s disk is full"
    LOCKED = "The server’s database is locked"
    UNWRITABLE = "The server cannot read or write its database"
    UNREACHABLE = "The server’s database does not answer"


_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: Outage.FULL,
    sqlite3.SQLITE_BUSY: Outage.LOCKED,
    sqlite3.SQLITE_CANTOPEN: Outage.UNWRITABLE,
    sqlite3.SQLITE_IOERR: Outage.UNWRITABLE,
    sqlite3.SQLITE_READONLY: Outage.UNWRITABLE,
}
# PostgreSQL's: https://www.postgresql.org/docs/current/errcodes-appendix.html
_BY_SQLSTATE = {
    "08": Outage.UNREACHABLE,
    "25006": Outage.UNWRITABLE,
    "53100": Outage.FULL,
    "53300": Outage.UNREACHABLE,
    "55P03": Outage.LOCKED,
    "57P": Outage.UNREACHABLE,
    "58030": Outage.UNWRITABLE,
}


def outage_behind(error: BaseException | None) -> Outage | None:
    """Django wraps the driver's error, and turns a session that it cannot save into a 400."""
    while error is not None:
        if outage := _outage_of(error):
            return outage
        error = error.__cause__ or error.__context__
    return None


def log_failure(logger: logging.Logger, what: str, error: BaseException) -> None:
    """An outage is met again every second while it lasts, so it gets a line and no traceback."""
    if outage := outage_behind(error):
        logger.error("%s. %s: %s", what, outage.value, error)
    else:
        logger.error(what, exc_info=error)


def _outage_of(error: BaseException) -> Outage | None:
    if isinstance(error, OSError):
        return Outage.FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else None
    if code := getattr(error, "sqlite_errorcode", None):
        # The log's index is the first file that a connection makes, and so the first not to fit.
        is_index = code == sqlite3.SQLITE_IOERR_SHMSIZE
        return Outage.FULL if is_index else _BY_SQLITE_CODE.get(code & 0xFF)
    if state := getattr(error, "sqlstate", None):
        return next((it for start, it in _BY_SQLSTATE.items() if state.startswith(start)), None)
    # A server that has gone sends no code.
    is_silent = getattr(error.__cause__, "sqlstate", "") is None
    is_lost = is_silent and isinstance(error, OperationalError | InterfaceError)
    return Outage.UNREACHABLE if is_lost else None
