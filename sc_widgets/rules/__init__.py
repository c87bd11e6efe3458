"""The rule sets, by the name that a challenge file gives after `rules:`."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from sc_widgets.core.characters import Party
from sc_widgets.core.errors import SkillChallengeError, require, unknown, wrong_kind
from sc_widgets.core.rules import Challenge, Rules, RuleSet
from sc_widgets.core.schema import Json, plain
from sc_widgets.core.turns import Begin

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
_ADDED: dict[str, RuleSet] = {}


def add_rule_set(name: str, schema: type[Challenge], rules: type[Rules[Any]]) -> None:
    """Let this program's challenges and saved games name a rule set of your own."""
    require(name, str, "A rule set's name is what follows 'rules:' in its challenges")
    if _kind(name) in RULE_SETS:
        raise SkillChallengeError(f"'{name}' is a built-in rule set. Choose another name.")
    for given, base in ((schema, Challenge), (rules, Rules)):
        if not (isinstance(given, type) and issubclass(given, base)):
            raise wrong_kind(given, f"Give a subclass of {base.__name__}")
    if missing := [key for key in ("title", "skills", "actions") if not hasattr(rules, key)]:
        raise SkillChallengeError(f"{rules.__name__} needs these attributes: {', '.join(missing)}.")
    if not any(issubclass(action, Begin) for action in rules.actions):
        raise SkillChallengeError(f"End {rules.__name__}'s 'actions' with *COMMON_ACTIONS.")
    _ADDED[_kind(name)] = RuleSet(schema, rules, rules.skills)


def _kind(name: object) -> str:
    return plain(str(name)[:100]).replace(" ", "-")


def rule_set(kind: str) -> RuleSet:
    if kind in _ADDED:
        return _ADDED[kind]
    if kind not in RULE_SETS:
        raise unknown("rule set", kind, [*RULE_SETS, *_ADDED])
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
    kind = _kind(data[key])
    try:
        schema = rule_set(kind).schema
    except SkillChallengeError as error:
        raise SkillChallengeError(f"{place}{error}") from None
    return schema.parse({**data, key: kind}, source)


def rules_for(challenge: Challenge, party: Party) -> Rules[Any]:
    found = rule_set(challenge.rules)
    if not isinstance(challenge, found.schema):
        # `revised(rules=...)` changes the word, but not the class.
        challenge = parse_challenge(challenge.to_data())
    return found.build(challenge, party)


def stored_rules(challenge: Json, party: Json) -> Rules[Any]:
    """The rules for the challenge and party that a saved game holds."""
    return rules_for(parse_challenge(challenge), Party.parse(party))
