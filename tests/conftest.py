import pytest

from tests.served_site import served_site


@pytest.fixture
def user(django_user_model):
    """Ada, whose password is "correct horse"."""
    return django_user_model.objects.create_user("ada", "ada@example.org", "correct horse")


@pytest.fixture
def signed_in(client, user):
    """Django's test client, signed in as `user`."""
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One running server for all the tests. Whatever it logs as an error fails the run."""
    with served_site(tmp_path_factory.mktemp("site")) as site:
        yield site
    log = site.log.read_text()
    assert not any(mark in log for mark in ("Traceback", " ERROR ", "Warning:")), log
