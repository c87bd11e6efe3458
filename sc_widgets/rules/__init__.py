"""The rule sets, by the name that a challenge file gives after `rules:`."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from sc_widgets.core.characters import Party
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.rules import Challenge, Rules, RuleSet
from sc_widgets.core.schema import Json, plain

#: `module:name` of each `RuleSet`. A module is imported when it is first played.
RULE_SETS = {
    "general": "handbook:GENERAL",
    "chase": "handbook:CHASE",
    "influence": "handbook:INFLUENCE",
    "verbal-duel": "handbook.duel:VERBAL_DUEL",
    "contest": "handbook.contests:CONTEST",
    "hit-points": "hit_points:HIT_POINTS",
    "tally": "tally:TALLY",
    "breakthroughs": "breakthroughs:BREAKTHROUGHS",
    "composite": "composite:COMPOSITE",
}


def rule_set(kind: str) -> RuleSet:
    if kind not in RULE_SETS:
        raise unknown("rule set", kind, RULE_SETS)
    module, name = RULE_SETS[kind].split(":")
    found: RuleSet = getattr(import_module(f"{__name__}.{module}"), name)
    return found


def parse_challenge(data: object, source: str = "") -> Challenge:
    """Validate a challenge's keys under the rule set that it names."""
    place = f"{source}: " if source else ""
    if not isinstance(data, Mapping):
        raise SkillChallengeError(f"{place}A challenge is a set of 'key: value' lines.")
    key = next((key for key in data if plain(str(key)) == "rules"), None)
    if key is None:
        raise SkillChallengeError(f"{place}Add 'rules:' with one of {', '.join(RULE_SETS)}.")
    kind = plain(str(data[key])[:100]).replace(" ", "-")
    try:
        schema = rule_set(kind).schema
    except SkillChallengeError as error:
        raise SkillChallengeError(f"{place}{error}") from None
    return schema.parse({**data, key: kind}, source)


def rules_for(challenge: Challenge, party: Party) -> Rules[Any]:
    return rule_set(challenge.rules).build(challenge, party)


def stored_rules(challenge: Json, party: Json) -> Rules[Any]:
    """The rules for the challenge and party that a saved game holds."""
    return rules_for(parse_challenge(challenge), Party.parse(party))
