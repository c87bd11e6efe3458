"""A contest's stat block. Its rules are public; the opposition's numbers and the stakes are not."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from sc_widgets.core.duration import counted
from sc_widgets.core.events import RIVALS, Lens
from sc_widgets.core.view import Row, Section
from sc_widgets.rules.handbook import tables
from sc_widgets.rules.handbook.contests import sheets

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.contests.base import Contest

STAKES = "stakes"


def skill_list(dcs: Mapping[str, int]) -> str:
    return ", ".join(f"{skill} (DC {dc})" for skill, dc in dcs.items())


def _completion(rules: "Contest[Any]") -> str:
    challenge = rules.challenge
    if challenge.completion == "casualties":
        return f"{counted(challenge.points, 'point')} a team, lost as casualties"
    return f"first to {counted(challenge.points, 'point')}" if challenge.points else "most points"


def _qualities(rules: "Contest[Any]") -> Iterator[str]:
    challenge = rules.challenge
    if challenge.block:
        yield f"block with {skill_list(rules.dcs(challenge.skills_for(challenge.block)))}"
    for key in ("partial_block", "backlash", "critical_success", "critical_fumble", "dogpile"):
        if value := getattr(challenge, key):
            yield key.replace("_", " ") + ("" if value is True else f" ({value})")
    if challenge.fake_out:
        yield f"fake out ({', '.join(challenge.fake_out)})"
    if challenge.match > 1:
        yield f"match ({challenge.match} wins)"
    if challenge.imbued:
        yield f"imbued ({', '.join(challenge.imbued)})"


def _figures(rules: "Contest[Any]", who: str) -> str:
    sheet = rules.cast[who]
    words = []
    for skill in dict.fromkeys(rules.challenge.skills_used()):
        value, assumed = rules.bonus(who, skill), sheets.figure(sheet, skill).assumed
        words.append(f"{skill} {value:+}{' (assumed)' * assumed}")
    for name in rules.defences:
        value, assumed = sheet.defence(name)
        words.append(f"{name.upper()} {value}{' (assumed)' * assumed}")
    return ", ".join(words)


def sections(rules: "Contest[Any]", lens: Lens) -> tuple[Section, ...]:
    challenge = rules.challenge
    size = " or ".join(dict.fromkeys(str(len(roster)) for roster in rules.rosters))
    foul = f"{counted(challenge.foul, 'point')} to the other side" if challenge.foul else ""
    save = f" (save DC {tables.save_dc(rules.cr)})" if challenge.special and lens.gm else ""
    rating = f"{rules.cr} for effects; {rules.xp:,} XP" if lens.sees(RIVALS) else ""
    found = {
        "Contest": [
            Row("Type", f"{challenge.variety} {challenge.kind}".strip()),
            Row("Goal", challenge.goal),
            Row("CR", rating),
            Row("Teams", f"{len(rules.teams)} teams of {size}"),
            Row("Initiative", challenge.initiative),
            Row("Scoring skills", skill_list(rules.scoring_dcs)),
            Row("Frequency", challenge.frequency),
            Row("Scoring interval", counted(challenge.cycles, "cycle") if challenge.cycles else ""),
            *rules.particulars(),
        ],
        "Completion": [
            Row("Points", _completion(rules)),
            Row("Scoring event", rules.scoring_event),
            Row("Foul", foul or "the GM's call"),
            Row("Qualities", "; ".join(_qualities(rules))),
            Row("Special", challenge.special + save),
            Row("Benefit", challenge.benefit if lens.sees(STAKES) else ""),
            Row("Penalty", challenge.penalty if lens.sees(STAKES) else ""),
            Row("Notes", challenge.notes if lens.gm else ""),
        ],
        "Contestants": [
            *(
                Row(who, _figures(rules, who))
                for who in rules.team_of
                if lens.sees(rules.guard(who))
            ),
            Row("On the bench", ", ".join(rules.bench)),
        ],
    }
    return tuple(
        Section(title, tuple(row for row in rows if row.text)) for title, rows in found.items()
    )
