"""A duel and two contests, played to the end on one server."""

import pytest
from playwright.sync_api import expect

import sc_widgets as sc
from tests.browser.driver import NEXT_TAP, PHONE, Server, act, button, play_to_the_end


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def server(browser, data):
    with Server(data) as server:
        yield server


@pytest.fixture
def open_sample(server, visit, data):
    """The page of a new game, and a function that reads the game as it is saved."""

    def open_sample(sample, party=None, **options):
        id = sc.Store(data).new_game(sample, party).id
        return visit(f"{server.link}&game={id}", **options), lambda: sc.Store(data).open(id)

    return open_sample


def more(page, label):
    page.get_by_text("More actions").click()
    act(page, label)


def test_a_duel_is_set_up_and_played_to_its_end(open_sample):
    dara = [sheet for sheet in sc.load_party("pathfinder-9").characters if sheet.name == "Dara"]
    page, saved = open_sample("law-and-order-in-the-court", dara)
    button(page, "Dara's tactics").click()
    for tactic in ("flattery", "rhetoric"):
        page.locator(f"select[name={tactic}]").select_option("Diplomacy")
    button(page, "Go ahead").click()
    expect(page.locator(".sc-turn .sc-error")).to_contain_text("Diplomacy")
    for tactic in ("flattery", "rhetoric"):
        expect(page.locator(f"select[name={tactic}]")).to_have_value("Diplomacy")
    page.locator("select[name=rhetoric]").select_option("")
    act(page, "Go ahead")

    act(page, "Roll initiative")
    expect(page.locator(".sc-duel")).to_contain_text("DC to beat")
    play_to_the_end(page)
    game = saved()
    assert game.rules.tactics["Dara"]["flattery"].name == "Diplomacy"
    expect(page.locator(".sc-ending")).to_contain_text(game.view().ending.headline)


def test_badminton_is_played_to_its_end_on_a_phone(open_sample):
    page, saved = open_sample("badminton", viewport=PHONE)
    games_won = page.locator(".ct-games .ct-lit")
    expect(page.locator(".ct-court")).to_contain_text("Lisette")
    for _ in range(15):
        act(page, page.locator(NEXT_TAP).first)
    scores = [str(team["points"]) for team in saved().view().displays[0].data["teams"]]
    expect(page.locator(".ct-score .ct-figure")).to_have_text(scores)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    more(page, "Auto-play to the end of the rally")
    more(page, "Auto-play to the end of the game")
    more(page, "Auto-play to the end of the match")
    game = saved()
    expect(page.locator(".sc-ending")).to_contain_text(game.view().ending.headline)
    wins = [team["wins"] for team in game.view().displays[0].data["teams"]]
    assert max(wins) == 3
    expect(games_won).to_have_count(sum(wins))


def test_baseball_is_auto_played_to_its_end_and_undone_in_one_step(open_sample):
    page, saved = open_sample("baseball")
    act(page, "Roll initiative")
    act(page, "Auto-play to the end of the half-inning")
    expect(page.locator(".sc-clock")).to_contain_text("Bottom of inning 1")
    more(page, "Auto-play to the end of the game")
    game = saved()
    expect(page.locator(".sc-ending")).to_contain_text(game.view().ending.headline)
    lines = game.view().displays[0].data["lines"]
    assert len(lines[0][1]) >= 9
    expect(page.locator(".ct-sheet .ct-figure")).to_have_text([str(sum(r)) for _, r in lines])
    act(page, "Undo")
    expect(page.locator(".sc-clock")).to_contain_text("Bottom of inning 1")
