import pytest

import sc_widgets as sc
from sc_widgets.core.skills import FIFTH_EDITION, FOURTH_EDITION, PATHFINDER, canonical, covers


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Know. (Arcana)", "Knowledge (arcana)"),
        ("KNOWLEDGE: arcana", "Knowledge (arcana)"),
        ("sleight_of_hand", "Sleight of Hand"),
        ("Percpetion", "Perception"),
        ("UMD", "Use Magic Device"),
        ("Performance", "Performance"),
        ("sailing", "Sailing"),
    ],
)
def test_each_skill_has_one_spelling(typed, name):
    assert canonical(typed) == name
    assert canonical(name) == name


def test_wide_entries_cover_their_specialities():
    assert covers("Perform (any)", "Perform (sing)")
    assert covers("Profession (cook or midwife)", "Profession (midwife)")
    assert not covers("Profession (cook or midwife)", "Profession (sailor)")


def test_an_unlisted_skill_is_untrained_by_its_own_game():
    sheet = sc.Character.parse({"name": "Ash", "level": 6, "abilities": {"Dexterity": 15}})
    bonuses = [sheet.bonus("Stealth", game) for game in (PATHFINDER, FOURTH_EDITION, FIFTH_EDITION)]
    assert bonuses == [2, 2 + 3, 2]
    assert not sheet.can_try("Spellcraft", PATHFINDER)


def test_a_party_is_a_frame_of_bonuses():
    party = sc.load_party(
        [{"name": "Ash", "skills": {"climb": 4}}, {"name": "Briar", "skills": {"Swim": -1}}]
    )
    frame = party.to_frame()
    assert (list(frame.index), list(frame.columns)) == (["Ash", "Briar"], ["Climb", "Swim"])
    assert (frame.loc["Ash", "Climb"], frame.loc["Briar", "Swim"]) == (4, -1)


@pytest.mark.parametrize(
    ("characters", "message"),
    [
        ([], "at least one character"),
        ([{"name": "Ash"}, {"name": "ash"}], "Two characters are named"),
        ([{"name": "Ash", "levl": 3}], "Ash: There is no key 'levl'. Did you mean 'level'?"),
        (
            [{"name": "Ash", "skills": {"Climb": "lots"}}],
            "Ash > skills > Climb > bonus: .* whole number",
        ),
        ([{"name": "Ash", "skills": {"Climb": 1, "climb": 2}}], "Two skills"),
    ],
)
def test_a_bad_party_is_refused_with_its_place(characters, message):
    with pytest.raises(sc.SkillChallengeError, match=message):
        sc.load_party(characters)
