"""Whole journeys through the real dashboard."""

import re
import urllib.error
import urllib.request
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

import sc_widgets as sc
from tests.browser.driver import NEXT_TAP, PHONE, Server, act, button, play_to_the_end, token
from tests.scenes import PAIR, WALL

PARTY = Path(__file__).parents[1] / "fixtures" / "party.csv"
MARKUP = '<img src=x onerror="throw 1"><b>$x$</b>'


def start(page, name):
    page.locator(".sc-party input[type=file]").set_input_files(PARTY)
    expect(page.locator(".sc-party")).to_contain_text("Tobin")
    button(page, f"Play {name}").click()
    act(page, "Roll initiative")


def plotted(page, title):
    """The traces that the browser has drawn in a chart."""
    chart = page.locator(f".sc-chart:has(h3:text-is('{title}')) .js-plotly-plot")
    expect(chart.locator(".main-svg").first).to_be_visible()
    return chart.evaluate("chart => chart.data.map(t => ({name: t.name, x: t.x, y: t.y}))")


def saved_game(tmp_path):
    store = sc.Store(tmp_path / "data")
    return store.open(store.games()[0].id)


def test_race_to_the_tomb_is_played_to_its_end(server, visit, tmp_path):
    page = visit(server.link)
    start(page, "Race to the Tomb")
    play_to_the_end(page)
    game = saved_game(tmp_path)
    assert game.rules.party.names == ["Zoë", "Tobin", "Marit"]
    squares = [lane.value for lane in game.view().race.lanes]
    assert max(squares) == 12
    expect(page.locator(".sc-token")).to_have_text([str(square) for square in squares])
    expect(page.locator(".sc-ending")).to_contain_text("1,600 XP" if squares[0] == 12 else "0 XP")
    plotted(page, "The race")
    page.wait_for_function(
        """squares => String([...document.querySelectorAll('.js-plotly-plot')].pop().data
            .slice(-2).map(trace => trace.y.at(-1))) === String(squares)""",
        arg=squares,
    )


def test_the_wedding_is_played_to_its_end(server, visit, tmp_path):
    page = visit(server.link)
    start(page, "Would-Be Wedding")
    plotted(page, "Sway")
    button(page, "+2 Deference").click()
    expect(button(page, "+2 Deference")).to_have_attribute("aria-pressed", "true")
    act(page, "Diplomacy")
    expect(page.locator(".sc-log")).to_contain_text("+ 2 weakness")
    play_to_the_end(page)
    game = saved_game(tmp_path)
    expect(page.locator(".sc-ending")).to_contain_text(game.view().ending.headline)
    levels = list(sc.sway_figure(game.view()).data[0].x)
    assert any(levels)
    page.wait_for_function(
        "levels => String(document.querySelector('.js-plotly-plot').data[0].x) === String(levels)",
        arg=levels,
    )


def test_a_general_challenge_is_played_with_real_dice_on_a_phone(server, visit):
    page = visit(server.link, PHONE, has_touch=True)
    start(page, "An Audience with the King")
    button(page, "Real d20s").click()
    expect(button(page, "Real d20s")).to_have_attribute("aria-pressed", "true")
    act(page, "Diplomacy")
    page.get_by_label("Total").fill("230")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("230 cannot be right")
    act(page, "19")
    for _ in range(4):
        act(page, "Diplomacy")
        act(page, "19")
    expect(page.locator(".sc-ending")).to_contain_text("the king is friendly")
    expect(page.locator(".sc-ending")).to_contain_text("3,200 XP")
    plotted(page, "The race")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    small = "[...document.querySelectorAll('.sc button')].filter(b => b.offsetHeight < 44"
    assert page.evaluate(small + " && b.checkVisibility()).map(b => b.outerHTML)") == []


def test_the_first_roll_is_two_taps_away_and_a_check_takes_one(server, visit):
    page = visit(server.link)
    button(page, "Play Powering the Runestone").click()
    act(page, "Roll initiative")
    expect(page.locator(".sc-log")).to_contain_text("initiative: d20")
    act(page, page.locator(".sc-main .sc-offer", has_text="%").or_(page.locator(NEXT_TAP)).first)
    expect(page.locator(".sc-step")).to_have_count(2)


def test_a_killed_server_loses_nothing_and_the_page_comes_back(browser, visit, tmp_path):
    with Server(tmp_path / "data") as first:
        page = visit(first.link)
        start(page, "Would-Be Wedding")
        for _ in range(5):
            act(page, page.locator(NEXT_TAP).first)
        button(page, "Real d20s").click()
        expect(button(page, "Real d20s")).to_have_attribute("aria-pressed", "true")
        act(page, "Diplomacy")
        act(page, "20")
        log, waiting = page.locator(".sc-log").inner_text(), token(page)
    # Leaving the block above killed the server and its kernel with SIGKILL.
    expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
    with page.expect_event("load"):
        second = Server(tmp_path / "data", port=None)
    with second:
        assert second.link == first.link
        expect(page.locator(".sc-ask")).to_contain_text("to confirm")
        assert (page.locator(".sc-log").inner_text(), token(page)) == (log, waiting)
        act(page, "Fail")
        expect(page.locator(".sc-log")).to_contain_text("an ordinary success")


def test_bad_input_is_explained_in_the_page(server, visit, tmp_path):
    page = visit(server.link)
    bad = {"name": "party.csv", "mimeType": "text/csv", "buffer": b"Name,Climb\nAsh,high"}
    page.locator(".sc-party input[type=file]").set_input_files(bad)
    expect(page.get_by_role("alert")).to_contain_text("Ash's Climb is 'high'")
    page.locator(".sc-party input[type=file]").set_input_files(bad | {"buffer": b"x" * 12_000_000})
    expect(page.get_by_role("alert")).to_contain_text("too large")
    button(page, "Play An Audience with the King").click()
    act(page, "Start in listed order")
    # The second tap comes after the page has redrawn, when its button would be good again.
    box, before = button(page, "Diplomacy").bounding_box(), token(page)
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    expect(page.locator(".sc-turn")).not_to_have_attribute("data-token", before)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.get_by_role("alert")).to_contain_text("double tap")
    assert len(saved_game(tmp_path).history.steps) == 3


def test_markup_in_names_shows_as_text(server, visit, tmp_path):
    challenge = WALL | {"name": MARKUP, "qualities": ["individual completion"]}
    game = sc.Store(tmp_path / "data").new_game(challenge, [{"name": "<b>$x$</b>"}, *PAIR])
    page = visit(f"{server.link}&game={game.id}")
    expect(page.locator(".sc-scene h1")).to_have_text(MARKUP)
    expect(page.locator(".legendtext").first).to_have_text("<b>$x$</b>")
    assert page.locator(".sc img").count() == 0


def test_only_the_gms_link_on_this_computer_starts_a_kernel(server):
    address = server.link.partition("?")[0]
    for link in (address, f"{address}?key=wrong", f"{address}voila/files/play.ipynb"):
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(link)
    assert server.kernels() == []
    listening = psutil.Process(server.process.pid).net_connections()
    assert {c.laddr.ip for c in listening if c.status == "LISTEN"} == {"127.0.0.1"}


def test_a_reload_returns_to_the_game_and_gives_back_its_kernel(server, visit):
    page = visit(server.link)
    button(page, "Quick start").click()
    act(page, "Success")
    (kernel,) = server.kernels()
    page.reload()
    expect(page.locator(".sc-meter").first).to_contain_text(re.compile(r"1\s+of 5"))
    kernel.wait(30)
    assert len(server.kernels()) == 1


def test_the_keyboard_keeps_its_place_and_a_screen_reader_hears_the_result(server, visit):
    page = visit(server.link, color_scheme="dark")
    start(page, "An Audience with the King")
    button(page, "Real d20s").press("Enter")
    expect(button(page, "Real d20s")).to_have_attribute("aria-pressed", "true")
    button(page, "Diplomacy").press("Enter")
    total = page.get_by_label("Total")
    expect(total).to_be_focused()
    hint = total.evaluate("field => getComputedStyle(field, '::placeholder').color")
    assert hint == "rgb(170, 163, 148)"
    page.keyboard.type("30\n")
    expect(button(page, "Diplomacy")).to_be_focused()
    expect(page.locator(".sc-announcer")).to_contain_text("Diplomacy")

    tools = page.locator(".sc-turn summary", has_text="GM tools")
    tools.press("Enter")
    button(page, "End the cycle").press("Enter")
    expect(tools).to_be_focused()
    act(page, "Undo")
    button(page, "Redo").press("Enter")
    expect(page.locator(".sc-turn h2")).to_be_focused()
