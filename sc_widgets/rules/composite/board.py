"""The score sheet, the race and the stat block of a composite challenge."""

from collections.abc import Iterable

from sc_widgets.core.duration import counted
from sc_widgets.core.turns import CYCLE
from sc_widgets.core.view import Board, Lane, Mark, Meter, Race, Section, View
from sc_widgets.rules.common.system import rows
from sc_widgets.rules.composite import rounds, scoring
from sc_widgets.rules.composite.schema import (
    BAND_WIDTH,
    MODIFIERS,
    PASSING_BAND,
    TIERS,
    CompositeChallenge,
    SideCheck,
    grade,
)
from sc_widgets.rules.composite.scoring import POINTS, ROUND_RESULT, SHEET, VICTORY_POINTS, Scene


def _spans(step: int, start: int = 0) -> list[str]:
    """The scores that fall in each of the four grades."""
    first, second, third = (start + step * n for n in (1, 2, 3))
    middle = [f"{low}-{low + step - 1}" if step > 1 else str(low) for low in (first, second)]
    return [f"{first - 1} or less", *middle, f"{third}+"]


def _band_spans(dc: int) -> list[str]:
    return _spans(BAND_WIDTH, dc - PASSING_BAND * BAND_WIDTH)


def _score_sheet(s: Scene) -> Board:
    played = range(1, s[CYCLE] + 1)

    def points(who: str, number: int) -> str:
        pending = not s[ROUND_RESULT, number] and not s[scoring.USED, who]
        return "" if pending else str(s[SHEET, who, number])

    results = [s[ROUND_RESULT, number] for number in played]
    lines = [(who, *(points(who, number) for number in played)) for who in s.rules.cast]
    lines.append(("Points", *(str(result[0] if result else s[POINTS]) for result in results)))
    lines.append(("Result", *(TIERS[r[1]].capitalize() if r else "" for r in results)))
    return Board("Score sheet", ("", *(f"Round {number}" for number in played)), tuple(lines))


def _ladder(s: Scene) -> Board:
    columns = zip(
        _band_spans(s.rules.dc),
        _spans(rounds.taking_part(s)),
        _spans(s.rules.rounds(s)),
        strict=True,
    )
    lines = tuple(
        (f"{tier} ({MODIFIERS[tier]:+})", roll, points, victory, TIERS[tier].capitalize())
        for tier, (roll, points, victory) in enumerate(columns)
    )
    return Board("What it takes", ("Scores", "Roll", "Round", "Victory points", "Result"), lines)


def draw(s: Scene, view: View) -> View:
    length, size, won = s.rules.rounds(s), rounds.taking_part(s), s[VICTORY_POINTS]
    so_far = f"{s[POINTS]} ({TIERS[grade(s[POINTS], size)].capitalize()})"
    modifier = s[scoring.GROUP_MODIFIER] + s[scoring.ROLE_MODIFIER]
    meters = [
        Meter("Victory points", won, 3 * length, "party"),
        Meter("Group modifier", modifier, text=f"{modifier:+}"),
        Meter("Base DC", s.rules.dc),
    ]
    if not view.ending:
        meters.insert(1, Meter("Points this round", s[POINTS], 3 * size, "party", so_far))
    marks = tuple(Mark(TIERS[n].capitalize(), n * length, n * length) for n in (1, 2, 3))
    lane = Lane("party", "Victory points", "party", won)
    return view._replace(
        clock=view.clock and f"{view.clock} of {length}",
        meters=tuple(meters),
        race=Race("victory points", (lane,), 3 * length, length, marks, period="Round"),
        boards=(_score_sheet(s), _ladder(s)) if s[CYCLE] else (_ladder(s),),
    )


def _side_check(terms: SideCheck | None, dc: int) -> str:
    if terms is None:
        return ""
    cost = f" and {counted(terms.surges, 'surge')} lost" if terms.surges else ""
    return (
        f"{terms.skill} DC {dc if terms.dc is None else terms.dc}: "
        f"{terms.success:+} on a success, {terms.failure:+}{cost} on a failure"
    )


def sections(challenge: CompositeChallenge) -> Iterable[Section]:
    dc, role = challenge.base_dc, challenge.role
    terms = [
        ("Level", str(challenge.level)),
        ("Rounds", str(challenge.rounds)),
        ("A round lasts", challenge.round_length),
        ("In combat", "Each check is a minor action." if challenge.in_combat else ""),
        ("Skills", ", ".join(challenge.skills) or "Any that a player can justify"),
        ("Map-maker", ", ".join(challenge.map_maker.skills) if challenge.map_maker else ""),
        (role.name if role else "", _side_check(role, dc)),
        ("Required check", _side_check(challenge.required_check, dc)),
    ]
    yield Section("Challenge", rows(terms))
    bands = [
        (span, f"{counted(points, 'point')}, {MODIFIERS[points]:+} next round")
        for points, span in enumerate(_band_spans(dc))
    ]
    yield Section(f"Rolls (base DC {dc})", rows(bands))


def stakes(challenge: CompositeChallenge) -> Iterable[tuple[str, str]]:
    for tier, consequence in challenge.round_results.items():
        effects = [f"{skill} {value:+} next round." for skill, value in consequence.skills.items()]
        if consequence.surges:
            effects.append(f"Surges {consequence.surges:+}.")
        yield f"A round of {tier}", " ".join([consequence.text, *effects]).strip()
    for tier, text in challenge.results.items():
        yield tier.capitalize(), text
