"""Bringing files in and taking results away, through the real dashboard."""

from playwright.sync_api import expect

import sc_widgets as sc
from tests.browser.driver import act, button
from tests.files import samples


def saved(page, label, folder):
    with page.expect_download() as download:
        button(page, label).click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def test_two_files_and_a_pasted_block_are_played_and_the_results_downloaded(
    server, visit, tmp_path
):
    page = visit(server.link)
    files = [("ilse.json", samples.foundry()), ("b.xml", samples.text("hero-lab.xml").encode())]
    uploads = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files]
    page.locator(".sc-party input[type=file]").set_input_files(uploads)
    expect(page.locator(".sc-party .sc-notes")).to_contain_text("Pebble")
    button(page, "Use as the party").click()
    button(page, "Paste a stat block").click()
    page.locator(".sc-paste textarea").fill(samples.text("chase.txt"))
    button(page, "Read it").click()
    expect(page.locator(".sc-picker .sc-notes")).to_contain_text("Line 8")
    page.locator(".sc-picker").get_by_role("button", name="Play", exact=True).click()
    button(page, "Play with these").click()
    act(page, "Roll initiative")

    page.get_by_text("Recap, handouts and the game file").click()
    recap = saved(page, "Recap page for the players", tmp_path)
    assert "Brannock" in recap.read_text(encoding="utf-8")
    path = saved(page, "Game file", tmp_path)
    assert path.name == "the-lamplighter-s-run.scgame"
    assert sc.load_game(path).rules.cast["Ilse"].skills["Bluff"].bonus == -1

    button(page, "Home").click()
    page.get_by_text("Backups and game files").click()
    page.locator(".sc-saved input[type=file]").set_input_files(path)
    expect(page.get_by_role("status").filter(has_text="here already")).to_be_visible()
