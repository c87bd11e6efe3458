"""Links, seats, and what each lets its holder do."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import sc_widgets as sc
from sc_widgets.core.player import Wish
from sc_widgets.table.address import Serving, local_hosts, public_address
from sc_widgets.table.guest import Guest
from sc_widgets.table.seats import Seats
from sc_widgets.widgets.panel import Tap
from tests.scenes import WALL
from tests.sharing.table import Table, sent, text


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


def test_of_many_who_claim_one_seat_at_once_one_gets_it(table):
    key = table.seats.key("table")

    def claim(device):
        try:
            return Seats(sc.Store(table.folder)).claim(key, "Ash", str(device))
        except sc.SkillChallengeError as error:
            return str(error)

    with ThreadPoolExecutor(8) as pool:
        (won,) = (reply for reply in pool.map(claim, range(8)) if "Someone has Ash" not in reply)
    link = table.seats.find(won)
    assert (link.role, link.character) == ("seat", "Ash")
    assert table.seats.claim(key, "Ash", link.device) == won


def test_only_the_tables_link_claims_and_only_a_character_of_the_party(table):
    seats = table.seats
    for key in (seats.key("watch"), seats.claim(seats.key("table"), "Ash", ""), "", "é"):
        with pytest.raises(sc.SkillChallengeError, match="no longer works"):
            seats.claim(key, "Briar", "")
    with pytest.raises(sc.SkillChallengeError, match="not in the party"):
        seats.claim(seats.key("table"), "Nobody", "")
    assert table.open(seats.key("table")).table is None


@pytest.mark.parametrize("withdraw", ["free", "replace_links"])
def test_a_withdrawn_link_cuts_off_its_open_page(table, withdraw):
    table.reveal("|skill|Climb")
    page, gm_key = table.sit("Ash"), table.seats.key("gm")
    table.seats.free("Ash") if withdraw == "free" else table.seats.replace_links()
    page.table.turn.tap("Climb")
    assert "no seat" in page.table.turn.error
    table.game.act("Add a note", text="After the parting", public=True)
    table.settle()
    assert "no longer works" in page.bar.text
    assert "After the parting" not in sent(page)
    assert not any("Climb:" in line.text for line in table.game.log())
    assert table.seats.key("gm") == gm_key


def test_seats_follow_the_gm_to_the_next_challenge(table):
    page = table.sit("Ash")
    table.gm.start(sc.load_challenge(WALL | {"name": "The ditch"}), table.game.rules.party)
    table.settle()
    assert page.table.scene.text.startswith("The ditch")
    assert page.page.title == "Ash · The ditch"
    table.gm.start(sc.load_challenge(WALL), sc.load_party([{"name": "Cole"}]))
    table.settle()
    assert "Ash is not in this challenge" in page.table.turn.text


def test_a_seat_acts_for_its_own_character_and_nothing_else(table):
    table.reveal("|skill|Climb")
    briar, watcher = table.sit("Briar"), table.open(table.seats.key("watch"))
    before, decision = len(table.game.history.entries), table.game.decision
    for wish in (Wish("Climb"), Wish("End the challenge"), Wish(skill="Climb", fields={"dc": "1"})):
        with pytest.raises(sc.SkillChallengeError, match="not one of your choices"):
            briar.guest.ask(wish, decision)
    with pytest.raises(sc.SkillChallengeError, match="no seat"):
        watcher.guest.ask(Wish(skill="Climb"), decision)
    for name in ("undo", "offer", "seat", "force", "verdict", "cancel_roll", "fix", "trait"):
        for panel in (briar.table.turn, briar.table.log_panel, briar.table.npc):
            panel.handle(name, Tap("1", {}, None))
    table.game.act("Climb", real="d20")
    with pytest.raises(sc.SkillChallengeError, match="not being asked"):
        briar.guest.roll(table.game.decision, 20)
    ash = table.sit("Ash").guest
    with pytest.raises(sc.SkillChallengeError, match="Give the number"):
        ash.roll(table.game.decision, 1, "verdict")
    table.game.refresh()
    assert len(table.game.history.entries) == before


def test_the_gms_key_does_not_make_a_guest(table):
    assert Guest(table.seats.store, table.seats.key("gm")).game is None


def test_no_key_is_in_a_game_or_on_a_players_page(table):
    page = table.sit("Ash", 15)
    page.table.turn.tap("Climb")
    table.settle()
    keys = [table.seats.key(role) for role in ("gm", "table", "watch")] + [page.guest.link.key]
    rows = [table.seats.store.rows(f"SELECT * FROM {name}") for name in ("games", "entries")]
    assert not any(key in f"{rows}{sent(page)}" for key in keys)


def test_an_unshared_table_says_how_to_share_it(table):
    assert Serving.read(table.seats.store) is None
    table.gm.top_bar.tap("Players")
    assert "sc-widgets --share" in text(table.gm.host)
    assert "join?key" not in sent(table.gm.host)


def test_a_server_that_has_died_is_not_taken_for_a_shared_one(table):
    Serving(2**22 + 1, 0, "127.0.0.1", 1, "", [], 0).write(table.seats.store)
    assert Serving.read(table.seats.store) is None


def test_addresses():
    assert not any(host.startswith(("127.", "169.254.")) for host in local_hosts())
    assert public_address("https://table.example.org/") == "https://table.example.org"
    for bad in ("table.example.org", "https://example.org/table", "javascript://x", "http://["):
        with pytest.raises(sc.SkillChallengeError, match="not an address"):
            public_address(bad)
