import pytest
from axes.models import AccessAttempt

from games.accounts.addresses import client_address

PROXY = "192.0.2.1"


@pytest.mark.parametrize(
    ("peer", "expected"),
    [
        ("203.0.113.9", "203.0.113.9"),
        ("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
        ("::ffff:203.0.113.9", "203.0.113.9"),
        ("fe80::1%eth0", "fe80::"),
        ("", "0.0.0.0"),
    ],
)
def test_without_a_proxy_the_peer_counts_whatever_the_header_says(rf, peer, expected):
    request = rf.get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": "198.51.100.7"})
    assert client_address(request) == expected


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("203.0.113.9", "203.0.113.9"),
        ("198.51.100.7, 203.0.113.9", "203.0.113.9"),
        ("198.51.100.7,2001:db8:1:2::6", "2001:db8:1:2::"),
        ("198.51.100.7, unknown", PROXY),
        ("", PROXY),
    ],
)
def test_behind_a_proxy_only_the_last_entry_counts(rf, settings, header, expected):
    settings.BEHIND_TLS_PROXY = True
    request = rf.get("/", REMOTE_ADDR=PROXY, headers={"X-Forwarded-For": header})
    assert client_address(request) == expected


def test_wrong_passwords_are_counted_against_the_client_and_not_the_proxy(client, db, settings):
    settings.BEHIND_TLS_PROXY = True
    guess = {"username": "ada", "password": "wrong"}
    client.post("/accounts/sign-in/", guess, headers={"X-Forwarded-For": "2001:db8::7"})
    assert AccessAttempt.objects.get().ip_address == "2001:db8::"
