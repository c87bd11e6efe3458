import csv
import io
import time
from unittest.mock import Mock

import pytest

import sc_widgets as sc
from sc_widgets.analysis.live import Forecast
from sc_widgets.design import comparing
from sc_widgets.files import read_challenge
from sc_widgets.widgets.lab import preview
from tests.design.scenes import CLIFF, CLIMBERS, EVEN, GATE, Inline, race

MARKUP = '=1+1 <img src=x onerror="throw 1">'


@pytest.fixture
def store(tmp_path):
    return sc.Store(tmp_path)


def lab_for(store, *args):
    return sc.DesignLab(*args, store=store, executor=Inline())


def test_a_draft_survives_with_its_mistakes_and_only_a_saved_one_is_offered(store):
    lab = lab_for(store)
    lab.shelf.fill("CR or level", "7")
    lab.shelf.tap("Chase")
    lab.editor.fill("Name", MARKUP)
    lab.editor.tap("Add an obstacle")
    lab.editor.fill("Squares", "soon")
    lab.toolbar.tap("Save")
    assert "Mend" in lab.toolbar.error

    lab = lab_for(store)
    assert "not a span" in lab.editor.text
    assert MARKUP not in sc.Dashboard(store).picker.text
    lab.editor.tap("Edit Obstacle 1")
    lab.editor.fill("Squares", "6")
    lab.editor.fill("Add to effects", "damage")
    lab.editor.fill("Damage: Damage", "3d6")
    assert "3d6" in lab.stat_block.text
    lab.toolbar.tap("Save")
    lab.editor.fill("Name", "Not saved")

    home = sc.Dashboard(store)
    home.picker.tap(f"Play {MARKUP}")
    challenge = home.table.game.rules.challenge
    assert (challenge.cr, challenge.obstacles[0].name) == (7, "Obstacle 1")
    lab.turn_to("library")
    assert "changed since it was saved" in lab.shelf.text
    assert not any("<img" in panel.html for panel in (lab.editor, lab.shelf, lab.toolbar))
    lab.shelf.tap(f"Delete {MARKUP}")
    lab.shelf.tap("Delete for good")
    assert store.designs() == []


def test_it_downloads_as_yaml_and_as_a_page_and_plays_in_place(store):
    lab = lab_for(store, "would-be-wedding")
    lab.toolbar.tap("Download as YAML")
    name, content = lab.toolbar.downloaded
    assert read_challenge(content, name) == sc.load_challenge("would-be-wedding")
    lab.toolbar.tap("Download a page to print")
    assert b"Nolliss" in lab.toolbar.downloaded[1]
    assert store.designs() == []
    lab.toolbar.tap("Play it now")
    assert lab.table.game.id == store.games()[0].id
    lab.toolbar.tap("Back to the lab")
    assert lab.tab == "edit"


def test_a_double_tap_removes_one_line(store):
    editor = lab_for(store, "race-to-the-tomb").editor
    stale = editor.html
    editor.tap("Remove Thunderstorm")
    editor.html = stale
    editor.tap("Remove Thunderstorm")
    assert [each.name for each in editor.value.obstacles] == ["Mountainside", "Trapped door"]


def test_the_odds_follow_a_slider_and_one_undo_takes_back_the_drag(store):
    lab = lab_for(store, GATE, EVEN)
    lab.odds.start()
    for dc in (14, 13, 12):
        lab.sliders.fill("DC", str(dc))
    deadline = time.monotonic() + 60
    while not (lab.odds.forecast and lab.odds.forecast.final) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert lab.odds.forecast.win == pytest.approx(race(0.65, 3, 3))
    lab.close()
    lab.toolbar.tap("Undo")
    assert lab.challenge.dc == 15


def test_the_review_follows_the_draft(store):
    lab = lab_for(store, CLIFF | {"failures_allowed": None}, CLIMBERS[:1])
    assert [finding.check for finding in lab.review.wait()] == ["No way to lose"]
    lab.editor.fill("Failures allowed", "4")
    assert lab.review.wait() == []
    assert "Ann 100%" in lab.review.text
    lab.bench.open(GATE)
    assert "Ann 100%" not in lab.review.text


def test_a_crowd_shows_only_its_largest_shares(store):
    crowd = [EVEN[0] | {"name": f"Hero {number}"} for number in range(12)]
    lab = lab_for(store, GATE, crowd)
    lab.review.wait()
    assert "The largest shares" in lab.review.text
    assert lab.review.text.count("Hero") == 8


def test_the_headline_is_never_one_game_or_another_design(store, monkeypatch):
    forecaster = Mock()
    monkeypatch.setattr(preview, "Forecaster", forecaster)
    lab = lab_for(store, GATE, EVEN)
    lab.odds.start()
    (deliver,) = forecaster.call_args.args
    deliver(Forecast("1", win=1.0, margin=0.4, final=False))
    assert "working it out" in lab.odds.text
    deliver(Forecast("1", win=0.5))
    assert "50%" in lab.odds.text
    lab.bench.open(GATE | {"dc": 20})
    assert "working it out" in lab.odds.text


def test_lines_say_what_they_hold(store):
    lab = lab_for(store)
    lab.shelf.tap("Influence scene")
    assert 'aria-label="Phase 1: Name" value="" placeholder="Name"' in lab.editor.html
    lab.editor.tap("Add an objective")
    lab.editor.fill("Description", "Get the berth.")
    lab.editor.fill("NPC", "The host")
    lab.editor.tap("Done")
    assert "Get the berth, npc The host" in lab.editor.text
    for label in ("Edit The host", "Add a bias", "Edit Bias 1", "Add a requirement"):
        lab.editor.tap(label)
    assert "ancestry" in lab.editor.text


def compared(store, monkeypatch, party):
    monkeypatch.setattr(comparing, "SYSTEMS", {"breakthroughs": "Breakthroughs"})
    lab = lab_for(store, CLIFF, party)
    lab.turn_to("compare")
    lab.comparison.panel.run()
    lab.comparison.panel.wait()
    return lab, lab.comparison.panel


@pytest.mark.parametrize("trained", [True, False])
def test_a_comparison_says_if_the_party_would_roll_otherwise(store, monkeypatch, trained):
    # Untrained, a level 8 character has +0 in Pathfinder, and half their level in 4th edition.
    cy = {"name": "Cy", "level": 8, "skills": {"Climb" if trained else "Stealth": 9}}
    _, panel = compared(store, monkeypatch, [CLIMBERS[0], cy])
    assert ("tune it again" in panel.text) != trained


def test_a_compared_version_keeps_its_sample_party_to_itself(store, monkeypatch):
    lab, panel = compared(store, monkeypatch, None)
    panel.tap("Open the Breakthroughs version")
    assert lab.bench.party == panel.result.party[0]
    lab.bench.open(GATE | {"level": 12})
    assert lab.bench.draft.rules.party.level == 12


def test_a_party_from_another_game_brings_its_own_skills_and_is_told_so(store):
    lab = lab_for(store, GATE, CLIMBERS)
    lab.review.wait()
    assert "Climb or Swim for Athletics" in lab.review.text
    lab.toolbar.tap("Play it now")
    assert lab.table.game.rules.bonus("Ann", "Athletics") == 9


def test_a_tuning_is_applied_undone_and_never_laid_over_later_edits(store):
    lab = lab_for(store, GATE, EVEN)
    lab.turn_to("tune")
    lab.tuner.fill("Chance to win (%)", "seventy")
    lab.tuner.tap("Find ways")
    assert "not a whole number" in lab.tuner.error
    lab.tuner.fill("Chance to win (%)", "80%")
    lab.tuner.tap("Find ways")
    ways = lab.tuner.wait()
    lab.tuner.tap("Apply way 1")
    assert lab.challenge == ways.challenge[0]
    lab.tuner.tap("Undo way 1")
    assert lab.challenge == sc.load_challenge(GATE)
    lab.sliders.tap("Raise DC")
    assert "Apply way 1" not in lab.tuner.labels


def test_a_table_downloads_as_csv_in_which_text_stays_text(store):
    party = [EVEN[0], {"name": MARKUP, "skills": {"Athletics": -9}}]
    lab = lab_for(store, GATE, party)
    lab.review.wait()
    lab.review.tap("Download the review as CSV")
    rows = list(csv.reader(io.StringIO(lab.review.downloaded[1].decode("utf-8-sig"))))
    assert any(row[2].startswith(f"'{MARKUP}") for row in rows)

    lab.turn_to("explore")
    panel = lab.explorer.panel
    panel.tap("Work it out")
    table = panel.wait()
    assert lab.explorer.plot.chart["data"][-1]["x"] == list(table.dc)
    panel.tap("Download as CSV")
    assert panel.downloaded[0] == "the-gate-sweep.csv"
    assert len(panel.downloaded[1].splitlines()) == 21


def test_long_work_can_be_cancelled(store):
    panel = sc.Explorer(sc.Workbench("would-be-wedding", store=store)).panel
    panel.tap("Do choices matter?")
    panel.tap("Cancel")
    assert panel.wait() is None
    assert "Cancelled." in panel.text


def test_an_evening_asks_first_and_carries_what_the_gm_confirms(store):
    ordeal = CLIFF | {"benefit": [{"effects": [{"damage": 5}, {"condition": "fatigued"}]}]}
    store.save_party(sc.load_party(CLIMBERS))
    store.set("party", "The party")
    home = sc.Dashboard(store)
    home.lab.card.tap("Plan an evening")
    planner = home.lab.lab.planner
    planner.add(sc.load_challenge(ordeal))
    planner.fill("Add a scene", "race-to-the-tomb")
    planner.fill("Ann: Hit points", "24")
    planner.tap("Start with The cliff")
    game = home.table.game
    game.act("Start in listed order")
    game.act(game.rules.read({"kind": "end-challenge", "outcome": "won"}))

    home.top_bar.tap("Next challenge")
    assert home.page.lab == "evening"
    planner.fill("Ann: fatigued", False)
    planner.fill("Amount of Ann: 5 damage", "3")
    planner.fill("Add a bonus", "Bo")
    planner.fill("Skill of Bo: +2 on skill checks (The cliff)", "climb")
    planner.tap("Confirm and start Race to the Tomb")
    ann, bo = home.table.game.rules.party.characters
    assert (ann.hit_points, ann.damage, ann.conditions) == (24, 3, ())
    assert (bo.damage, bo.conditions, bo.boons[0].skills) == (5, ("fatigued",), ("Climb",))
    assert [saved.id for saved in store.encounter(game.id)] == [game.id, home.table.game.id]


def test_a_party_still_in_its_preview_comes_into_the_lab(store):
    dashboard = sc.Dashboard(store)
    dashboard.party.upload("party.csv", b"Name,Climb\nBorin,9")
    dashboard.lab.card.tap("Plan an evening")
    assert dashboard.lab.lab.bench.party.names == ["Borin"]
