import stat
from concurrent.futures import ThreadPoolExecutor

from advsearch_site.secret_key import stored_secret_key


def test_racing_starts_agree_on_one_key_that_only_its_owner_can_read(tmp_path):
    with ThreadPoolExecutor(16) as pool:
        (key,) = set(pool.map(stored_secret_key, [tmp_path] * 32))
    (file,) = tmp_path.iterdir()
    assert len(key) >= 50
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_each_site_has_its_own_key(tmp_path_factory):
    keys = {stored_secret_key(tmp_path_factory.mktemp("data")) for _ in range(2)}
    assert len(keys) == 2
