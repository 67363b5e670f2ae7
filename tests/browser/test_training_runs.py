import re

from playwright.sync_api import expect

from tests.browser.steps import button, expect_ply, type_move


def test_a_short_run_is_watched_opened_and_played_against(page):
    page.goto("/training/")
    page.get_by_role("link", name="Train a checkers player").click()
    page.get_by_label("Start from").select_option("random")
    page.get_by_label("Games").fill("6")
    page.get_by_label("Depth").fill("2")
    button(page, "Start the run").click()
    expect(page.locator("#run-status")).to_contain_text("Finished · 6 of 6", timeout=50_000)
    expect(page.locator("#run-board")).to_contain_text("Game 6")
    expect(page.locator("#run-weights svg")).to_have_count(15)
    expect(page.locator("#run-results circle")).to_have_count(2)

    button(page, "Open an update").click()
    expect(page.locator("#values")).to_contain_text("Backed up from depth 2")
    page.go_back()

    page.get_by_label("Name").fill("Arthur")
    button(page, "Play against them").click()
    expect(page).to_have_url(re.compile("/games/"))
    expect(page.get_by_text("with Arthur").first).to_be_visible()
    type_move(page, "11-15")
    expect_ply(page, 2)
