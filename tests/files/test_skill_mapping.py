import warnings

import pytest

import sc_widgets as sc

BARD = [{"name": "Ilse", "skills": {"Deception": 7, "Athletics": 2, "Arcana": 4, "Stealth": 5}}]
ROGUE = [{"name": "Wren", "skills": {"Bluff": 9, "Climb": 3, "Swim": 6, "Perform (sing)": 1}}]


def test_a_party_of_the_challenges_own_game_needs_nothing():
    for id in sc.samples().id:
        party = sc.new_game(id).rules.party
        assert sc.skill_mapping(party, id) == {}, id


def test_twins_and_stand_ins_are_proposed_with_the_challenges_own_skills_first():
    proposal = sc.skill_mapping(BARD, "an-audience-with-the-king")
    assert next(iter(proposal.items())) == ("Bluff", "Deception")
    assert (proposal["Climb"], proposal["Knowledge (arcana)"]) == ("Athletics", "Arcana")
    assert "Stealth" not in proposal


def test_the_best_of_several_stands_in_and_a_skill_is_renamed_not_copied():
    challenge = {"name": "T", "rules": "tally", "skills": ["Athletics", "Deception"]}
    (wren,) = sc.map_skills(ROGUE, challenge).characters
    bonuses = {name: skill.bonus for name, skill in wren.skills.items()}
    assert bonuses == {"Athletics": 6, "Deception": 9, "Performance": 1}


def test_a_challenge_that_takes_any_skill_or_the_partys_own_needs_nothing():
    assert sc.skill_mapping(ROGUE, {"name": "T", "rules": "tally"}) == {}
    assert sc.skill_mapping(ROGUE, {"name": "T", "rules": "tally", "skills": ["Bluff"]}) == {}


def test_the_gm_may_change_or_drop_a_proposal():
    (ilse,) = sc.map_skills(BARD, "babysitting", {"Bluff": "stealth", "Swim": ""}).characters
    assert (ilse.skills["Bluff"].bonus, ilse.skill("Swim")) == (5, None)
    with pytest.raises(sc.SkillChallengeError, match="no skill in this party called 'Lying'"):
        sc.map_skills(BARD, "babysitting", {"Bluff": "Lying"})


def test_an_unmapped_party_draws_a_warning_and_a_mapped_one_does_not():
    with pytest.warns(sc.ImportNote, match="map_skills"):
        sc.new_game("babysitting", "5e-3")
    with warnings.catch_warnings(action="error"):
        for game, id in [
            ("5e", "babysitting"),
            ("4e", "babysitting"),
            ("pathfinder", "the-war-chariot"),
        ]:
            sc.new_game(id, sc.map_skills(f"{game}-3", id))
