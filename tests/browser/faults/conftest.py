"""Sites of real processes that a test may break."""

import json
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.running_worker import running_worker
from tests.served_site import ADVSEARCH, CHECKOUT, environment, served_site

ENDLESS = {"level": "custom", "algorithm": "minimax", "depth": 20, "seconds": 60}
QUICK = {"level": "1"}
RECOVERY = 60_000  # Milliseconds.


class Cluster:
    """One process on SQLite or, given PostgreSQL and Redis, a server and the workers asked for."""

    def __init__(self, directory, postgres=None, redis=None):
        self.directory, self.stack, self.logs = directory, ExitStack(), []
        self.variables = {
            "DATABASE_URL": postgres.new_database() if postgres else "",
            "REDIS_URL": redis.new_database() if redis else "",
            "ADVSEARCH_SECRET_KEY": "the cluster's own",
        }

    def __enter__(self):
        self.server = self.add_server()
        self.worker = self.add_worker() if self.variables["REDIS_URL"] else None
        return self

    def __exit__(self, *exception):
        self.stack.close()

    def add_server(self, port=0):
        return self._started(served_site(self._own_folder(), port=port, **self.variables))

    def add_worker(self):
        return self._started(running_worker(self._own_folder(), **self.variables))

    def log(self):
        return "".join(log.read_text() for log in self.logs)

    def shell(self, code):
        """What the code prints as JSON. It has the models, as in Django's shell."""
        return json.loads(
            subprocess.check_output(
                [*ADVSEARCH, "manage", "shell", "-v0", "-c", f"import json; {code}"],
                cwd=CHECKOUT,
                env=environment(self.directory / "0" / "data", **self.variables),
            )
        )

    def _own_folder(self):
        folder = self.directory / str(len(self.logs))
        folder.mkdir()
        if self.logs:  # On SQLite, a new server goes on with the first one's data.
            (folder / "data").symlink_to(self.directory / "0" / "data")
        return folder

    def _started(self, starting):
        started = self.stack.enter_context(starting)
        self.logs.append(started.log)
        return started


class Tab:
    """A Connect Four game in a browser."""

    def __init__(self, page):
        self.page = page

    def start(self, url, opponent):
        self.page.goto(url)
        token = self.page.locator("[name=csrfmiddlewaretoken]").first.input_value()
        form = {"csrfmiddlewaretoken": token, "side": 0} | opponent
        answer = self.page.request.post(f"{url}/play/connect4/", form=form, max_redirects=0)
        self.path = answer.headers["location"]
        return self.open(url, self.path)

    def start_quick(self, url):
        return self.start(url, QUICK)

    def start_thinking(self, url):
        """Column 4 has been played, and the engine is in the middle of a long search."""
        self.start(url, ENDLESS).play("4")
        self.expect_search()
        return self

    def open(self, url, path):
        self.path = path
        self.page.goto(url + path)
        return self

    def play(self, move):
        box = self.page.get_by_role("textbox", name="Move")
        expect(box).to_have_value("")  # The last move has been answered.
        box.fill(move)
        box.press("Enter")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def expect_ply(self, ply):
        expect(self.page.locator("#board")).to_have_attribute(
            "data-ply", str(ply), timeout=RECOVERY
        )

    def expect_text(self, element_id, text):
        expect(self.page.locator(f"#{element_id}")).to_contain_text(text, timeout=RECOVERY)

    def expect_search(self, attempt=1):
        """Frames of that attempt at the job are arriving."""
        searching = f'#state[data-order*=" {attempt} 1 "]'
        expect(self.page.locator(searching)).to_be_attached(timeout=RECOVERY)
        for _ in range(2):
            trace = self.page.locator("#trace")
            nodes = trace.get_attribute("data-nodes")
            expect(trace).not_to_have_attribute("data-nodes", nodes, timeout=RECOVERY)

    def stored_moves(self):
        """As a fresh page lists them."""
        self.page.reload()
        return self.page.locator("#moves a").all_inner_texts()


@pytest.fixture
def tab(page, console_errors):
    yield Tab(page)
    page.context.close()
    # Chromium and htmx each log a failed attempt to reconnect.
    expected = ("WebSocket connection", "[object Event]")
    console_errors[:] = [error for error in console_errors if not error.startswith(expected)]


@pytest.fixture
def new_tab(page):
    return lambda: Tab(page.context.new_page())


@pytest.fixture
def at_scale(tmp_path, postgres, redis):
    with Cluster(tmp_path, postgres, redis) as cluster:
        yield cluster


@pytest.fixture(scope="module", params=["one process", "at scale"])
def cluster(request, tmp_path_factory):
    """Shared by a module's tests, so they leave its processes running."""
    services = ("postgres", "redis") if request.param == "at scale" else ()
    with Cluster(
        tmp_path_factory.mktemp("cluster"), *map(request.getfixturevalue, services)
    ) as made:
        yield made
