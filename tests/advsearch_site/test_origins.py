import pytest

from advsearch_site.origins import is_own_origin


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost:9", "localhost", "[::1]:8000"])
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_sites_own_pages_may_open_a_socket(scheme, host):
    assert is_own_origin(f"{scheme}://{host}", host)


@pytest.mark.parametrize(
    ("origin", "host"),
    [
        ("http://localhost:8001", "localhost:8000"),
        ("http://localhost", "localhost:8000"),
        ("http://localhost:80000", "localhost:8000"),
        ("http://127.0.0.1:8000", "localhost:8000"),
        ("http://example.org:8000", "localhost:8000"),
        ("http://example.org:8000", "example.org:8000"),
        ("null", "localhost:8000"),
        ("", "localhost:8000"),
        ("http://", ""),
    ],
)
def test_no_other_page_may(origin, host):
    assert not is_own_origin(origin, host)
