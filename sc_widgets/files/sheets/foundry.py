"""An actor exported from Foundry VTT's dnd5e system, which stores the parts of each total."""

import re
from collections.abc import Callable, Iterator
from math import ceil, floor
from typing import Any

from sc_widgets.core.characters import SAVES
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.schema import Json
from sc_widgets.core.skills import ABILITIES, FIFTH_EDITION
from sc_widgets.files.sheets.features import feature_names

#: Foundry's keys, in the alphabetical order of the skills' names.
_KEYS = "acr ani arc ath dec his ins itm inv med nat prc prf per rel slt ste sur"
SKILLS = dict(zip(_KEYS.split(), FIFTH_EDITION.abilities, strict=True))
#: The keys through which an active effect can change a check.
_AFFECTS_CHECKS = re.compile(
    r"\.skills?\b|\.abilities\.(\w+\.(value|bonuses\.check)|check)|\.attributes\.prof"
    r"|flags\.dnd5e\.(jack|remarkable|reliable|halflingLucky)|advantage\.(all|ability\.(all|check))"
)
_DICE_FLAGS = {"reliableTalent": "Reliable Talent", "halflingLucky": "Halfling Luck"}
_FLAT = re.compile(r"(?:[+-]?\d{1,3})(?:[+-]{1,2}\d{1,3}){0,10}")


def _at(data: Any, path: str) -> Any:
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _system(document: Any) -> Any:
    return _at(document, "system") or _at(document, "data")


def _whole(value: Any) -> int | None:
    return None if value in (None, "") else int(float(value))


def _actor(data: Any) -> Any:
    return _at(data, "actor") or data


def is_export(data: Any) -> bool:
    """Whether JSON came from a virtual tabletop or a character builder, and is not a party file."""
    return isinstance(_system(_actor(data)) or _at(data, "build"), dict)


def read_actor(data: Json, source: str, notes: list[str]) -> Json:
    actor = _actor(data)
    game = _at(actor, "_stats.systemId") or _at(actor, "flags.exportSource.system")
    skills = _at(_system(actor), "skills")
    if game not in (None, "dnd5e") or not (
        isinstance(skills, dict) and skills.keys() >= set(SKILLS)
    ):
        if game not in (None, "dnd5e"):
            maker = f"is for Foundry's {game!s:.40} system"
        elif "build" in data:
            maker = "is from Pathbuilder"
        elif _at(data, "data.stats"):
            maker = "is from D&D Beyond"
        else:
            maker = "is not a Foundry dnd5e character or NPC"
        raise SkillChallengeError(
            f"{source} {maker}, so its totals cannot be worked out. Paste a stat block, or use a "
            "spreadsheet."
        )
    try:
        return _Actor(actor).sheet(notes)
    except (TypeError, ValueError, AttributeError, KeyError, OverflowError):
        raise SkillChallengeError(f"{source} is damaged. Export the actor again.") from None


class _Actor:
    def __init__(self, actor: Json) -> None:
        self.actor = actor
        self.system = _system(actor)
        self.flags = _at(actor, "flags.dnd5e") or {}
        self.items: list[Json] = actor.get("items") or []
        #: Whatever could change a total, and has not been applied.
        self.unapplied: list[str] = []
        self.scores = {k: int(_at(self.system, f"abilities.{k}.value")) for k in ABILITIES}
        self.level = sum(_whole(_at(_system(item), "levels")) or 0 for item in self.of("class"))
        rating = _at(self.system, "details.cr") if actor.get("type") == "npc" else None
        if rating is not None:
            self.level = max(self.level, int(float(rating)))
        self.level = max(1, self.level)
        self.proficiency = (self.level + 7) // 4

    def of(self, kind: str) -> list[Json]:
        return [item for item in self.items if item.get("type") == kind]

    def bonus(self, path: str, what: str) -> int:
        """A flat bonus. Dice and formulas are listed instead."""
        text = "".join(str(_at(self.system, path) or 0).split())
        if _FLAT.fullmatch(text):
            return sum(map(int, re.findall(r"-?\d+", text)))
        self.unapplied.append(f"{text[:60]} on {what}")
        return 0

    def modifier(self, ability: str) -> int:
        return (self.scores[ability] - 10) // 2

    def check(self, ability: str, training: float) -> int:
        rounded: Callable[[float], int] = floor
        if (
            training < 0.5
            and self.flags.get("remarkableAthlete")
            and ability in ("str", "dex", "con")
        ):
            training, rounded = 0.5, ceil
        elif training < 0.5 and self.flags.get("jackOfAllTrades"):
            training = 0.5
        return (
            self.modifier(ability)
            + rounded(self.proficiency * training)
            + self.bonus("bonuses.abilities.check", "ability checks")
            + self.bonus(f"abilities.{ability}.bonuses.check", f"{ABILITIES[ability]} checks")
        )

    def skill(self, key: str, name: str) -> int:
        entry = self.system["skills"][key]
        if _at(entry, "roll.mode") or _at(entry, "roll.min"):
            self.unapplied.append(f"advantage, disadvantage or a least roll on {name}")
        return (
            self.check(
                entry.get("ability") or FIFTH_EDITION.ability(name), float(entry["value"] or 0)
            )
            + self.bonus("bonuses.abilities.skill", "skills")
            + self.bonus(f"skills.{key}.bonuses.check", name)
        )

    def save(self, ability: str) -> int:
        trained = float(_at(self.system, f"abilities.{ability}.proficient") or 0)
        return (
            self.modifier(ability)
            + floor(self.proficiency * trained)
            + self.bonus("bonuses.abilities.save", "saves")
            + self.bonus(f"abilities.{ability}.bonuses.save", f"{ABILITIES[ability]} saves")
        )

    def other_influences(self, features: list[str]) -> Iterator[str]:
        for owner in (self.actor, *self.items):
            for effect in owner.get("effects") or ():
                # An item's effect reaches its owner only if it is marked to transfer.
                active = not effect.get("disabled") and (
                    owner is self.actor or effect.get("transfer")
                )
                changes = effect.get("changes") or _at(effect, "system.changes") or ()
                if active and any(_AFFECTS_CHECKS.search(str(c.get("key"))) for c in changes):
                    yield f"the effect {effect.get('name') or effect.get('label')!s:.60}"
            gear = _system(owner)
            noisy = _at(gear, "stealth") or "stealthDisadvantage" in (_at(gear, "properties") or ())
            if noisy and _at(gear, "equipped"):
                yield f"disadvantage on Stealth from {owner.get('name')!s:.60}"
        yield from (name for flag, name in _DICE_FLAGS.items() if self.flags.get(flag))
        if "jack of all trades" in features and not self.flags.get("jackOfAllTrades"):
            yield "Jack of All Trades, beyond the skills that the sheet marks as half proficient"
        if _at(self.system, "attributes.exhaustion"):
            yield "exhaustion"
        for key in self.system["skills"].keys() - SKILLS.keys():
            yield f"the custom skill '{key:.20}'"

    def sheet(self, notes: list[str]) -> Json:
        name, attributes = self.actor["name"], self.system.get("attributes")
        race = next(iter(self.of("race")), None)
        features = feature_names(item["name"] for item in self.of("feat"))
        feet = _at(attributes, "movement.walk") or _at(_system(race), "movement.walk")
        metric = (_at(attributes, "movement.units") or _at(_system(race), "movement.units")) == "m"
        languages = _at(self.system, "traits.languages") or {}
        custom = filter(None, map(str.strip, str(languages.get("custom") or "").split(";")))
        initiative = self.check(_at(attributes, "init.ability") or "dex", 0)
        sheet = {
            "name": name,
            "level": self.level,
            "ancestry": str(
                race["name"] if race else _at(self.system, "details.race") or ""
            ).lower(),
            "abilities": self.scores,
            "skills": {skill: self.skill(key, skill) for key, skill in SKILLS.items()},
            "saves": {save: self.save(ability) for save, ability in SAVES.items()},
            "speed": round(float(feet) / 0.3) if feet and metric else _whole(feet),
            "initiative": initiative + self.bonus("attributes.init.bonus", "initiative"),
            "hit_points": _whole(_at(attributes, "hp.max") or _at(attributes, "hp.value")),
            "ac": _whole(_at(attributes, "ac.value") or _at(attributes, "ac.flat")),
            "languages": [*(languages.get("value") or ()), *custom] or None,
            "features": features,
        }
        if unapplied := dict.fromkeys([*self.unapplied, *self.other_influences(features)]):
            notes.append(f"{name}: not applied: {'; '.join(unapplied)}.")
        if sheet["hit_points"] and not _at(attributes, "hp.max"):
            notes.append(
                f"{name}: the file has no maximum hit points, so the current ones are used."
            )
        return sheet
