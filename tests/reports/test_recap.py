import csv
import io
import re

import mistune
import pytest

import sc_widgets as sc
from sc_widgets.library import catalogue
from tests.analysis.test_odds import ASH, TOSS
from tests.helpers import do, scripted
from tests.rules.handbook.duel.scenes import duel, say
from tests.rules.handbook.scenes import act, adjust, chase, end_cycle
from tests.scenes import PAIR, WALL

RECAPS = (sc.recap_html, sc.recap_markdown, lambda *given: sc.recap_csv(*given).decode())


@pytest.mark.parametrize(
    "id", {sample.rules: sample.id for sample in catalogue().values()}.values()
)
def test_every_kind_of_game_has_a_recap_before_and_after_it_is_played(id):
    game = sc.new_game(id, seed=1, attended=False)
    assert "Still in play" in sc.recap_html(game)
    for _ in range(30):
        if not game.outcome:
            game.play_on()
    for viewer in ("gm", "players"):
        page = sc.recap_html(game, viewer)
        lines = [line for line in game.log(viewer) if line.kind != "cycle"]
        assert page.count('<p class="line') == len(lines) > 0
        assert not re.search(r"<script|https?:|src=", page)
        assert "## The log" in sc.recap_markdown(game, viewer)


def test_the_recap_gives_the_outcome_the_xp_the_race_and_its_turning_points():
    game = chase(squares=12)
    for pool, squares in (("Opposition", 4), ("Party", 7)):
        adjust(game, f"completion|{pool}", squares)
        end_cycle(game)
    adjust(game, "completion|Party", 5)
    text = sc.recap_markdown(game, "players")
    assert "## Success" in text
    assert "**1,600 XP**" in text
    assert "| Cycle | Party | Opposition |\n|---|---|---|\n| 0 | 0 | 0 |\n| 1 | 0 | 4 |" in text
    assert "- **Cycle 2** The party takes the lead, 7 to 4." in text
    assert "- **Cycle 2** The party's best cycle: +7 squares." in text
    assert sc.recap_html(game).count("<polyline") == 2


def climbed_with_odds(store, face, chances):
    game = store.new_game(WALL, PAIR)
    game.dice = sc.ScriptedDice()
    do(game, "Start in listed order")
    do(game, "Climb", face)
    for entry, win in enumerate(chances):
        store.save_forecast(game.id, entry, win)
    return game


def test_only_the_gm_gets_the_odds_and_their_swings(tmp_path):
    game = climbed_with_odds(sc.Store(tmp_path), 2, (0.8, 0.8, 0.55))
    assert re.search(r"from 80% to 55% with this: .*d20 2", sc.recap_markdown(game))
    assert ["chance of winning" in sc.recap_html(game, v) for v in ("gm", "players")] == [
        True,
        False,
    ]


@pytest.mark.parametrize("recap", RECAPS)
def test_games_that_differ_only_in_secrets_have_one_recap_for_players(recap):
    def played(dc, secret):
        keys = {"primary_skills": {"Climb": dc}, "notes": secret, "time_pressure": dc}
        game = scripted(WALL | keys, PAIR)
        do(game, "Climb", 2)
        for _ in range(dc - 20):
            act(game, "note", text=secret)
        return game

    one, other = played(21, "A spy."), played(23, "A ghost.")
    assert recap(one, "players") == recap(other, "players")
    assert recap(one, "gm") != recap(other, "gm")


def test_users_text_stays_text_in_every_form():
    name = "=<b>A|*B*</b>"
    game = scripted(WALL, [{"name": name, "skills": {"Climb": 5}}])
    do(game, "Climb", 15)
    assert "<b>A" not in sc.recap_html(game)
    page = mistune.html(sc.recap_markdown(game))
    assert "<td>=&lt;b&gt;A|*B*&lt;/b&gt;</td>" in page
    rows = list(csv.DictReader(io.StringIO(sc.recap_csv(game).decode("utf-8-sig"))))
    check = next(row for row in rows if row["d20"])
    assert (check["who"], check["text"][:2], check["total"]) == (f"'{name}", "'=", "20")


def test_momentum_lost_in_a_duel_is_not_told_as_a_lead():
    game = duel(qualities=["momentum"])
    # An opening and two counters make the ante 3. Ann's 12 misses Bo's 25.
    say(game, "Logic", 3)
    say(game, "Rhetoric", 15)
    say(game, "Allegory", 2)
    moments = sc.recap_markdown(game).partition("## Turning points")[2].partition("##")[0]
    assert re.fullmatch(
        r"- \*\*Cycle \d\*\* The party's worst cycle: 3 momentum lost.", moments.strip()
    )


def test_failures_are_not_told_as_an_opposition():
    game = scripted(TOSS, ASH)
    do(game, "Athletics", 1)
    assert "Failures take the lead, 1 to 0." in sc.recap_markdown(game)


def test_only_the_ending_is_told_as_a_certainty(tmp_path):
    game = climbed_with_odds(sc.Store(tmp_path), 15, (0.6, 0.6, 1.0))
    page = sc.recap_html(game)
    assert "from 60% to &gt;99%" in page
    assert "&gt;99%</text>" in page
