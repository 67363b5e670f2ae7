"""The settings that follow from REDIS_URL."""

from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from advsearch_site.service_urls import read_url


def redis_url() -> str:
    found = read_url("REDIS_URL", _checked, "redis://:password@host:6379/0")
    if found and not all(map(find_spec, ("channels_redis", "dramatiq"))):
        raise ImproperlyConfigured("REDIS_URL needs advsearch installed with its [scale] extra")
    return str(found["url"]) if found else ""


def channel_layer(url: str) -> dict[str, Any]:
    if not url:
        return {"BACKEND": "games.jobs.layer.OneProcessLayer"}
    # Not channels-redis's default layer, which loses frames under load and sockets at a restart.
    # Redis's databases share their pub/sub channels, so the prefix keeps two sites apart.
    config = {"hosts": [url], "prefix": f"advsearch{urlsplit(url).path}"}
    return {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": config}


def _checked(url: str) -> dict[str, Any]:
    parts = urlsplit(url)
    if parts.scheme not in ("redis", "rediss", "unix") or parts.port == 0:
        raise ValueError
    return {"url": url}
