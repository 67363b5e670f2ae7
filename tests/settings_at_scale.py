"""The tests' settings for a second pass, on PostgreSQL and Redis: `pytest --ds=` this module.

Tests that run in this process use PostgreSQL. Each real server gets a database of its own there,
and Redis and a worker process too.
"""

import atexit

from tests import served_site
from tests.services import Postgres
from tests.settings import *  # noqa: F403
from tests.settings import DATABASES, env

_postgres = Postgres()
atexit.register(_postgres.stop)
DATABASES["default"] = env.db_url_config(_postgres.new_database())
served_site.use_services(_postgres)
