"""The meters, tables and stat block of a tally challenge."""

from collections.abc import Iterable

from sc_widgets.core.events import Lens
from sc_widgets.core.rules import EARNED
from sc_widgets.core.view import Board, Lane, Mark, Meter, Race, Section, View
from sc_widgets.rules.common.system import rows
from sc_widgets.rules.tally.calls import creatures
from sc_widgets.rules.tally.marks import (
    EDGE,
    FAILURES,
    MISSES,
    SKILL_SUCCESSES,
    SUCCESSES,
    SUPPORT,
    Scene,
)
from sc_widgets.rules.tally.schema import DCS, LIMITS, SKILLS, TallyChallenge


def _dc_text(challenge: TallyChallenge, skill: str, lens: Lens) -> str:
    terms = challenge.terms(skill)
    if not lens.sees(DCS):
        return ""
    if terms.opposed is not None:
        return f"opposed by d20{terms.opposed:+}"
    return f"DC {challenge.dc if terms.dc is None else terms.dc}"


def _notes(challenge: TallyChallenge, skill: str) -> list[str]:
    cap, roll = challenge.cap(skill), challenge.terms(skill).roll
    notes = [f"with {roll}"] if roll else []
    if skill in challenge.support_skills:
        return [*notes, f"support, {challenge.support_bonus:+}"]
    return [*notes, f"counts up to {cap}"] if cap else notes


def _boards(s: Scene, lens: Lens) -> Iterable[Board]:
    challenge = s.rules.challenge
    listed = [*challenge.skills, *challenge.support_skills]
    if listed and lens.sees(SKILLS):
        lines = []
        for skill in listed:
            notes = _notes(challenge, skill)
            if used := s[SKILL_SUCCESSES, skill]:
                notes.append(f"{used} used")
            lines.append((skill, _dc_text(challenge, skill, lens), "; ".join(notes)))
        yield Board("Skills", ("Skill", "Against", "Notes"), tuple(lines))
    if not s.rules.has_stand_in:
        marks = tuple((who, str(s[EARNED, who]), str(s[MISSES, who])) for who in s.rules.cast)
        yield Board("Tally", ("Character", "Successes", "Failures"), marks)
    if others := creatures(s).values():
        cast = tuple((n, "Foe" if foe else "Ally", "Here" if h else "Gone") for n, foe, h in others)
        yield Board("Creatures", ("Name", "Side", "Now"), cast)


def draw(s: Scene, lens: Lens, view: View) -> View:
    challenge = s.rules.challenge
    goal, limit = challenge.limits if lens.sees(LIMITS) else (None, None)
    meters = [
        Meter("Successes", s[SUCCESSES], goal, "party"),
        Meter("Failures", s[FAILURES], limit, "danger"),
    ]
    if lens.sees(DCS) and challenge.uses_dc:
        meters.append(Meter("DC", challenge.dc))
    bonus = challenge.support_bonus if s[SUPPORT] == "made" else 0
    if helps := ", ".join(filter(None, (f"{bonus:+} support" if bonus else "", s[EDGE]))):
        meters.append(Meter("Next roll", bonus, text=helps))
    lanes = (
        Lane("party", "Successes", "party", s[SUCCESSES]),
        Lane("failures", "Failures", "opposition", s[FAILURES]),
    )
    marks = (Mark("Failures that lose", limit, limit, "limit"),) if limit else ()
    return view._replace(
        seats=() if s.rules.has_stand_in else view.seats,
        meters=tuple(meters),
        race=Race("successes", lanes, goal, marks=marks, period="Round"),
        boards=tuple(_boards(s, lens)),
    )


def sections(challenge: TallyChallenge, lens: Lens) -> Iterable[Section]:
    successes, failures = challenge.limits
    race = f"Successes {successes} before failures {failures}"
    if not challenge.successes and not challenge.failures:
        race += f" ({challenge.difficulty})"
    terms = [
        ("To win", race if lens.sees(LIMITS) else ""),
        ("DC", str(challenge.dc) if lens.sees(DCS) else ""),
        ("Order", "In turn" if challenge.in_turn else "Anyone may act"),
        ("Repeats", "Nobody may repeat their last skill" if challenge.no_repeats else ""),
        ("Allies", ", ".join(challenge.allies)),
        ("Foes", ", ".join(challenge.foes)),
    ]
    yield Section("Challenge", rows(terms))
    if lens.sees(SKILLS):
        skills = []
        for skill in (*(challenge.skills or ["Any skill"]), *challenge.support_skills):
            notes = filter(None, (_dc_text(challenge, skill, lens), *_notes(challenge, skill)))
            skills.append((skill, "; ".join(notes) or "allowed"))
        yield Section("Skills", rows(skills))
