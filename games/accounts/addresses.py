"""Where a request comes from, for whatever counts requests."""

from contextvars import ContextVar
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest

UNKNOWN = "0.0.0.0"

# Of the request that is being answered, for code that is not handed the request.
current_address = ContextVar("current_address", default=UNKNOWN)


def client_address(request: HttpRequest) -> str:
    """An IPv4 address, or the first of an IPv6 /64: one subscriber has all of those."""
    address = _forwarded(request) or _parsed(request.META.get("REMOTE_ADDR", ""))
    if isinstance(address, IPv6Address):
        subscriber = IPv6Network((int(address), 64), strict=False)
        address = address.ipv4_mapped or subscriber.network_address
    return str(address or UNKNOWN)


def _forwarded(request: HttpRequest) -> IPv4Address | IPv6Address | None:
    if not settings.BEHIND_TLS_PROXY:
        return None
    # The proxy writes the last entry. The client may have made up any before it.
    return _parsed(request.headers.get("X-Forwarded-For", "").rpartition(",")[2])


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(text.strip())
    except ValueError:
        return None
