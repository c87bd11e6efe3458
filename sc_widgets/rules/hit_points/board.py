"""The meters, the party's health and the stat block of a hit-points challenge."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from sc_widgets.core.duration import counted
from sc_widgets.core.events import Lens
from sc_widgets.core.rules import DAMAGE, EARNED
from sc_widgets.core.turns import CYCLE
from sc_widgets.core.view import Board, Lane, Mark, Meter, Race, Section, View
from sc_widgets.rules.common.system import STAKES, rows
from sc_widgets.rules.hit_points import harm
from sc_widgets.rules.hit_points.harm import DEALT, Scene
from sc_widgets.rules.hit_points.schema import DC, DEADLINE, HEALTH, SKILLS

if TYPE_CHECKING:
    from sc_widgets.rules.hit_points.rules import HitPoints


def health_left(s: Scene, who: str) -> int:
    return max(0, harm.health(s, who) - s[harm.PARTING_BLOW, who])


def health_text(s: Scene, who: str) -> str:
    full, assumed = harm.full_health(s.rules.cast[who])
    return f"{health_left(s, who)} of {full}" + (" (assumed)" if assumed else "")


def draw(s: Scene, lens: Lens, view: View) -> View:
    rules, challenge = s.rules, s.rules.challenge
    goal = rules.figures.hit_points if lens.sees(HEALTH) else None
    deadline = rules.deadline if lens.sees(DEADLINE) else None
    meters = [Meter("Damage dealt", s[DEALT], tone="party")]
    if goal:
        meters = [Meter("Challenge hit points", max(0, goal - s[DEALT]), goal, "opposition")]
    left, full = sum(health_left(s, who) for who in rules.cast), sum(rules.full_health.values())
    meters.append(Meter("Party hit points", left, full, "danger"))
    if lens.sees(DC):
        meters.append(Meter("DC", rules.figures.dc))
    clock = f"Period {s[CYCLE]}" + (f" of {deadline}" if deadline else "")
    lanes = (Lane("party", "Damage dealt", "party", s[DEALT]),)
    marks = (Mark("Halfway", goal // 2, goal // 2),) if goal else ()
    lines = tuple(
        (who, health_text(s, who), str(s[EARNED, who]), str(s[DAMAGE, who])) for who in rules.cast
    )
    return view._replace(
        subtitle=f"{challenge.type.capitalize()} {challenge.complexity} · {challenge.rating}",
        clock=view.clock and f"{clock} ({challenge.period_length} each)",
        meters=tuple(meters),
        race=Race("damage", lanes, goal, deadline, marks, period="Period"),
        boards=(Board("The party", ("Character", "Hit points", "Dealt", "Taken"), lines),),
    )


def sections(rules: "HitPoints", lens: Lens) -> Iterable[Section]:
    challenge, figures = rules.challenge, rules.figures
    where = "" if challenge.complexity != "action" or challenge.in_combat else ", outside combat"
    terms = [
        ("", "Kind", f"Level {challenge.level} {challenge.type} {challenge.complexity}{where}"),
        ("", "Period", challenge.period_length),
        (
            "",
            "A check is",
            f"a {challenge.check_action} action" * (challenge.complexity == "action"),
        ),
        (DEADLINE, "Limit", counted(rules.deadline, "period") if rules.deadline else ""),
        (HEALTH, "Hit points", str(figures.hit_points)),
        (DC, "DC", str(figures.dc)),
        (SKILLS, "Check failed", figures.check_failed),
        (SKILLS, "Challenge lost", figures.challenge_lost),
        (STAKES, "XP", f"{figures.xp:,}"),
    ]
    yield Section(
        "Challenge", rows((label, text) for fact, label, text in terms if lens.sees(fact))
    )
    if lens.sees(SKILLS):
        known = dict.fromkeys([*rules.skills.abilities, *challenge.matching_skills])
        matching = [
            skill for skill in challenge.skills or known if challenge.fit(skill) == "matching"
        ]
        primary = ", ".join(challenge.primary_skills)
        skills = [
            ("Primary", primary and f"{figures.primary}: {primary}"),
            (challenge.type.capitalize(), f"{figures.matching}: {', '.join(matching) or 'none'}"),
            ("Other", figures.other),
            ("Only these", ", ".join(challenge.skills)),
        ]
        yield Section("Skills and their damage", rows(skills))
