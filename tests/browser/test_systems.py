"""The four smaller systems, each played to its end in the real dashboard."""

import re

from playwright.sync_api import expect

import sc_widgets as sc
from tests.browser.driver import act, button, play_to_the_end

#: A sample of each, and the title of a table on its board.
BOARDS = {
    "Wit on the Gallows": "The party",
    "The Missing Cacique": "Tiers",
    "Three Rounds, Five Heroes": "What it takes",
}


def check_the_ending(page, store):
    game = store.open(store.games()[0].id)
    assert game.outcome
    expect(page.locator(".sc-ending h2")).to_have_text(game.view().ending.headline)
    button(page, "Home").click()


def test_each_system_is_played_to_its_end(server, visit, tmp_path):
    page, store = visit(server.link), sc.Store(tmp_path / "data")
    button(page, "Quick start").click()
    page.get_by_role("spinbutton", name="DC").fill("12")
    page.keyboard.press("Enter")
    expect(page.locator(".sc-meter").last).to_have_text(re.compile(r"DC\s+12"))
    act(page, "Failure")
    page.get_by_text("Add names, skills or stakes").click()
    page.get_by_label("Who is playing").fill("Ash, Briar")
    act(page, page.locator(".sc-details .sc-primary"))
    expect(page.locator(".sc-seat:visible")).to_have_count(2)
    assert play_to_the_end(page) == 5
    check_the_ending(page, store)

    for name, board in BOARDS.items():
        button(page, f"Play {name}").click()
        expect(page.get_by_role("heading", name=board, exact=True)).to_be_visible()
        expect(page.locator(".sc-odds")).to_contain_text(re.compile(r"\d%\s+to win"))
        play_to_the_end(page)
        expect(page.locator(".sc-odds")).to_contain_text("as the game went")
        check_the_ending(page, store)
