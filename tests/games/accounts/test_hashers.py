from django.contrib.auth.hashers import check_password, make_password

from advsearch_site import settings as site_settings


def test_passwords_are_hashed_at_owasps_recommended_cost(settings):
    settings.PASSWORD_HASHERS = site_settings.PASSWORD_HASHERS
    hashed = make_password("correct horse")
    assert hashed.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    assert check_password("correct horse", hashed)


def test_a_password_cannot_be_sent_by_put_to_avoid_its_limits(client, db):
    assert client.put("/accounts/sign-in/").status_code == 405
