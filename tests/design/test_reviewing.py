import pytest

import sc_widgets as sc
from tests.design.scenes import CLIFF, CLIMBERS, EVEN, GATE


def review(challenge, party=CLIMBERS):
    return sc.review(challenge, party).set_index("check")


def test_a_sound_challenge_has_no_findings():
    assert review(CLIFF, CLIMBERS[:1]).empty
    assert review(GATE, EVEN).empty


@pytest.mark.parametrize(("dc", "level"), [(20, "note"), (27, "warning"), (21, None)])
def test_a_dc_off_the_table(dc, level):
    found = review(CLIFF | {"primary_skills": {"Climb": "average", "Swim": dc}})
    assert found.level.get("DC off the table") == level


def test_qualities_that_exclude_or_defeat_each_other():
    clash = CLIFF | {"languages": ["Elven"], "qualities": ["decipherable", "specific skills"]}
    assert "exclude each other" in review(clash).advice["Cannot be played"]
    greedy = CLIFF | {"qualities": [{"specific completion": {"Climb": 7}}]}
    assert "more than the 6 needed" in review(greedy).advice["Qualities"]


def test_no_way_to_lose():
    found = review(CLIFF | {"failures_allowed": None})
    assert "Nothing ends it but success" in found.advice["No way to lose"]


@pytest.mark.rule("GEN-22")
@pytest.mark.parametrize(("needed", "tight"), [(9, False), (10, True)])
def test_a_deadline_needs_room_to_miss_a_quarter_of_the_checks(needed, tight):
    # Two characters have 12 checks in 3 cycles, and three quarters of those is 9.
    found = review(CLIFF | {"completion": {"successes": needed}, "time_pressure": 3})
    assert ("Tight deadline" in found.index) == tight


def test_equals_who_aid_one_of_their_number_are_only_noted():
    assert review(CLIFF).level.to_dict() == {"One character's show": "note"}


def test_a_listed_skill_is_not_proposed_and_a_crowd_gets_one_line():
    weak = [{"name": f"Hero {number}", "skills": {"Climb": 1}} for number in range(8)]
    assert (
        review(CLIFF, weak[:1]).advice["Nothing to roll"] == "Hero 0 needs 18 on the die at best."
    )
    advice = review(CLIFF, weak).advice["Nothing to roll"]
    assert advice.startswith("Hero 0, Hero 1, Hero 2, Hero 3 and 4 more need over 16")


def test_a_character_with_nothing_to_roll_leaves_the_work_to_another():
    party = [CLIMBERS[0], {"name": "Cy", "skills": {"Climb": 0, "Spellcraft": 8}}]
    found = review(CLIFF, party).advice
    assert (
        found["Nothing to roll"] == "Cy needs 19 on the die at best. Is there a use for Spellcraft?"
    )
    assert found["One character's show"].startswith("Ann earns")
