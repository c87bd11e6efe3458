"""Stat blocks in their printed order, with empty and secret lines left out."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from sc_widgets.core.duration import counted
from sc_widgets.core.events import GM_ONLY, RIVALS, Lens
from sc_widgets.core.schema import plain
from sc_widgets.core.view import Row, Section
from sc_widgets.rules.handbook import tables, wording
from sc_widgets.rules.handbook.schema.challenge import Threshold
from sc_widgets.rules.handbook.schema.elements import INLINE_DICE, Described, Tier
from sc_widgets.rules.handbook.schema.obstacles import Obstacle
from sc_widgets.rules.handbook.schema.skills import USUAL_ROLL, Dc, Skills
from sc_widgets.rules.handbook.trial import Trial

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.base import Handbook
    from sc_widgets.rules.handbook.general import General
    from sc_widgets.rules.handbook.influence import Influence

#: A label, its text, and the fact that guards it.
Line = tuple[str, str, str]


def visible(lines: Iterable[Line], lens: Lens) -> tuple[Row, ...]:
    return tuple(Row(label, text) for label, text, fact in lines if text and lens.sees(fact))


def _sections(lens: Lens, **sections: Iterable[Line]) -> tuple[Section, ...]:
    built = (Section(title.capitalize(), visible(lines, lens)) for title, lines in sections.items())
    return tuple(section for section in built if section.rows)


def in_words(data: Any) -> str:
    """Qualities or switches as their file has them, without the punctuation of YAML."""
    if isinstance(data, dict):
        said = (
            plain(k) if v is True else f"{k.replace('_', ' ')} {_nested(v)}"
            for k, v in data.items()
        )
        return ", ".join(said)
    return "; ".join(map(in_words, data)) if isinstance(data, list) else str(data)


def _nested(data: Any) -> str:
    return f"({in_words(data)})" if isinstance(data, dict | list) else str(data)


def described(element: Described | None, gm: bool = True) -> str:
    """Its prose and, for the GM, its effects. Players get their outline where there is no prose."""
    if element is None:
        return ""
    text = INLINE_DICE.sub(r"\1", element.text)
    if not gm:
        return text or wording.in_outline(element.effects)
    effects = wording.in_full(element.effects)
    return f"{text} ({effects})" if text and effects else text or effects


def tiers(listed: Sequence[Tier], gm: bool) -> str:
    graded = [described(tier, gm) for tier in listed if not tier.when]
    lines = (
        [f"{counted(n, 'demerit')}: {text}" for n, text in enumerate(graded)]
        if graded[1:]
        else graded
    )
    lines += [f"If {wording.requirement(t.when)}: {described(t, gm)}" for t in listed if t.when]
    return "\n".join(lines)


def _difficulty(dc: Dc, cr: int, opposed: bool = False) -> str:
    rolled = opposed or dc.opposed is not None
    number = f"opposed {dc.value(cr) - USUAL_ROLL:+}" if rolled else f"DC {dc.value(cr)}"
    return f"{dc.word(cr)}, {number}"


def skill_list(skills: Skills, cr: int) -> str:
    return ", ".join(f"{skill} ({_difficulty(dc, cr)})" for skill, dc in skills.items())


def skill_lines(trial: Trial, label: str, lens: Lens) -> list[Line]:
    entries = []
    for skill in trial.skills if lens.gm else trial.by_ease():
        dc = trial.skills[skill]
        if lens.sees(trial.fact("skill", skill)):
            exact = _difficulty(dc, trial.cr, trial.is_opposed(skill, dc))
            entries.append(
                f"{skill} ({exact if lens.sees(trial.fact('dc')) else dc.word(trial.cr)})"
            )
    secondary = _difficulty(trial.secondary, trial.cr) if trial.secondary else ""
    return [(label, ", ".join(entries), ""), ("Secondary skills", secondary, trial.fact("dc"))]


def _conditions_of_use(trial: Trial) -> list[Line]:
    bonuses = (
        f"{skill} {bonus.bonus:+}{' (untrained)' if bonus.untrained else ''}"
        for skill, bonus in trial.elements.skill_bonus.items()
    )
    return [
        ("Skill bonus", ", ".join(bonuses), "modifiers"),
        ("Languages", ", ".join(map(str, trial.elements.languages)), GM_ONLY),
    ]


def qualities(trial: Trial, lens: Lens) -> str:
    stated = trial.qualities
    data = stated.to_data()
    if stated.surprise_start:
        data["surprise_start"] = [skill_list(stated.surprise_start, trial.cr)]
    names = [name for name in stated.names if lens.sees(trial.fact("quality", name))]
    return in_words({name: data[name] if lens.gm else True for name in names})


def _backlash(trial: Trial) -> list[Line]:
    backlash = trial.elements.backlash
    margin = f"On a miss by {backlash.margin} or more: " if backlash else ""
    return [
        ("Backlash", margin + described(backlash), GM_ONLY),
        ("Fumble", described(trial.elements.fumble), GM_ONLY),
    ]


def threshold_fact(threshold: Threshold) -> str:
    return f"threshold|{threshold.at}|{threshold.cycle}"


def threshold_label(threshold: Threshold, trial: Trial) -> str:
    return f"{threshold.at} {trial.method}" if threshold.at else f"End of cycle {threshold.cycle}"


def _cycles(number: int | None) -> str:
    return counted(number, "cycle") if number else ""


def _obstacle(obstacle: Obstacle, cr: int, lens: Lens) -> Section:
    trial = Trial.to_bypass(obstacle, cr)
    effort = "special" if obstacle.completion == "special" else f"{trial.needed} {trial.method}"
    blockade = obstacle.blockade
    solid = (
        blockade
        and f"{blockade.material} (hardness {blockade.hardness}, {blockade.hit_points:,} hp)"
    )
    creature = obstacle.qualities.creature
    lines = [
        ("", obstacle.text, ""),
        ("Type", obstacle.type, trial.fact("type")),
        ("Notice", skill_list(obstacle.notice, cr), GM_ONLY),
        *skill_lines(trial, "Bypass skills", lens),
        *_conditions_of_use(trial),
        ("To bypass", effort if obstacle.completion else "", GM_ONLY),
        ("Time pressure", _cycles(obstacle.time_pressure), GM_ONLY),
        *_backlash(trial),
        ("SQ", qualities(trial, lens), ""),
        (
            "Creature",
            f"{creature.name}, CR {tables.shifted(max(1, cr), -1)}" if creature else "",
            GM_ONLY,
        ),
        ("Blockade", solid or "", GM_ONLY),
        ("Effect", described(obstacle.effect, lens.gm), trial.fact("effect")),
    ]
    where = obstacle.squares if lens.sees("goal") else obstacle.span.start
    return Section(f"Square {where}: {obstacle.name}", visible(lines, lens))


def _heading(rules: "Handbook[Any]", kind: str) -> list[Line]:
    challenge = rules.challenge
    return [
        ("CR", str(rules.rating), ""),
        ("XP", f"{rules.xp:,}", ""),
        ("Type", kind, ""),
        ("Goal", challenge.goal, ""),
        ("Setting", challenge.setting, ""),
    ]


def _closing(rules: "Handbook[Any]") -> dict[str, list[Line]]:
    challenge = rules.challenge
    rivals = (sheet for who, sheet in rules.cast.items() if rules.sides[who] == "opposition")
    switches = in_words(challenge.house_rules.to_data())
    return {
        "opposition": [
            (
                sheet.name,
                ", ".join(f"{n} {skill.bonus:+}" for n, skill in sheet.skills.items()),
                RIVALS,
            )
            for sheet in rivals
        ],
        "notes": [
            ("Notes", challenge.notes, GM_ONLY),
            *((a.name, a.text or wording.in_full(a.effects), GM_ONLY) for a in challenge.actions),
            *(
                (t.when.capitalize(), wording.in_full(t.effects), GM_ONLY)
                for t in challenge.triggers
            ),
            *(
                (f"{name} at {mark}", wording.in_full(effects), GM_ONLY)
                for name, counter in challenge.counters.items()
                for mark, effects in counter.at.items()
            ),
            ("House rules", switches, ""),
            *(("Off the table", warning, GM_ONLY) for warning in challenge.warnings()),
        ],
    }


def general(rules: "General[Any]", lens: Lens) -> tuple[Section, ...]:
    challenge, trial = rules.challenge, rules.trial
    moving = trial.method == "squares"
    strength = f"about spell level {tables.backlash_spell_level(rules.cr)}"
    combat = f"CR {rules.encounter_cr} with the fight" if challenge.combat else ""
    top = _sections(
        lens,
        overview=[*_heading(rules, rules.describe()), ("Encounter", combat, GM_ONLY)],
        skills=[
            *skill_lines(trial, "Primary skills", lens),
            ("Discovery", ", ".join(challenge.discovery_skills), ""),
            ("Frequency", challenge.frequency, ""),
            *_conditions_of_use(trial),
            ("Time pressure", _cycles(rules.time_pressure), "deadline"),
        ],
        completion=[
            ("Movement" if moving else trial.method.capitalize(), str(trial.needed), "goal"),
            *_backlash(trial),
            ("Backlash strength", strength if challenge.backlash else "", GM_ONLY),
            ("Demerits", str(rules.max_demerits or ""), "limits"),
            ("Failures allowed", str(rules.max_failures or ""), "limits"),
            ("Advantage", str(challenge.advantage) if moving else "", GM_ONLY),
            ("SQ", qualities(trial, lens), ""),
            ("Benefit", tiers(challenge.benefit, lens.gm), "stakes"),
            ("Penalty", tiers(challenge.penalty, lens.gm), "stakes"),
        ],
        thresholds=[
            (threshold_label(t, trial), described(t, lens.gm), threshold_fact(t))
            for t in challenge.thresholds
        ],
    )
    obstacles = sorted(challenge.obstacles, key=lambda obstacle: obstacle.span.start)
    known = (_obstacle(o, rules.cr, lens) for o in obstacles if lens.sees(f"{o.name}|known"))
    return (*top, *known, *_sections(lens, **_closing(rules)))


def scene(rules: "Influence", lens: Lens) -> tuple[Section, ...]:
    challenge = rules.challenge
    phases = (
        f"{phase.name or number} ({phase.cycles})"
        for number, phase in enumerate(challenge.phases, 1)
    )
    return _sections(
        lens,
        scene=[
            *_heading(rules, rules.title),
            *(
                ("Objective", o.text, "" if o.side == "party" else GM_ONLY)
                for o in rules.objectives
            ),
            ("Phases (cycles)", ", ".join(phases), ""),
            ("Frequency", challenge.frequency, ""),
            ("SQ", in_words(challenge.qualities.to_data()), GM_ONLY),
            ("Benefit", tiers(challenge.benefit, lens.gm), "stakes"),
            ("Penalty", tiers(challenge.penalty, lens.gm), "stakes"),
        ],
        events=[(f"Phase {e.phase}: {e.name}", described(e), GM_ONLY) for e in challenge.events],
        **_closing(rules),
    )
