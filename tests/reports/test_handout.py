import html
import re

import mistune
import pytest

import sc_widgets as sc
from tests.scenes import WALL

MARKUP = "<img src=x> *a* [b](c) `d` | &amp; \\ ~~e~~\n# f\n- g\n1. h\n===\n> i"


@pytest.mark.parametrize("handout", [sc.stat_block_markdown, sc.stat_block_html])
def test_the_players_handout_has_only_what_they_know(handout):
    game = sc.new_game("race-to-the-tomb")
    for secret in ("DC 21", "Thunderstorm", "GM"):
        assert secret in handout(game)
        assert secret not in handout(game, "players")
    game.act(game.rules.read({"kind": "reveal", "fact": "Thunderstorm|known"}))
    assert "Thunderstorm" in handout(game, "players")


def test_users_text_stays_text():
    challenge = sc.load_challenge(WALL).revised(goal=MARKUP)
    assert html.escape(MARKUP) in sc.stat_block_html(challenge)
    page = mistune.html(sc.stat_block_markdown(challenge))
    goal = re.search(r"<strong>Goal</strong> (.*?)</p>", page, re.DOTALL)[1]
    assert html.unescape(goal.replace("<br />", "")) == MARKUP
    assert "<img" not in page


def test_a_misspelt_viewer_is_refused_and_not_taken_for_the_gm():
    with pytest.raises(sc.SkillChallengeError, match="players"):
        sc.stat_block_html("babysitting", "player")
