from pathlib import Path

from playwright.sync_api import expect

from tests.browser.steps import button

ARCHIVE = (Path(__file__).parent.parent / "games/files/first_release.zip").read_bytes()


def test_several_files_are_imported_in_turn_and_each_has_its_report(page):
    files = {"one.zip": ARCHIVE, "cut.zip": ARCHIVE[:9000], "two.zip": ARCHIVE, "c4.txt": b"4453"}
    page.goto("/files/import/")
    page.get_by_label("A file").set_input_files(
        [{"name": name, "mimeType": "application/zip", "buffer": it} for name, it in files.items()]
    )
    button(page, "Import").dblclick()
    expect(page.locator("#reports .file-name")).to_have_text(list(files))
    games = page.get_by_role("row", name="Games").get_by_role("cell")
    expect(games).to_have_text(["8", "0", "0", "0", "0", "8"])
    expect(page.get_by_role("link", name="Download all my data")).to_be_visible()
    notices = page.locator("#reports .notice")
    expect(notices).to_contain_text(["this zip file is cut short", "1 game imported."])
