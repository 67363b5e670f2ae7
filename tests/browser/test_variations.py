from playwright.sync_api import expect


def test_a_files_variation_is_followed_on_the_board_and_left_again(page):
    page.goto("/files/import/")
    page.get_by_label("Or paste the games").fill("1. e4 += (1. d4 {solid} d5 (1... f5!?)) e5 *")
    page.get_by_role("button", name="Import").click()
    page.get_by_role("button", name="Next").click()
    note = page.locator("#note")
    expect(note).to_have_text("1. e4+= 1. d4 solid 1… d5 1… f5!?")
    note.get_by_role("link", name="f5").click()
    expect(note.locator("[aria-current=true]")).to_have_text("1… f5")
    expect(page.locator("#board")).to_have_attribute("data-ply", "2")
    note.get_by_role("link", name="e4").click()
    expect(page.locator("#board")).to_have_attribute("data-ply", "1")
