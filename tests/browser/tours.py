"""Walks that between them open every page. At each, one yields the name of its template."""

import re
from uuid import uuid4

from django.contrib.auth.forms import PasswordResetForm, SetPasswordForm
from django.template.loader import render_to_string
from playwright.sync_api import expect

from engine import new_game, search
from engine.catalogue import GAMES
from engine.drawing.boards.layout import lay_out
from games.lab.lessons.syllabus import LESSONS
from tests.browser.class_steps import join, make_class, sign_up
from tests.browser.steps import (
    begin,
    button,
    click,
    expect_ply,
    expect_status,
    show_search,
    start,
    type_move,
)

TREE = "start=[[3,12,8],[2,4,6],[14,5,2]]"
PASSWORD = "battery staple"


def opened(page, addresses):
    for template, url in addresses:
        page.goto(url)
        expect(page).not_to_have_title(re.compile("^Searching"), timeout=120_000)
        yield template


def follow(page, control):
    with page.expect_navigation():
        control.click()


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def first_visit(page):
    addresses = [
        ("home/home.html", "/"),
        ("accounts/sign_up.html", "/accounts/sign-up/"),
        ("lab/explorer/explorer.html", f"/lab/explore/?{TREE}&step=6-leave"),
        ("lab/practice/exercise.html", f"/lab/practice/exercise/?game=tree&{TREE}"),
        ("lab/lessons/alpha-beta.html", "/lab/lessons/alpha-beta/"),
    ]
    yield from opened(page, addresses)
    start(page)
    click(page, "4")
    expect_ply(page, 2)
    yield "play/game.html"
    follow(page, page.locator("#moves a").last)
    yield "play/replay.html"
    yield from opened(page, [("history/list.html", "/history/")])


def boards(page):
    for kind in (name for name, game in GAMES.items() if game.playable):
        start(page, GAMES[kind].title)
        button(page, "Hint").click()
        expect_status(page, "Hint: play")
        yield "play/game.html"
    for view in ("No search", "Everything"):
        show_search(page, view)
        yield "play/game.html"
    page.get_by_text("Change the difficulty").click()
    page.get_by_role("radio", name="Custom").check()
    yield "play/game.html"
    begin(page, "chess", "8/1P6/8/8/8/k7/8/K7 w - - 0 1")
    click(page, "b7", "b8")
    expect(button(page, "Promote to a queen")).to_be_visible()
    yield "play/game.html"
    addresses = [
        ("play/new.html", "/play/chess/"),
        ("difficulty/edit.html", "/difficulty/othello/"),
        ("home/home.html", "/"),
    ]
    yield from opened(page, addresses)


def friends(page):
    page.goto("/play/chess/?side=friend")
    yield "play/new.html"
    follow(page, button(page, "Get the link"))
    yield "play/game.html"
    invitation = page.get_by_label("Send this link to a friend").input_value()
    page.goto("/history/")
    page.context.clear_cookies()
    page.goto(invitation)
    yield "invitations/open.html"
    follow(page, button(page, "Take the seat"))
    button(page, "Offer a draw").click()
    expect(button(page, "Withdraw")).to_be_visible()
    yield "play/game.html"


def reviews(page):
    for kind, moves in (("chess", ["f3", "e5", "g4", "Qh4"]), ("backgammon", ["6/2"])):
        begin(page, kind, "4HPwATDgc/ABMA 31" if kind == "backgammon" else "")
        for count, move in enumerate(moves, 1):
            type_move(page, move)
            expect(page.locator("#moves a")).to_have_count(count)
        yield "play/game.html"
        follow(page, page.locator("#moves a").first)
        follow(page, button(page, "Review this game"))
        expect(page.locator("#review")).to_have_attribute("data-state", "done", timeout=120_000)
        page.locator("#moves :is(.blunder, .mistake)").last.click()
        expect(page.locator("#marks .glyph")).to_be_visible()
        yield "play/replay.html"
    link(page, "Retry").click()
    expect(page.locator("#retry")).to_be_visible()
    yield "play/replay.html"
    follow(page, button(page, "Share by link"))
    yield "play/replay.html"
    addresses = [
        ("play/replay.html", page.locator("#share-link").input_value()),
        ("stats/record.html", "/record/"),
        ("files/import.html", "/files/import/"),
    ]
    yield from opened(page, addresses)
    page.get_by_label("Or paste the games").fill('[White "Ann"]\n1. e4 {Best by test} e5 1-0')
    follow(page, button(page, "Import"))
    yield "play/replay.html"
    yield from opened(page, [("history/list.html", "/history/")])


def analysis(page):
    addresses = [
        ("analysis/index.html", "/analysis/"),
        ("analysis/refused.html", "/analysis/chess/?position=nonsense"),
    ]
    yield from opened(page, addresses)
    for address in ("chess/?moves=e4,e5&v=1,c5", "connect4/?moves=4,3", "backgammon/", "nim/"):
        page.goto(f"/analysis/{address}")
        expect(page.locator(".engine-reading")).to_be_visible()
        yield "analysis/board.html"


def lab(page):
    chess = "game=chess&algorithm=alphabeta&depth=2"
    addresses = [
        ("lab/home.html", "/lab/"),
        ("lab/explorer/explorer.html", f"/lab/explore/?{chess}"),
        ("lab/explorer/explorer.html", "/lab/explore/?game=tictactoe&algorithm=mcts&nodes=300"),
        ("lab/explorer/explorer.html", "/lab/explore/?start=[[4,7],[x,6,9],[5,8]]&x=3&step=end"),
        ("lab/explorer/explorer.html", "/lab/explore/?start=maxn [[(1,2),(4,3)],(6,1)]&step=4"),
        (
            "lab/explorer/explorer.html",
            "/lab/explore/?start=[7,{2,9}]&techniques=star&step=3-leave",
        ),
        ("lab/explorer/why_not.html", f"/lab/explore/why-not/?{chess}&move=a2a3"),
        ("lab/explorer/book.html", f"/lab/explore/?{chess}&techniques=book"),
        ("lab/refused.html", "/lab/explore/?game=chess&start=nonsense"),
        ("lab/embed/embed.html", f"/lab/embed/?{chess}"),
        ("lab/compare.html", f"/lab/compare/?{TREE}"),
        ("lab/export/export.html", f"/lab/export/?{TREE}"),
        ("lab/practice/index.html", "/lab/practice/"),
        ("lab/practice/sheet.html", "/lab/practice/sheet/?size=small&count=2"),
        ("lab/practice/refused.html", "/lab/practice/exercise/?kind=nonsense"),
        ("lab/practice/exercise.html", "/lab/practice/exercise/?kind=unknown"),
        ("lab/practice/exercise.html", "/lab/practice/exercise/?kind=mcts"),
        ("lab/practice/exercise.html", "/lab/practice/exercise/?kind=alphabeta&size=medium&seed=1"),
    ]
    yield from opened(page, addresses)
    button(page, "Show the solution").click()
    expect(page.locator("#result")).not_to_be_empty()
    yield "lab/practice/exercise.html"
    yield from opened(page, [("lab/trees/tree.html", f"/lab/tree/?{TREE}")])
    page.get_by_role("button", name="Leaf A2 12").click()
    expect(button(page, "Apply")).to_be_visible()
    yield "lab/trees/tree.html"


def editor(page):
    for kind in (name for name, game in GAMES.items() if game.playable):
        yield from opened(page, [("editor/editor.html", f"/editor/{kind}/")])
    addresses = [
        ("editor/editor.html", "/editor/chess/?position=8/8/8/8/8/8/8/KK6"),
        ("editor/editor.html", "/editor/connect4/?position=nonsense"),
        ("editor/none.html", "/editor/nim/"),
    ]
    yield from opened(page, addresses)


def lessons(page):
    yield from opened(page, [("lab/lessons/index.html", "/lab/lessons/")])
    yield from opened(page, [(each.template, f"/lab/lessons/{each.slug}/") for each in LESSONS])


def training(page):
    addresses = [
        ("training/home.html", "/training/"),
        ("training/runs/new.html", "/training/runs/new/checkers/"),
    ]
    yield from opened(page, addresses)
    page.get_by_label("Games").fill("4")
    page.get_by_label("Depth").fill("2")
    follow(page, button(page, "Start the run"))
    expect(page.locator("#run-status")).to_contain_text("Finished", timeout=120_000)
    yield "training/runs/run.html"
    follow(page, button(page, "Open an update"))
    yield "training/runs/update.html"
    yield from opened(page, [("training/weights/editor.html", "/training/weights/new/connect4/")])
    page.get_by_label("Name").fill("Edges")
    follow(page, button(page, "Save"))
    addresses = [
        ("training/weights/index.html", "/training/weights/"),
        ("training/arena/new.html", "/training/arena/new/connect4/"),
    ]
    yield from opened(page, addresses)
    page.get_by_label("Games", exact=True).fill("4")
    follow(page, button(page, "Start the match"))
    expect(page.locator("#progress")).to_contain_text("Finished", timeout=120_000)
    yield "training/arena/match.html"
    follow(page, page.locator("#games a").first)
    yield "training/arena/replay.html"
    yield from opened(page, [("training/arena/index.html", "/training/arena/")])


def accounts(page):
    name = f"ada{uuid4().hex[:8]}"
    page.goto("/accounts/sign-up/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill("another")
    follow(page, button(page, "Sign up"))
    yield "accounts/sign_up.html"
    for label in ("Password", "Password confirmation"):
        page.get_by_label(label, exact=True).fill(PASSWORD)
    follow(page, button(page, "Sign up"))
    addresses = [
        ("accounts/account.html", "/accounts/"),
        ("accounts/change_email.html", "/accounts/email/"),
        ("accounts/change_password.html", "/accounts/password/"),
        ("accounts/delete.html", "/accounts/delete/"),
    ]
    yield from opened(page, addresses)
    page.context.clear_cookies()
    start(page)
    click(page, "4")
    expect_ply(page, 2)
    addresses = [
        ("accounts/reset_by_administrator.html", "/accounts/reset/"),
        ("accounts/reset_sent.html", "/accounts/reset/sent/"),
        ("404.html", "/nowhere/"),
        ("accounts/sign_in.html", "/accounts/sign-in/"),
    ]
    yield from opened(page, addresses)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    follow(page, button(page, "Sign in"))
    yield "accounts/adopt.html"


def classes(page):
    page.context.clear_cookies()
    sign_up(page, "/classes/")
    yield "classes/index.html"
    invitation = make_class(page, "Search")
    yield "classes/teacher.html"
    room, teacher = page.url, page.context.cookies()
    follow(page, link(page, "Set an assignment"))
    yield "classes/new.html"
    page.get_by_label("Title").fill("Week 1")
    page.get_by_label("Deadline").fill("2100-01-01T12:00")
    page.get_by_label("Alpha-beta, small").fill("2")
    follow(page, button(page, "Set the assignment"))
    assignment = page.url
    page.context.clear_cookies()
    page.goto(invitation)
    yield "classes/join.html"
    join(page, invitation, "Ada")
    yield "classes/student.html"
    addresses = [
        ("classes/assignment.html", assignment),
        ("classes/exercise.html", f"{assignment}1/"),
    ]
    yield from opened(page, addresses)
    page.locator("#value-r").fill("99")
    button(page, "Hand in").click()
    expect(page.locator("#result")).to_contain_text("Handed in")
    page.context.add_cookies(teacher)
    yield from opened(page, [("classes/teacher.html", room), ("classes/grid.html", assignment)])
    follow(page, page.locator(".marks a").first)
    yield "classes/work.html"
    yield from opened(
        page,
        [(f"classes/{it}.html", f"{assignment}{it}/") for it in ("edit", "extensions", "sheets")],
    )
    page.context.clear_cookies()


def seldom_seen(page):
    """Pages that need a fault, a mail server or an older engine are drawn here, and not served."""
    position = new_game("connect4")
    record = {"snapshot": search(position, depth=3, trace=True).trace.snapshot(), "ending": "Done"}
    row = {"part": 1, "pk": 1}
    volumes = [{"number": number, "count": 2, "start": row, "end": row} for number in (1, 2)]
    removed = {"title": "kalah", "players": [("First player", "Ada")], "moves": ["3", "5"]}
    contexts = {
        "play/stored.html": {"game": removed, "obstacle": "MISSING"},
        **{f"{name}.html": {} for name in (400, 403, "403_csrf", 500, 503, "accounts/locked")},
        "429.html": {"cause": "Too much was asked.", "advice": "Please try again in 1 minute."},
        "invitations/closed.html": {"cause": "taken"},
        "files/volumes.html": {"volumes": volumes},
        "files/too_large.html": {"megabytes": 20},
        "accounts/reset.html": {"form": PasswordResetForm()},
        "accounts/reset_confirm.html": {"form": SetPasswordForm(None), "validlink": True},
        "lab/explorer/stored.html": {"record": record, "side": "Red", "board": lay_out([position])},
        "lab/waiting.html": {"pending": {"nodes": 0}, "request": {"get_full_path": "/healthz"}},
    }
    for template, context in contexts.items():
        html = render_to_string(template, context | {"csrf_token": "none"})
        page.route("**/drawn/", lambda route, _, html=html: route.fulfill(body=html), times=1)
        page.goto("/drawn/")
        yield template


ALL = (
    first_visit,
    boards,
    friends,
    reviews,
    analysis,
    lab,
    editor,
    lessons,
    training,
    accounts,
    classes,
    seldom_seen,
)
