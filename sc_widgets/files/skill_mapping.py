"""A party from one game in another's challenge: which of its skills stands for which."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain

from sc_widgets.core.characters import Character, Party, Skill
from sc_widgets.core.errors import unknown
from sc_widgets.core.rules import Challenge
from sc_widgets.core.skills import (
    KNOWLEDGE,
    PATHFINDER,
    SkillList,
    canonical,
    covers,
    family,
    is_known,
)
from sc_widgets.rules import rule_set

#: Skills that do one job in different games.
_SAME = (
    "Bluff, Deception",
    "Diplomacy, Persuasion",
    "Intimidate, Intimidation",
    "Sense Motive, Insight",
    "Heal, Medicine",
    "Handle Animal, Animal Handling",
    "Perform, Performance",
    "Knowledge (arcana), Arcana",
    "Knowledge (dungeoneering), Dungeoneering",
    "Knowledge (history), History",
    "Knowledge (local), Streetwise",
    "Knowledge (nature), Nature",
    "Knowledge (religion), Religion",
    "Sleight of Hand, Thievery",
)
#: For a skill with no twin in some game, the nearest that could stand in.
_NEAREST = {
    "Animal Handling": "Ride, Nature",
    "Appraise": "Investigation",
    "Arcana": "Spellcraft",
    "Athletics": "Climb, Swim",
    "Climb": "Athletics",
    "Disable Device": "Thievery, Sleight of Hand",
    "Disguise": "Deception, Bluff",
    "Dungeoneering": "Survival",
    "Escape Artist": "Acrobatics",
    "Fly": "Acrobatics",
    "Handle Animal": "Nature",
    "Investigation": "Perception",
    "Knowledge (geography)": "Nature",
    "Knowledge (local)": "Investigation",
    "Knowledge (nobility)": "History",
    "Knowledge (planes)": "Arcana",
    "Nature": "Survival",
    "Ride": "Animal Handling, Nature",
    "Spellcraft": "Arcana",
    "Streetwise": "Investigation",
    "Survival": "Nature",
    "Swim": "Athletics",
    "Thievery": "Disable Device",
    "Use Magic Device": "Arcana",
}


def _words(data: object) -> Iterator[str]:
    if isinstance(data, dict):
        data = [*data, *data.values()]
    if isinstance(data, list):
        yield from (word for item in data for word in _words(item))
    elif isinstance(data, str):
        yield data


def named_skills(challenge: Challenge) -> list[str]:
    """The skills that a challenge names, whatever its rule set calls their keys."""
    words = dict.fromkeys(_words(challenge.model_dump(mode="json")))
    return [
        word for word in words if len(word) <= 100 and is_known(word) and canonical(word) == word
    ]


def _wanted(challenge: Challenge) -> list[str]:
    """Its own skills and then the rest of its game's. None, if any skill will do."""
    game, named = rule_set(challenge.rules).game, named_skills(challenge)
    if game is not PATHFINDER and not (named and {family(s) for s in named} <= set(game.abilities)):
        return named
    own = [skill for skill in game.abilities if skill != "Knowledge"]
    return list(dict.fromkeys([*named, *own, *(KNOWLEDGE if game is PATHFINDER else ())]))


def _is_foreign(skill: str, game: SkillList) -> bool:
    return is_known(skill) and not game.ability(skill)


def _strangers(party: Party, challenge: Challenge) -> list[Character]:
    game = rule_set(challenge.rules).game
    return [c for c in party.characters if any(_is_foreign(skill, game) for skill in c.skills)]


def skill_mapping(party: Party, challenge: Challenge) -> dict[str, str]:
    """For each skill that characters of another game lack, which of theirs to use in its place.

    `Climb or Swim` means each character's better one. It is empty if the party already suits.
    """
    strangers = _strangers(party, challenge)
    theirs = dict.fromkeys(skill for character in strangers for skill in character.skills)
    mapping = {}
    for wanted in _wanted(challenge) if strangers else ():
        twins = (pair.split(", ") for pair in _SAME)
        names = [skill for pair in twins if {wanted, family(wanted)} & set(pair) for skill in pair]
        names += _NEAREST.get(wanted, "").split(", ")
        found = [s for n in names for s in theirs if covers(n, s) and family(s) != family(wanted)]
        if found and not all(character.skill(wanted) for character in strangers):
            mapping[wanted] = " or ".join(found)
    return mapping


def map_skills(party: Party, challenge: Challenge, mapping: Mapping[str, str]) -> Party:
    """The party with its skills under the challenge's names. The bonuses do not change."""
    sources = {
        canonical(new): [canonical(each) for each in re.split(r" or (?![^(]*\))", old) if each]
        for new, old in mapping.items()
    }
    held = {skill for character in party.characters for skill in character.skills}
    for old in chain(*sources.values()):
        if old not in held:
            raise unknown("skill in this party called", old, sorted(held))
    game, named = rule_set(challenge.rules).game, named_skills(challenge)
    strangers = _strangers(party, challenge)

    def mapped(character: Character) -> Character:
        own = character.skills
        gained = {
            new: Skill(bonus=max(bonuses))
            for new, olds in sources.items()
            if (bonuses := [own[old].bonus for old in olds if old in own])
            and not character.skill(new)
        }
        # The old name must not live on as a second skill, to dodge a penalty for repeating one.
        kept = {k: v for k, v in own.items() if k in named or not _is_foreign(k, game)}
        return character.model_copy(update={"skills": kept | gained})

    return party.revised(characters=[mapped(c) if c in strangers else c for c in party.characters])
