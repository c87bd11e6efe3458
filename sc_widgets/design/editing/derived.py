"""What the rules make of a key that is left out, for a form to show in its place."""

from contextlib import suppress
from typing import Any

from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.rules import Rules
from sc_widgets.design.editing.places import Place
from sc_widgets.rules.handbook import tables
from sc_widgets.rules.handbook.general import USUAL_DEMERITS
from sc_widgets.rules.handbook.schema.elements import Completion
from sc_widgets.rules.handbook.schema.skills import Dc


def derived(place: Place, rules: Rules[Any] | None) -> object:
    """None where nothing follows from the rules. `rules` are those of the last valid draft."""
    record = place.parent
    if rules is None or record is None or place.key is None:
        return None
    with suppress(SkillChallengeError):
        return _derived(record, place.name, rules)
    return None


def _derived(record: Place, key: str, rules: Any) -> object:
    challenge, stated = rules.challenge, record.value if isinstance(record.value, dict) else {}
    cr = getattr(rules, "cr", 1)
    match challenge.rules, record.model.__name__, key:
        case _, _, "cr" if not record.path:
            return getattr(rules, "rating", cr)
        case "contest", _, "team_size":
            return len(rules.rosters[0])
        case "contest", _, _:
            return None
        case _, "Dc", "dc" if "opposed" not in stated:
            return Dc.parse({"difficulty": stated.get("difficulty")}).value(cr)
        case _, "Completion", _:
            return Completion.parse({key: stated.get(key)}).needed(cr)
        case _, "SavingThrow" | "Damage" | "Hardship", "dc":
            level = stated.get("spell_level")
            return tables.save_dc(cr, level if isinstance(level, int) else None)
        case _, "Attack", "to_hit":
            return tables.attack_bonus(cr)
        case _, _, "failures_allowed" if stated.get(key) is True:
            return tables.failures_allowed(cr)
        case _, _, "demerits" if stated.get(key) is True:
            return USUAL_DEMERITS
        case "verbal-duel", "Duelist", "successes":
            return rules.teams[rules.team_of.get(stated.get("name"), "party")].resolve
        case "tally", "Terms", "dc":
            return challenge.dc
        case "tally", _, "successes" | "failures":
            return challenge.limits[key == "failures"]
        case "hit-points", _, "period":
            return challenge.period_length
        case "hit-points", _, _:
            return challenge.by_the_book()._asdict().get(key)
        case "breakthroughs", "Targets", _:
            return challenge.tier_targets[key]
        case "composite", _, "dc":
            return challenge.base_dc
    return None
