"""A party from one game in another's challenge: which of its skills stands for which."""

from collections.abc import Iterator, Mapping

from sc_widgets.core.characters import Character, Party, Skill
from sc_widgets.core.errors import unknown
from sc_widgets.core.rules import Challenge
from sc_widgets.core.skills import KNOWLEDGE, PATHFINDER, canonical, covers, family, is_known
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


def _named(challenge: Challenge) -> list[str]:
    """The skills that a challenge names, whatever its rule set calls their keys."""
    words = dict.fromkeys(_words(challenge.model_dump(mode="json")))
    return [
        word for word in words if len(word) <= 100 and is_known(word) and canonical(word) == word
    ]


def _wanted(challenge: Challenge) -> list[str]:
    """Its own skills and then the rest of its game's. None, if any skill will do."""
    game, named = rule_set(challenge.rules).game, _named(challenge)
    if game is not PATHFINDER and not (named and {family(s) for s in named} <= set(game.abilities)):
        return named
    own = [skill for skill in game.abilities if skill != "Knowledge"]
    return list(dict.fromkeys([*named, *own, *(KNOWLEDGE if game is PATHFINDER else ())]))


def _strangers(party: Party, challenge: Challenge) -> list[Character]:
    game = rule_set(challenge.rules).game
    return [
        character
        for character in party.characters
        if any(is_known(s) and not game.ability(s) for s in character.skills)
    ]


def skill_mapping(party: Party, challenge: Challenge) -> dict[str, str]:
    """For each skill that characters of another game lack, the one of theirs to use in its place.

    It is empty if the party already suits the challenge.
    """
    strangers = _strangers(party, challenge)
    theirs: dict[str, int] = {}
    for character in strangers:
        for name, entry in character.skills.items():
            theirs[name] = theirs.get(name, 0) + entry.bonus
    mapping = {}
    for wanted in _wanted(challenge) if strangers else ():
        if all(character.skill(wanted) for character in strangers):
            continue
        twins = (pair.split(", ") for pair in _SAME)
        same = [s for pair in twins if {wanted, family(wanted)} & set(pair) for s in pair]
        for names in (same, _NEAREST.get(wanted, "").split(", ")):
            found = [
                s
                for s in theirs
                if family(s) != family(wanted) and any(covers(n, s) for n in names)
            ]
            if found:
                mapping[wanted] = max(found, key=theirs.__getitem__)
                break
    return mapping


def map_skills(party: Party, challenge: Challenge, mapping: Mapping[str, str]) -> Party:
    """The party with its skills under the challenge's names. The bonuses do not change."""
    pairs = {canonical(new): canonical(old) for new, old in mapping.items() if old}
    held = {skill for character in party.characters for skill in character.skills}
    for old in pairs.values():
        if old not in held:
            raise unknown("skill in this party called", old, sorted(held))
    # A renamed skill must not live on as a second one, to dodge a penalty for repeating it.
    game, named = rule_set(challenge.rules).game, _named(challenge)
    renamed = {old for old in pairs.values() if not game.ability(old) and old not in named}
    strangers = _strangers(party, challenge)

    def mapped(character: Character) -> Character:
        own = character.skills
        gained = {
            new: Skill(bonus=own[old].bonus)
            for new, old in pairs.items()
            if old in own and character in strangers and not character.skill(new)
        }
        kept = {name: entry for name, entry in own.items() if name not in renamed}
        return character.model_copy(update={"skills": kept | gained})

    return party.revised(characters=[mapped(character) for character in party.characters])
