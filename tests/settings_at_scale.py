"""The tests' settings for a second pass, on PostgreSQL and Redis: `pytest --ds=` this module.

Tests that run in this process use PostgreSQL, and run their jobs by hand as before. Each real
server gets PostgreSQL, Redis and a worker process.
"""

import atexit

from tests import served_site
from tests.services import Postgres, Redis
from tests.settings import *  # noqa: F403
from tests.settings import DATABASES, env

_postgres = Postgres()
atexit.register(_postgres.stop)
_redis = Redis()
atexit.register(_redis.stop)

DATABASES["default"] = env.db_url_config(_postgres.new_database())
served_site.use_services(_postgres, _redis)
