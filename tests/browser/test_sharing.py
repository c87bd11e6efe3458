"""A GM, players and a watcher at one table, each in a browser of their own."""

import sys
import time
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

import sc_widgets as sc
from sc_widgets.cli import app
from sc_widgets.core.dice import RandomDice
from sc_widgets.core.gm import Reveal
from sc_widgets.core.turns import Begin
from sc_widgets.table.kernels import MOST_PAGES
from sc_widgets.table.seats import Seats
from tests.browser.driver import PHONE, Server, act, button, token
from tests.hidden.planted import NEVER, PLANTED, found, play_in_secret
from tests.scenes import PAIR, WALL

MARKUP = '<img src=x onerror="throw 1"><b>$x$</b>'
NAMES = ("Ash", "Briar", "<b>$x$</b>")
PARTY = [{"name": name, "level": 5, "skills": {"Climb": 30, "Diplomacy": 30}} for name in NAMES]
CHASE = {
    "name": MARKUP,
    "rules": "chase",
    "cr": 5,
    "primary_skills": ["Climb"],
    "completion": {"squares": 8},
    "qualities": ["individual completion"],
    "opposition": [{"name": "Rook", "speed": 10}],
}
BALL = {
    "name": "The ball",
    "rules": "influence",
    "cr": 5,
    "phases": [{"cycles": 1}],
    "targets": [{"name": MARKUP, "primary_skills": ["Diplomacy"], "completion": {"successes": 2}}],
}


@pytest.fixture
def shared(browser, tmp_path):
    with Server(tmp_path, share=True) as server:
        yield server


def fetch(link):
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(link) as reply:
            return reply.status, reply.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def play_out(gm, players, turn):
    heading = gm.locator(".sc-turn h2")
    while (prompt := heading.inner_text()) != "The challenge is over":
        if gm.locator(".sc-ask").count():
            act(gm, gm.locator(".sc-ask .sc-primary"))
            continue
        before, page = token(gm), players[prompt.removesuffix("'s turn")]
        expect(page.locator(".sc-turn h2")).to_have_text("Your turn")
        turn(page)
        expect(gm.locator(".sc-turn")).not_to_have_attribute("data-token", before)


def test_a_table_of_five_plays_a_chase_and_a_ball_through_a_restart(visit, tmp_path):
    store = sc.Store(tmp_path)
    chase = store.new_game(CHASE, PARTY)
    ball = store.new_game(BALL, PARTY)
    with Server(tmp_path, share=True) as server:
        gm = visit(f"{server.link}&game={chase.id}")
        button(gm, "Players").click()
        expect(gm.locator(".sc-code")).to_be_visible()
        players = {}
        for name in NAMES:
            players[name] = visit(gm.locator(".sc-table-link").inner_text(), PHONE, has_touch=True)
            button(players[name], name).click()
        watcher = visit(gm.locator(".sc-watch-link").inner_text())
        expect(gm.locator(".sc-sitter .success")).to_have_count(3)
        button(gm, "Players").click()
        act(gm, "Start in listed order")

        def run(page):
            page.get_by_label("What you try").fill(MARKUP)
            legal = page.locator(".sc-main .sc-offer:enabled")
            act(page, legal.filter(has_text="Hustle").or_(legal.last).first)

        play_out(gm, players, run)
        guests = [*players.values(), watcher]
        for page in (gm, *guests):
            expect(page.locator(".sc-ending h2")).to_have_text("Success")
            expect(page.locator(".sc-scene h1")).to_have_text(MARKUP)
            expect(page.locator(".sc-log")).to_contain_text(f"“{MARKUP}”")
            expect(page.locator(".legendtext").nth(2)).to_have_text(NAMES[2])

    # Leaving the block above killed the server and its kernels with SIGKILL.
    for page in guests:
        expect(page.locator(".sc-offline")).to_be_visible()
    with Server(tmp_path, port=None, share=True) as server:
        gm.goto(f"{server.link}&game={ball.id}")
        for page in guests:
            expect(page.locator(".sc-scene h1")).to_have_text("The ball")
        act(gm, "Start in listed order")
        button(players["Ash"], "I roll").click()
        expect(button(players["Ash"], "I roll")).to_have_attribute("aria-pressed", "true")

        def speak(page):
            before = token(page)
            button(page, "Diplomacy").click()
            expect(page.locator(".sc-waiting")).to_contain_text("With the GM")
            act(gm, "Approve")
            expect(page.locator(".sc-turn")).not_to_have_attribute("data-token", before)
            if page is players["Ash"]:
                act(page, "12")
                expect(gm.locator(".sc-ask")).to_have_count(0)

        play_out(gm, players, speak)
        ball.refresh()
        for page in (gm, *guests):
            expect(page.locator(".sc-ending h2")).to_have_text(ball.view().ending.headline)
            expect(page.locator(".ytick text").first).to_have_text(MARKUP[:15] + "…")
            assert page.locator(".sc img:not(.sc-code)").count() == 0
        expect(watcher.locator(".sc-log")).to_contain_text("Ash, Diplomacy")
        assert players["Ash"].evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

        button(gm, "Players").click()
        button(gm, "Free the seat of Ash").click()
        expect(players["Ash"].get_by_text("link no longer works")).to_be_visible()
        eventually(lambda: len(server.kernels()) == 4)
    assert not (tmp_path / "faults.log").exists()


def test_no_secret_of_any_kind_is_on_the_wire_until_it_is_revealed(shared, visit, tmp_path):
    store = sc.Store(tmp_path)
    seats, games = Seats(store), {}
    for kind, (challenge, _) in PLANTED.items():
        game = games[kind] = store.new_game(challenge)
        game.dice, game.attended = RandomDice(1), False
        game.act(Begin(listed=True))
        play_in_secret(game)
    seats.game = games["general"].id
    page, frames, replies = visit("about:blank", PHONE), [], []
    page.on("response", lambda reply: replies.append(reply))
    page.on("websocket", lambda ws: ws.on("framereceived", lambda data: frames.append(data)))
    page.goto(f"{shared.address}/join?key={seats.key('table')}")
    page.wait_for_load_state("networkidle")
    bodies = [reply.body() for reply in replies]
    replies.clear()
    button(page, "Ash").click()

    def caught_up(game):
        """The traffic since the last call, once a public note has gone the whole way."""
        words = f"Note {len(game.history.entries)} of {game.rules.challenge.name}"
        game.act("Add a note", text=words, public=True)
        expect(page.locator(".sc-log")).to_contain_text(words)
        page.wait_for_timeout(150)
        traffic = bodies + frames
        for reply in replies:
            body = reply.body() if reply.ok and reply.status != 204 else b""
            # Scripts hold every number, and are the same whatever the game.
            assert b"Zqnotes" not in body
            traffic += [str(reply.headers)] + [body] * (reply.request.resource_type != "script")
        for each in (bodies, frames, replies):
            each.clear()
        return " ".join(t if isinstance(t, str) else t.decode(errors="ignore") for t in traffic)

    for kind, (_, markers) in PLANTED.items():
        game = games[kind]
        seats.game = game.id
        traffic = caught_up(game)
        assert game.rules.challenge.name in traffic
        every = [marker for listed in markers.values() for marker in listed]
        assert (kind, [marker for marker in every if found(marker, traffic)]) == (kind, [])
        for fact in markers.keys() - {NEVER}:
            game.act(Reveal(fact=fact))
        traffic = caught_up(game)
        assert [marker for marker in every if not found(marker, traffic)] == [
            marker for marker in every if marker in markers[NEVER]
        ]


def test_a_link_opens_few_kernels_and_a_closed_tab_gives_its_own_back(shared, visit, tmp_path):
    store = sc.Store(tmp_path)
    seats = Seats(store)
    seats.game = store.new_game(WALL, PAIR).id
    table, address = seats.key("table"), shared.address
    for link in ("/", "/?key=wrong", f"/?key={table}", "/join", f"/join?key={seats.key('watch')}"):
        assert fetch(address + link)[0] == 403
    assert "Who are you playing?" in fetch(f"{address}/join?key={table}")[1]
    assert shared.kernels() == []

    link = f"{address}/?key={seats.claim(table, 'Ash', '')}"
    assert fetch(f"{address}/voila/files/games.db?key={table}")[0] in (403, 404)
    pages = [visit(link, PHONE) for _ in range(MOST_PAGES["seat"])]
    for page in pages:
        expect(page.locator(".sc-turn")).to_be_visible()
    status, words = fetch(link)
    assert (status, "The table is full" in words) == (503, True)
    assert len(shared.kernels()) == MOST_PAGES["seat"]
    for page in pages[1:]:
        page.close(run_before_unload=True)
    eventually(lambda: len(shared.kernels()) == 1)


@pytest.mark.parametrize(("options", "host"), [([], "127.0.0.1"), (["--share"], "0.0.0.0")])
def test_only_sharing_asks_for_every_interface(tmp_path, monkeypatch, options, host):
    def refuse(*_):
        raise OSError(0, "it is a test")

    monkeypatch.setattr("sc_widgets.table.server.bind_sockets", refuse)
    result = CliRunner().invoke(app, ["--data", str(tmp_path), *options])
    assert f"of {host} cannot be used" in result.output


def test_links_take_a_proxys_address(tmp_path):
    command = (sys.executable, "-m", "sc_widgets", "--address", "https://t.example")
    with Server(tmp_path, command=command, share=True):
        share = sc.Dashboard(sc.Store(tmp_path)).host.share
        assert share.table_link.startswith("https://t.example/join?key=")


def test_a_notebooks_game_is_shared_the_same_way(visit, tmp_path):
    table = sc.PlayTable(WALL, PAIR)
    table.turn.tap("Start in listed order")
    host = table.share(sc.Store(tmp_path), port=0, host="127.0.0.1")
    try:
        page = visit(host.share.table_link, PHONE)
        button(page, "Ash").click()
        act(page, "Climb")
        host.follower.poll()
        assert "Ash, Climb: d20" in table.log_panel.text
    finally:
        table.unshare()
    assert "not shared" in host.share.text
