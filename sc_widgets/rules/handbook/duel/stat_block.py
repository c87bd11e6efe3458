"""A duel's stat block and its duelists', in printed order, without empty or secret lines."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sc_widgets.core.duration import counted
from sc_widgets.core.events import GM_ONLY, RIVALS, Lens
from sc_widgets.core.view import Section
from sc_widgets.rules.handbook import tables
from sc_widgets.rules.handbook.duel import audience, hardships
from sc_widgets.rules.handbook.duel.schema import Duelist, Hardship
from sc_widgets.rules.handbook.duel.slots import BIASES, DEADLINE, GOAL, STAKES
from sc_widgets.rules.handbook.stat_block import Line, in_words, visible

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.duel.rules import Duel


def sections(rules: "Duel", lens: Lens) -> tuple[Section, ...]:
    blocks = [("Verbal duel", _duel(rules))]
    blocks += [(rival.name, _duelist(rules, rival)) for rival in rules.rivals]
    built = (Section(title, visible(lines, lens)) for title, lines in blocks)
    return tuple(section for section in built if section.rows)


def _hardship(hardship: Hardship | None, cr: int) -> str:
    if hardship is None:
        return ""
    terms = [f"{hardship.damage} damage"] if hardship.damage else []
    if hardship.penalty:
        terms.append(f"-{hardship.penalty} on tactics")
    if hardship.save:
        terms.append(f"{hardship.save.capitalize()} DC {hardships.save_dc(hardship, cr)} negates")
    return f"{hardship.text} ({', '.join(terms)})".strip() if terms else hardship.text


def _duel(rules: "Duel") -> Iterator[Line]:
    challenge, cr = rules.challenge, rules.cr
    yield "CR", str(rules.rating), ""
    yield "XP", f"{tables.xp(rules.rating):,}", ""
    yield "Type", "Verbal duel", ""
    yield "Goal", challenge.goal, ""
    yield "Frequency", challenge.frequency, ""
    if challenge.time_pressure:
        yield "Time pressure", counted(challenge.time_pressure, "cycle"), DEADLINE
    if crowd := challenge.audience:
        yield "Audience", f"A {crowd.crowd} crowd. {crowd.description}".strip(), ""
        yield "Audience bias", audience.biases_in_words(rules.biases), BIASES
        reading, seeding = audience.discovery_dc(crowd, cr), audience.seeding_dc(crowd, cr)
        yield "Audience DCs", f"{reading} to read, {seeding} to seed", GM_ONLY
    yield "Skills for logic", ", ".join(challenge.logic_skills), ""
    yield "Backlash", _hardship(challenge.backlash, cr), GM_ONLY
    qualities = challenge.qualities.to_data()
    imbued, _ = qualities.pop("imbued", []), qualities.pop("special", [])
    yield "SQ", in_words(qualities), ""
    yield "Imbued", in_words(imbued), GM_ONLY
    for special in challenge.qualities.special:
        yield "Special", _hardship(special, cr), GM_ONLY
    yield "Benefit", challenge.benefit, STAKES
    yield "Penalty", challenge.penalty, STAKES
    yield "Notes", challenge.notes, GM_ONLY


def _duelist(rules: "Duel", rival: Duelist) -> Iterator[Line]:
    yield "CR", str(rival.rating), RIVALS
    yield "Appearance", rival.appearance, ""
    yield "Background", rival.background, GM_ONLY
    yield "Goals", rival.goals, GM_ONLY
    yield "Skills", ", ".join(f"{name} {k.bonus:+}" for name, k in rival.skills.items()), RIVALS
    yield "Abilities", ", ".join(rival.features), RIVALS
    label = "Momentum" if rules.challenge.qualities.drains else "Successes"
    yield label, str(rules.teams[rules.team_of[rival.name]].resolve), GOAL
    tactics = rules.tactics[rival.name].items()
    yield "Tactics", ", ".join(f"{t} ({k.name} {k.bonus:+})" for t, k in tactics), RIVALS
