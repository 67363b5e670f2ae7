"""From the weights editor to a game, the lab and the Arena."""

import json
import re

from playwright.sync_api import expect

from tests.browser.steps import button, expect_ply, type_move


def test_edited_weights_are_shown_saved_downloaded_played_and_searched_with(page):
    page.goto("/training/weights/")
    page.get_by_role("link", name="Connect Four").click()
    page.get_by_label("Position").fill("41")
    button(page, "Show").click()
    button(page, "All zero").click()
    centre = page.get_by_label("centre", exact=True)
    centre.fill("-1000")
    expect(page.locator("#total b")).to_have_text("−3,000")  # Red's disc counts 3, Yellow's 0.
    page.locator('#board [data-move="3"]').first.click()
    expect(page.locator("#total b")).to_have_text("+5,000")
    centre.fill("lots")
    expect(page.get_by_text("The weight of centre is a number")).to_be_visible()
    expect(centre).to_be_focused()
    centre.fill("-1000")
    page.get_by_label("Name").fill("<b>Edges</b>")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Saved “<b>Edges</b>”.")).to_be_visible()
    expect(page.locator("#board")).to_have_attribute("data-position", "413")
    with page.expect_download() as download:
        button(page, "Download").click()
    assert json.loads(download.value.path().read_text())["centre"] == -1000

    button(page, "Save and play").click()
    expect(page.locator("#players")).to_contain_text("Club with <b>Edges</b>")
    type_move(page, "4")
    expect_ply(page, 2)

    page.goto("/lab/explore/?game=connect4&algorithm=alphabeta&depth=1")
    page.get_by_label("Weights").select_option(label="<b>Edges</b>")
    button(page, "Search again").click()
    expect(page).to_have_url(re.compile("weights=.*-1000"))
    expect(page.locator(".lab-weights :checked")).to_have_text("<b>Edges</b>")


def test_a_match_is_watched_stopped_resumed_and_replayed(page):
    page.goto("/training/arena/")
    page.get_by_role("link", name="Checkers").click()
    page.get_by_label("Games", exact=True).fill("1000")
    button(page, "Start the match").click()
    games = page.locator("#games a")
    expect(games.nth(3)).to_be_visible()
    button(page, "Stop").click()
    expect(page.locator("#progress")).to_contain_text("Stopped")
    played = int(page.locator("#progress").get_attribute("data-games"))
    expect(games).to_have_count(played)
    button(page, "Resume").click()
    expect(games.nth(played + 1)).to_contain_text(str(played + 2))
    button(page, "Stop").click()
    expect(page.locator("#progress")).to_contain_text("Stopped")
    games.first.click()
    button(page, "End").click()
    expect(page.locator("#status")).to_contain_text(re.compile("wins|draw"))
    expect(page.get_by_role("link", name="Open its search in the lab")).to_be_visible()
    page.goto("/history/")
    expect(page.get_by_role("link", name="Replay")).to_have_count(0)
