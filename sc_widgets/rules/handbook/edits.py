"""The GM's changes in mid-game: DCs, limits, obstacles, NPCs and passing effects."""

import re
from collections.abc import Iterable
from typing import Any, Literal

from sc_widgets.core.actions import Action, Blank, Edit, Offer, pick
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.events import GM_ONLY
from sc_widgets.core.expression import Amount
from sc_widgets.core.schema import Count, Json, Name, Number, Positive, Text
from sc_widgets.core.skills import SkillName, canonical
from sc_widgets.core.turns import ACTOR
from sc_widgets.rules.handbook import effects, lasting, tables
from sc_widgets.rules.handbook.base import Handbook, Scene
from sc_widgets.rules.handbook.cause import Cause
from sc_widgets.rules.handbook.schema.effects import CONDITIONS
from sc_widgets.rules.handbook.schema.elements import Described
from sc_widgets.rules.handbook.schema.influence import Objective
from sc_widgets.rules.handbook.schema.skills import Skills

SKILLS_HINT = "such as: Climb average, Swim 23"
_WORDS = "|".join(reversed(tables.STEPS))
_TYPED_SKILL = re.compile(rf"(.*?)[\s:]*({_WORDS}|(?:dc\s*)?\d+|opposed\s*[+-]?\d+)?", re.I)


def typed_skills(text: str, before: Json | None = None) -> Json:
    """Read `Climb average, Swim 23`. An entry left as `skills_text` gave it keeps its details."""
    found: Json = {}
    for entry in filter(None, map(str.strip, re.split(r"[,;\n](?![^(]*\))", text))):
        match = _TYPED_SKILL.fullmatch(entry[:200])
        skill = canonical(match[1] if match else entry)
        old = (before or {}).get(skill)
        found[skill] = old if old and _skill_text(skill, old) == entry else match and match[2]
    return found


def _skill_text(skill: str, dc: Json) -> str:
    if "opposed" in dc:
        return f"{skill} opposed {dc['opposed']:+}"
    return f"{skill} {dc.get('dc', dc.get('difficulty', 'average'))}"


def skills_text(skills: Skills) -> str:
    return ", ".join(_skill_text(skill, dc.to_data()) for skill, dc in skills.items())


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


class ChallengeEdit(Edit):
    def change(self, data: Json) -> None:
        """Make the change in a copy of the challenge's data."""
        raise NotImplementedError

    def summary(self) -> str:
        raise NotImplementedError

    def rewrite(self, rules: Handbook[Any]) -> Handbook[Any]:
        data = rules.challenge.to_data()
        self.change(data)
        edited = rules.revised(rules.challenge.parse(data))
        rivals = [edited.cast[who] for who, side in rules.sides.items() if side == "opposition"]
        if all(rival == rules.cast[rival.name] for rival in rivals):
            return edited
        # Rivals made from the DCs gain any new skills, but must not improve when a DC is raised.
        kept = [r.revised(skills=r.skills | rules.cast[r.name].skills) for r in rivals]
        return rules.revised(edited.challenge.revised(opposition=kept, opposition_bonus=0))

    def perform(self, s: Scene) -> None:
        s.say("GEN-33", f"The GM {self.summary()}.", kind="gm", fact=GM_ONLY)


def _entry(data: Json, key: str, name: str) -> Json:
    """The item of a list that has this name, added if there is none."""
    items: list[Json] = data.setdefault(key, [])
    for item in items:
        if item["name"].lower() == name.lower():
            return item
    items.append({"name": name})
    return items[-1]


class ChangeDc(ChallengeEdit):
    """Set a skill's DC, or make a new skill a primary or bypass skill."""

    kind = "change-dc"
    rule = "GM-06"

    #: An obstacle or NPC; empty for the challenge itself.
    place: Text = ""
    skill: SkillName
    dc: Number

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        lists = {name: skills for name, skills, _ in s.rules.challenge.skill_lists() if skills}
        places = [("" if name == "Primary skills" else name, name) for name in lists]
        skill, dc = next(iter(next(iter(lists.values())).items()))
        blanks = (
            pick("place", "Where", places),
            pick(
                "skill",
                "Skill",
                dict.fromkeys(k for each in lists.values() for k in each),
                "suggest",
            ),
            Blank("dc", "New DC", "number"),
        )
        action = cls(place=places[0][0], skill=skill, dc=dc.value(s.rules.cr))
        yield Offer(action, "Change a DC", "gm", blanks=blanks)

    def change(self, data: Json) -> None:
        lists = {o["name"]: o.get("bypass_skills") for o in data.get("obstacles", ())}
        lists |= {target["name"]: target["primary_skills"] for target in data.get("targets", ())}
        lists[""] = data.get("primary_skills")
        skills = lists.get(self.place)
        if skills is None:
            raise unknown("skill list called", self.place, filter(lists.get, lists))
        skills[self.skill] = {"dc": self.dc, "note": skills.get(self.skill, {}).get("note")}

    def summary(self) -> str:
        return f"sets {self.skill} to DC {self.dc}" + (f" for {self.place}" if self.place else "")


class ChangeLimits(ChallengeEdit):
    kind = "change-limits"
    rule = "GM-06"

    needed: Positive
    time_pressure: Text = ""
    demerits: Count = 0
    failures_allowed: Count = 0

    @classmethod
    def offers(cls, s: Any) -> Iterable[Offer]:
        rules = s.rules
        action = cls(
            needed=rules.trial.needed,
            time_pressure=rules.challenge.time_pressure or "",
            demerits=rules.max_demerits,
            failures_allowed=rules.max_failures,
        )
        blanks = (
            Blank("needed", f"{rules.trial.method.capitalize()} needed", "number"),
            Blank("time_pressure", "Time pressure (such as 6 cycles; empty for none)"),
            Blank("demerits", "Demerits (0 for none)", "number"),
            Blank("failures_allowed", "Failures allowed (0 for no limit)", "number"),
        )
        yield Offer(action, "Change the goal or limits", "gm", blanks=blanks)

    def change(self, data: Json) -> None:
        usual = "squares" if data["rules"] == "chase" else "successes"
        data["completion"] = dict.fromkeys(data.get("completion") or [usual], self.needed)
        data["time_pressure"] = self.time_pressure or None
        data["demerits"] = self.demerits or None
        data["failures_allowed"] = self.failures_allowed or None

    def summary(self) -> str:
        return f"changes the limits: {self.needed} needed"


class EditObstacle(ChallengeEdit):
    """Add an obstacle, or change the one of that name. What the form lacks is kept."""

    kind = "edit-obstacle"
    rule = "GM-06"

    name: Name
    squares: Name
    type: Literal["hazard", "obstruction", "peril"] = "hazard"
    text: Text = ""
    notice: Text = ""
    bypass_skills: Text = ""
    effect: Literal["", "slow", "halt", "damage", "none"] = ""
    damage: Amount = "2d6"

    @classmethod
    def offers(cls, s: Any) -> Iterable[Offer]:
        effects = [("slow", "Difficult terrain"), ("halt", "No more squares this cycle")]
        effects += [("damage", "Damage (Reflex halves)"), ("none", "Nothing more")]

        def blanks(*keep: tuple[str, str]) -> tuple[Blank, ...]:
            return (
                Blank("squares", "Squares (such as 5, 5+ or 5-10)"),
                pick("type", "Type", ("hazard", "obstruction", "peril")),
                Blank("text", "What they see", "prose"),
                Blank("notice", "Notice skills (empty if it is in plain sight)"),
                Blank("bypass_skills", f"Bypass skills ({SKILLS_HINT})"),
                pick("effect", "On a miss", [*keep, *effects]),
                Blank("damage", "Damage"),
            )

        ahead = str(min(s.rules.trial.needed, max(s.rules.standing(s).values()) + 1))
        skills = skills_text(s.rules.trial.skills)
        new = cls(name="New obstacle", squares=ahead, bypass_skills=skills, effect="slow")
        yield Offer(new, "Add an obstacle", "gm", blanks=(Blank("name", "Name"), *blanks()))
        for each in s.rules.challenge.obstacles:
            action = cls(
                name=each.name,
                squares=each.squares,
                type=each.type,
                text=each.text,
                notice=skills_text(each.notice),
                bypass_skills=skills_text(each.bypass_skills),
            )
            yield Offer(action, f"Edit {each.name}", "gm", blanks=blanks(("", "As it is")))

    def change(self, data: Json) -> None:
        entry = _entry(data, "obstacles", self.name)
        entry.update(squares=self.squares, type=self.type, text=self.text)
        entry["notice"] = typed_skills(self.notice, entry.get("notice"))
        entry["bypass_skills"] = typed_skills(self.bypass_skills, entry.get("bypass_skills"))
        if self.effect:
            harm = {"damage": self.damage, "save": "reflex"}
            entry["effect"] = {"none": [], "damage": [harm]}.get(self.effect, [self.effect])

    def refusal(self, s: Scene) -> str:
        if s.waiting and s.waiting[2].lower() == self.name.lower() and not self.bypass_skills:
            raise SkillChallengeError(f"{self.name} is being faced now. Leave it a bypass skill.")
        return ""

    def summary(self) -> str:
        return f"places {self.name} on square {self.squares}"


class EditNpc(ChallengeEdit):
    """Add a target NPC, or change the one of that name. What the form lacks is kept."""

    kind = "edit-npc"
    rule = "GM-06"

    name: Name
    manner: Text = ""
    goals: Text = ""
    notes: Text = ""
    primary_skills: Text = "Diplomacy average"
    needed: Positive
    strengths: Text = ""
    weaknesses: Text = ""

    @classmethod
    def offers(cls, s: Any) -> Iterable[Offer]:
        blanks = (
            Blank("manner", "Manner"),
            Blank("goals", "Goals", "prose"),
            Blank("primary_skills", f"Primary skills ({SKILLS_HINT})"),
            Blank("needed", "Completion for each step of sway", "number"),
            Blank("strengths", "Strengths, one a line", "prose"),
            Blank("weaknesses", "Weaknesses, one a line", "prose"),
            Blank("notes", "Notes", "prose"),
        )
        new = cls(name="New guest", needed=tables.completion_needed(s.rules.cr, "successes"))
        yield Offer(new, "Add an NPC", "gm", blanks=(Blank("name", "Name"), *blanks))
        for name, target in s.rules.targets.items():
            action = cls(
                name=name,
                manner=target.manner,
                goals=target.goals,
                notes=target.notes,
                primary_skills=skills_text(target.primary_skills),
                needed=s.rules.trials[name].needed,
                strengths="\n".join(target.strengths),
                weaknesses="\n".join(target.weaknesses),
            )
            yield Offer(action, f"Edit {name}", "gm", blanks=blanks)

    def change(self, data: Json) -> None:
        stated = data.setdefault("objectives", [])
        if all(objective.get("side") == "opposition" for objective in stated):
            # Otherwise the newcomer would become one more thing that the party has to do.
            stated += [Objective.usual(target["name"]).to_data() for target in data["targets"]]
        entry = _entry(data, "targets", self.name)
        entry.update(manner=self.manner, goals=self.goals, notes=self.notes)
        entry.update(strengths=_lines(self.strengths), weaknesses=_lines(self.weaknesses))
        entry["primary_skills"] = typed_skills(self.primary_skills, entry.get("primary_skills"))
        entry["completion"] = dict.fromkeys(entry.get("completion") or ["successes"], self.needed)

    def summary(self) -> str:
        return f"rewrites {self.name}"


class Impose(Action):
    """Give or lift a condition or a modifier, such as an annoyed NPC's penalty."""

    kind = "impose"
    rule = "GM-06"

    who: Name
    name: Name = "stunned"
    #: If not 0, `name` labels this modifier to checks, and is not a condition.
    modifier: Number = 0
    npc: Name | None = None
    cycles: Amount | None = None
    lift: bool = False

    @classmethod
    def offers(cls, s: Scene) -> Iterable[Offer]:
        rules = s.rules
        npcs = [trial.name for trial in rules.goals() if trial.name]
        held = (old.name for who in rules.cast for old in lasting.held(s, who))
        names = dict.fromkeys((*held, *rules.challenge.conditions, *CONDITIONS))
        blanks = (
            pick("who", "Who", [*rules.cast, *dict.fromkeys(rules.groups.values())]),
            pick("name", "Condition, or the modifier's name", names, "suggest"),
            Blank("modifier", "Modifier to checks (0 for a condition)", "number"),
            *([pick("npc", "Only with", [("", "Anyone"), *npcs])] if npcs else []),
            Blank("cycles", "Cycles (empty until it is lifted)"),
            Blank("lift", "Lift it instead", "flag"),
        )
        action = cls(who=s[ACTOR] or next(iter(rules.cast)))
        yield Offer(action, "Condition or modifier", "gm", blanks=blanks)

    def perform(self, s: Scene) -> None:
        who = s.rules.members(s, self.who) or (s.rules.character(self.who).name,)
        if self.npc:
            s.rules.trial_for(self.npc)
        if self.lift:
            s.say("GEN-33", f"The GM lifts {self.name} from {self.who}.", kind="gm", fact=GM_ONLY)
            for name in who:
                lasting.drop(s, name, lambda old: old.name.lower() == self.name.lower())
            return
        bonus = {"bonus": self.modifier, "label": self.name, "npc": self.npc, "on": "all"}
        effect = {**(bonus if self.modifier else {"condition": self.name}), "cycles": self.cycles}
        rule = "INF-06" if self.npc else "GEN-33"
        effects.run(s, Described.parse([effect]).effects, Cause(who, self.name, rule))
