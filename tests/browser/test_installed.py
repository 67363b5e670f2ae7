"""The product as a user installs it: in a new environment, far from the checkout."""

import shutil
import subprocess
import sys
import venv

import pytest
from playwright.sync_api import expect

from engine import new_game
from tests.served_site import CHECKOUT, served_site

pytestmark = pytest.mark.slow


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def copy_of_the_source(directory):
    """The files as they are now, committed or not, without anything that was built."""
    source = directory / "source"
    listing = run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=CHECKOUT)
    for name in listing.split("\0"):
        if (CHECKOUT / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, source / name)
    return source


def wheel(source):
    # With no arguments, build makes an sdist and then the wheel from that.
    run(sys.executable, "-m", "build", cwd=source)
    (built,) = (source / "dist").glob("*.whl")
    return str(built)


def git_url(source):
    author = ("-c", "user.name=test", "-c", "user.email=test@localhost")
    run("git", "init", "-q", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", *author, "commit", "-q", "--no-gpg-sign", "-m", "Everything", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture(params=[wheel, git_url])
def site(request, tmp_path):
    source, programs = copy_of_the_source(tmp_path), tmp_path / "venv" / "bin"
    venv.create(programs.parent, with_pip=True)
    run(programs / "pip", "install", "-q", request.param(source), cwd=tmp_path)
    shutil.rmtree(source)
    command = [programs / "advsearch"]
    with served_site(
        tmp_path, command=command, cwd=tmp_path, PYTHONPATH="", DATABASE_URL=""
    ) as site:
        yield site
    assert site.log.read_text() == ""


def test_an_installed_copy_plays_a_game_to_its_end(page):
    page.goto("/")
    page.get_by_role("button", name="Tic-tac-toe").click()
    board, position = page.locator("#board"), new_game("tictactoe")
    while position.outcome() is None:
        position = position.play(position.legal_moves()[0])
        page.get_by_label("Move", exact=True).fill(position.history[-1])
        page.keyboard.press("Enter")
        marks = 9 - position.text().count(".")
        replies = 1 if position.outcome() is None else 0
        expect(board).to_have_attribute("data-ply", str(marks + replies))
        position = new_game("tictactoe", board.get_attribute("data-position"))
    page.goto("/history/?result=unfinished")
    expect(page.get_by_text("No game matches")).to_be_visible()
    page.goto("/history/")
    expect(page.get_by_role("link", name="Replay")).to_be_visible()
