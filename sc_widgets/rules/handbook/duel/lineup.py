"""Who duels for which side, with what, and how much it takes to beat each side."""

from collections.abc import Sequence
from typing import NamedTuple

from sc_widgets.core.characters import Character, Party, Skill
from sc_widgets.core.errors import RefusedError, SkillChallengeError, unknown
from sc_widgets.core.schema import require_unique
from sc_widgets.core.view import Side
from sc_widgets.rules.handbook import tables
from sc_widgets.rules.handbook.duel.schema import DuelChallenge, Duelist
from sc_widgets.rules.handbook.duel.sheets import DuelSkill, Repertoire
from sc_widgets.rules.handbook.duel.tactics import HISTORY

PARTY = "party"
OPPOSITION = "opposition"
MENTAL = ("int", "wis", "cha")


class Team(NamedTuple):
    """One side of the debate. It may be a single duelist."""

    label: str
    side: Side
    duelists: tuple[str, ...]
    onlookers: tuple[str, ...]
    #: The successes that beat it, which is also its momentum.
    resolve: int


def share_of(cr: tables.Rating, number: int) -> int:
    """The CR of each of `number` equal rivals who together come to no more than `cr`."""
    fitting = (
        each for each in range(1, tables.MAX_CR + 1) if number * tables.xp(each) <= tables.xp(cr)
    )
    return max(fitting, default=0)


def generate_duelists(cr: int, number: int) -> tuple[Duelist, ...]:
    """The least that the Handbook advises: three class skills at full ranks."""
    level, modifier = cr + 1, 1 + cr // 4
    skill = Skill(bonus=level + 3 + modifier, ranks=level, class_skill=True)
    return tuple(
        Duelist(
            name="Rival" if number == 1 else f"Rival {place + 1}",
            level=level,
            abilities=dict.fromkeys(MENTAL, 10 + 2 * modifier),
            skills=dict.fromkeys(("Diplomacy", "Bluff", HISTORY), skill),
        )
        for place in range(number)
    )


def resolve(sheets: Sequence[Character], team: bool) -> int:
    first = sheets[0]
    if len(sheets) == 1 and isinstance(first, Duelist) and first.successes:
        return first.successes
    best = [max(sheet.modifier(ability) for sheet in sheets) for ability in MENTAL]
    hit_dice = sum(sheet.level for sheet in sheets) // len(sheets)
    return (hit_dice + max(0, sum(best) // 3)) * (2 if team else 1)


def tactics_of(sheet: Character, challenge: DuelChallenge) -> dict[str, DuelSkill]:
    repertoire = Repertoire(sheet, challenge)
    preset, extra = {}, 0
    if isinstance(sheet, Duelist):
        preset, extra = sheet.tactics, challenge.opposition_bonus
    chosen = challenge.assignments.get(sheet.name)
    assigned = repertoire.assign((preset or repertoire.suggestion()) if chosen is None else chosen)
    return {tactic: s._replace(bonus=s.bonus + extra) for tactic, s in assigned.items()}


def form_teams(
    challenge: DuelChallenge, party: Party, rivals: Sequence[Duelist]
) -> dict[str, Team]:
    """Every side by its key, the party first. A line-up that the qualities forbid is refused."""
    benches = _rival_benches(challenge, rivals)
    chosen = _party_duelists(challenge, party, max(map(len, benches.values())))
    onlookers: dict[str, list[str]] = {key: [] for key in benches}
    for supporter in challenge.supporters:
        key = supporter.team if challenge.qualities.multidirectional else OPPOSITION
        if key not in benches:
            raise SkillChallengeError(
                f"Say whom {supporter.name} supports: set 'team' to {' or '.join(benches)}."
            )
        onlookers[key].append(supporter.name)
    onlookers[PARTY] = [each.name for each in party.characters if each not in chosen]

    teams = {}
    limit = challenge.qualities.limited_completion
    for key, sheets in {PARTY: chosen, **benches}.items():
        if limit and limit.participants and len(sheets) > limit.participants:
            raise SkillChallengeError(
                f"'limited completion' lets {limit.participants} take part for a side, but one "
                f"has {len(sheets)} duelists. Raise the limit or field fewer."
            )
        several = "The party" if key == PARTY else sheets[0].team or "The opposition"
        teams[key] = Team(
            sheets[0].name if len(sheets) == 1 else several,
            "party" if key == PARTY else "opposition",
            tuple(sheet.name for sheet in sheets),
            tuple(onlookers[key]),
            resolve(sheets, bool(challenge.qualities.team)),
        )
    return teams


def _rival_benches(
    challenge: DuelChallenge, rivals: Sequence[Duelist]
) -> dict[str, list[Character]]:
    qualities = challenge.qualities
    benches: dict[str, list[Character]] = {}
    for rival in rivals:
        key = (rival.team or rival.name) if qualities.multidirectional else OPPOSITION
        benches.setdefault(key, []).append(rival)
    if PARTY in benches:
        raise SkillChallengeError(f"'{PARTY}' already names a side. Choose another name.")
    if qualities.multidirectional and len(benches) < 2:
        raise SkillChallengeError("'multidirectional' needs two rival sides or more. Add one.")
    if not qualities.team and len(benches) < len(rivals):
        raise SkillChallengeError(
            "A side has several duelists. Add the quality 'team', or list those who only watch "
            "under 'supporters'."
        )
    for rival in rivals:
        if rival.successes and not any(bench == [rival] for bench in benches.values()):
            raise SkillChallengeError(
                f"{rival.name} shares a team's momentum. Take out 'successes', and give 'level' "
                "and 'abilities'."
            )
    return benches


def _party_duelists(challenge: DuelChallenge, party: Party, rivals: int) -> list[Character]:
    team = challenge.qualities.team
    size = min(rivals if team is True else team or 1, len(party.characters))
    if not challenge.duelists:
        best = sorted(party.characters, key=lambda c: -_promise(c, challenge))[:size]
        return [each for each in party.characters if each in best]
    require_unique("duelists", list(challenge.duelists))
    for name in challenge.duelists:
        if name not in party.names:
            raise unknown("party member", name, party.names)
    if len(challenge.duelists) != size:
        raise RefusedError(
            f"This duel takes {size} of the party, not {len(challenge.duelists)}. Choose {size}."
        )
    return [each for each in party.characters if each.name in challenge.duelists]


def _promise(sheet: Character, challenge: DuelChallenge) -> int:
    """How good a duelist a character would make: the three best tactics, and staying power."""
    bonuses = sorted(skill.bonus for skill in tactics_of(sheet, challenge).values())
    return sum(bonuses[-3:]) + resolve([sheet], team=False) + 100 * bool(bonuses)
