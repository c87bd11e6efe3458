"""An evening of scenes: what they will ask of the sheets, and what each leaves for the next."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from sc_widgets.analysis.result import frame
from sc_widgets.core.characters import SAVES, SWAY_LEVELS, Character, Party
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.game import Game
from sc_widgets.core.play import Play
from sc_widgets.core.rules import DAMAGE, Challenge, Rules
from sc_widgets.core.schema import Json
from sc_widgets.core.skills import ABILITIES, PATHFINDER
from sc_widgets.library import ChallengeSource, PartySource, load_challenge, load_party, map_skills
from sc_widgets.rules import rule_set, rules_for
from sc_widgets.rules.handbook import attempts, lasting
from sc_widgets.rules.handbook.base import Handbook
from sc_widgets.rules.handbook.schema import effects as verbs
from sc_widgets.rules.hit_points.harm import PARTING_BLOW, WOUNDS, full_health

if TYPE_CHECKING:
    import pandas as pd

FATIGUE = ("fatigued", "exhausted")


class Need(NamedTuple):
    """Something that a scene would otherwise assume. `key` names its answer."""

    key: str
    scene: str
    who: str
    what: str
    assumed: int | str
    options: tuple[str, ...] = ()


class Carry(NamedTuple):
    """Something that a scene has left on a character."""

    who: str
    kind: Literal["damage", "fatigue", "sway", "bonus"]
    #: The condition, the NPC or the bonus's name.
    what: str = ""
    #: Hit points, the level of sway from 0 to 3, or the bonus.
    amount: int = 0
    #: What a bonus is for. Empty, it is for every skill.
    skill: str = ""

    def __str__(self) -> str:
        return {
            "damage": f"{self.amount} damage",
            "fatigue": self.what,
            "sway": f"{SWAY_LEVELS[max(0, min(3, self.amount))]} sway with {self.what}",
            "bonus": f"{self.amount:+} on {self.skill or 'skill checks'} ({self.what})",
        }[self.kind]


# Beforehand


def _ranked_skills(rules: Any, sheet: Character) -> Iterator[str]:
    """The skills whose ranks this scene reads."""
    if rules.challenge.rules == "verbal-duel":
        yield from (skill.name for skill in rules.tactics.get(sheet.name, {}).values())
    elif isinstance(rules, Handbook):
        for trial in (trial for trial in rules.goals() if trial.method == "progress"):
            yield from attempts.expand(sheet, trial.skills)


def _figures(rules: Rules[Any], sheet: Character) -> Iterator[tuple[str, str, int]]:
    """The key, name and assumed value of each figure that the scene reads and the sheet lacks."""
    for skill in _ranked_skills(rules, sheet):
        training = sheet.training(skill, PATHFINDER)
        if training.assumed and skill in sheet.skills:
            yield f"ranks|{skill}", f"Ranks in {skill}", training.ranks
    hurts = rules.challenge.rules == "hit-points"
    for part, _ in verbs.parts(rules.challenge):
        hurts |= getattr(part, "damage", None) is not None
        if (save := getattr(part, "save", None)) in SAVES and sheet.save(save).assumed:
            yield f"save|{save}", f"{save.capitalize()} save", sheet.save(save).value
        if isinstance(part, verbs.Attack) and sheet.defence(part.against).assumed:
            yield part.against, part.against.upper(), sheet.defence(part.against).value
    if hurts and sheet.hit_points is None:
        yield "hit_points", "Hit points", full_health(sheet).value
    if rules.challenge.rules == "composite":
        for key, name in (("surges", "Healing surges"), ("action_points", "Action points")):
            if getattr(sheet, key) is None:
                yield key, name, 0


def _tactics(rules: Any, place: int) -> Iterator[Need]:
    from sc_widgets.rules.handbook.duel.sheets import Repertoire
    from sc_widgets.rules.handbook.duel.tactics import TACTICS

    challenge = rules.challenge
    for who in (who for who in rules.teams["party"].duelists if who not in challenge.assignments):
        repertoire, suggested = Repertoire(rules.cast[who], challenge), rules.tactics[who]
        for tactic in TACTICS:
            if options := tuple(skill.name for skill in repertoire.choices(tactic)):
                skill = suggested[tactic].name if tactic in suggested else ""
                what = f"Skill for {tactic}"
                yield Need(
                    f"tactic|{place}|{tactic}|{who}",
                    challenge.name,
                    who,
                    what,
                    skill,
                    ("", *options),
                )


def needs_of(scenes: Sequence[Challenge], party: Party) -> list[Need]:
    found: dict[str, Need] = {}
    for place, scene in enumerate(scenes):
        rules = rules_for(scene, map_skills(party, scene))
        for sheet in party.characters:
            for figure, what, assumed in _figures(rules, sheet):
                key = f"sheet|{figure}|{sheet.name}"
                found.setdefault(key, Need(key, scene.name, sheet.name, what, assumed))
        if scene.rules == "verbal-duel":
            found |= {need.key: need for need in _tactics(rules, place)}
    return list(found.values())


def needs(scenes: Iterable[ChallengeSource], party: PartySource) -> "pd.DataFrame":
    """What the scenes will ask of the party: by `key`, its `scene`, `who`, `what` and `assumed`."""
    found = needs_of([load_challenge(scene) for scene in scenes], load_party(party))
    return frame(found, Need._fields).set_index("key")


def prepared(
    scenes: Iterable[ChallengeSource], party: PartySource, answers: Mapping[str, int | str]
) -> tuple[list[Challenge], Party]:
    """The scenes and the party with `answers` to `needs` written in, by key."""
    loaded, given = [load_challenge(scene) for scene in scenes], load_party(party)
    asked = {need.key: need for need in needs_of(loaded, given)}
    if stray := answers.keys() - asked.keys():
        raise SkillChallengeError(f"Nothing asks for '{min(stray)[:80]}'. Use the keys of 'needs'.")
    sheets = {sheet.name: sheet.to_data() for sheet in given.characters}
    assignments: dict[int, Json] = {}
    for key, need in asked.items():
        kind, figure, detail, *_ = key.split("|")
        if kind == "tactic":
            own = assignments.setdefault(int(figure), {}).setdefault(need.who, {})
            own |= {detail: skill} if (skill := answers.get(key, need.assumed)) else {}
        elif key in answers:
            _write(sheets[need.who], given, figure, detail, answers[key])
    ready = given.revised(characters=list(sheets.values()))
    for place, own in assignments.items():
        if any(key.startswith(f"tactic|{place}|") for key in answers):
            stated = loaded[place].to_data().get("assignments", {})
            loaded[place] = loaded[place].revised(assignments=stated | own)
            rules_for(loaded[place], map_skills(ready, loaded[place]))
    return loaded, ready


def _write(sheet: Json, party: Party, figure: str, detail: str, answer: int | str) -> None:
    if figure == "ranks":
        # Stating ranks would otherwise end the assumption that it is a class skill.
        before = party.characters[party.names.index(sheet["name"])].training(detail, PATHFINDER)
        sheet["skills"][detail] |= {"ranks": answer, "class_skill": before.class_skill}
    elif figure == "save":
        sheet.setdefault("saves", {})[detail] = answer
    else:
        sheet[figure] = answer


# Between scenes


def _left_on(s: Any, sheet: Character) -> Iterator[Carry]:
    rules, who = s.rules, sheet.name
    kind = rules.challenge.rules
    damage = s[WOUNDS, who] + s[PARTING_BLOW, who] if kind == "hit-points" else s[DAMAGE, who]
    if damage:
        yield Carry(who, "damage", amount=damage)
    held = list(lasting.held(s, who))
    conditions = {old.name for old in held if old.kind == "condition"}
    if not isinstance(rules, Handbook):
        conditions |= {*sheet.conditions, *(boon.label for boon in sheet.boons)}
    if kind == "contest":
        from sc_widgets.rules.handbook.contests.slots import WEARY

        conditions |= set(FATIGUE[: s[WEARY, who]])
    if worst := [name for name in FATIGUE if name in conditions][-1:]:
        yield Carry(who, "fatigue", worst[0])
    for old in held:
        if old.kind == "bonus" and old.cycles == lasting.FOREVER and not (old.npc or old.anchor):
            yield Carry(who, "bonus", old.name, old.value, old.skill)
    for boon in (boon for boon in sheet.boons if boon.label not in FATIGUE):
        yield from (Carry(who, "bonus", boon.label, boon.bonus, k) for k in boon.skills or ("",))


def carries_of(game: Game) -> list[Carry]:
    s, party = Play(game.rules, game.state), game.party_after()
    found = [carry for sheet in party.characters for carry in _left_on(s, sheet)]
    for npc, levels in party.sway.items():
        earned = ((who, level) for who, level in levels.items() if level != "none")
        found += [Carry(who, "sway", npc, SWAY_LEVELS.index(level)) for who, level in earned]
    return found


def carried(game: Game) -> "pd.DataFrame":
    """What a game leaves on the party: `who`, `kind`, `what`, `amount` and `skill`."""
    return frame(carries_of(game), Carry._fields)


def _fatigue(sheet: Json, name: str, scene: Challenge) -> None:
    """Where a rule set has no conditions, the penalty to checks is what is left of it."""
    if scene.rules in ("general", "chase", "influence"):
        sheet["conditions"] = [name]
        return
    game, checks = rule_set(scene.rules).game, verbs.CONDITIONS[name].checks
    every = (*game.abilities, *sheet.get("skills", ()), *ABILITIES.values())
    skills = [skill for skill in dict.fromkeys(every) if game.ability(skill) in checks]
    sheet["boons"].append({"label": name, "bonus": checks["str"], "skills": skills})


def party_for_next(
    game: Game,
    scene: ChallengeSource,
    carries: "Iterable[Carry] | pd.DataFrame | None" = None,
    sheets: PartySource | None = None,
) -> Party:
    """The party as it enters `scene`, with the rows of `carried` that the GM confirms, or all.

    `sheets` gives the characters' own skills, where `game` had them under other names.
    """
    if carries is None:
        carries = carries_of(game)
    rows = carries.itertuples(index=False) if hasattr(carries, "itertuples") else carries
    party, following = game.party_after(), load_challenge(scene)
    own = {} if sheets is None else {c.name: c for c in load_party(sheets).characters}
    people: dict[str, Json] = {}
    for sheet in party.characters:
        spent = {"surges": sheet.surges, "action_points": sheet.action_points}
        people[sheet.name] = own.get(sheet.name, sheet).to_data() | {
            **{key: left for key, left in spent.items() if left is not None},
            "damage": 0,
            "conditions": None,
            "boons": [],
        }
    sway: dict[str, Json] = {}
    for who, kind, what, amount, skill in rows:
        if kind == "sway":
            sway.setdefault(what, {})[who] = SWAY_LEVELS[max(0, min(3, amount))]
        elif who not in people:
            raise unknown("character", who, people)
        elif kind == "damage":
            people[who]["damage"] = amount
        elif kind == "fatigue":
            _fatigue(people[who], what, following)
        else:
            people[who]["boons"].append({"label": what, "bonus": amount, "skills": skill or None})
    return party.revised(characters=list(people.values()), sway=sway)
