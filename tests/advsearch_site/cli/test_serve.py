import re
import signal
import socket
import subprocess
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from tests.served_site import ADVSEARCH, CHECKOUT, Visitor, environment, served_site


def advsearch(*arguments, data_dir, **options):
    return subprocess.run(
        [*ADVSEARCH, *arguments],
        cwd=CHECKOUT,
        env=environment(data_dir),
        capture_output=True,
        text=True,
        timeout=120,
        **options,
    )


def test_a_port_in_use_gives_one_line_and_status_2(site):
    second = advsearch("serve", "--port", str(site.port), data_dir=site.data_dir)
    assert (second.returncode, second.stdout) == (2, "")
    (line,) = second.stderr.splitlines()
    assert f"port {site.port}: Address already in use" in line


def test_a_data_directory_that_cannot_be_made_gives_one_line_and_status_2(tmp_path):
    (tmp_path / "file").touch()
    run = advsearch("serve", "--port", "0", data_dir=tmp_path / "file" / "data")
    (line,) = run.stderr.splitlines()
    assert (run.returncode, "ADVSEARCH_DATA_DIR" in line) == (2, True)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_server_quietly_even_in_mid_request(tmp_path, stop):
    with served_site(tmp_path) as site, socket.create_connection(("127.0.0.1", site.port)) as slow:
        slow.sendall(b"GET / HTTP/1.1\r\n")
        urlopen(f"{site.url}/healthz").close()
        site.process.send_signal(stop)
        assert site.process.wait(timeout=30) == 0
    assert site.log.read_text() == ""


def test_stopping_does_not_wait_for_a_search_that_someone_watches(tmp_path):
    with served_site(tmp_path) as site:
        visitor = Visitor(site)
        visitor.post("/difficulty/connect4/", level="custom", algorithm="minimax", seconds=60)
        game = visitor.post("/play/connect4/start/")
        with visitor.open_socket(f"/ws{game}"):
            [(revision,)] = site.query("SELECT revision FROM games_game")
            visitor.post(f"{game}move/", move="4", revision=revision)
            for _ in range(300):
                if site.query("SELECT state FROM games_job") == [("queued",)]:
                    time.sleep(0.1)
            assert site.query("SELECT state FROM games_job") == [("running",)]
            site.process.terminate()
            assert site.process.wait(timeout=30) == 0
    assert site.log.read_text() == ""


def test_an_error_is_logged_and_not_shown(tmp_path):
    with served_site(tmp_path) as site:
        site.query("DROP TABLE django_session")
        request = Request(f"{site.url}/history/", headers={"Cookie": f"sessionid={'x' * 32}"})
        with pytest.raises(HTTPError) as failure:
            urlopen(request)
        page = failure.value.read().decode()
    assert "Something went wrong" in page
    assert "django_session" not in page
    assert re.search("Error: .*django_session", site.log.read_text())


def test_the_administrator_can_set_a_password(site):
    def manage(*arguments, **options):
        return advsearch("manage", *arguments, data_dir=site.data_dir, **options)

    manage("shell", "-c", "User.objects.create_user('forgetful')", check=True)
    # With no terminal of its own, the command reads the password from standard input.
    manage("changepassword", "forgetful", input="battery staple\n" * 2, start_new_session=True)
    check = "print(User.objects.get(username='forgetful').check_password('battery staple'))"
    assert manage("shell", "-v", "0", "-c", check).stdout == "True\n"
