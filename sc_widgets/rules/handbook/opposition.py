"""Rivals made to measure from a challenge's own DCs."""

from sc_widgets.core.characters import Character, Skill
from sc_widgets.rules.handbook import tables
from sc_widgets.rules.handbook.schema.challenge import ChaseChallenge, HandbookChallenge
from sc_widgets.rules.handbook.schema.influence import InfluenceChallenge


def generate_opposition(
    challenge: HandbookChallenge, number: int = 1, name: str = "Rival", cr: int | None = None
) -> tuple[Character, ...]:
    """Even opponents: they pass its easy checks on a 5 and its other checks on a 10.

    A skill that appears at several difficulties takes its bonus from where it first appears.
    """
    cr = challenge.party_level if cr is None else cr
    lists = [skills for _, skills, _ in challenge.skill_lists()]
    if isinstance(challenge, ChaseChallenge):
        lists += [obstacle.notice for obstacle in challenge.obstacles]
        lists.append(challenge.qualities.surprise_start or {})
    if isinstance(challenge, InfluenceChallenge):
        lists += [target.discovery for target in challenge.targets]
    bonuses: dict[str, int] = {}
    for listed in lists:
        for skill, dc in listed.items():
            bonuses.setdefault(skill, tables.rival_bonus(cr, dc.word(cr)))
    if isinstance(challenge, ChaseChallenge) and challenge.type == "pursuit":
        for skill in ("Survival", "Stealth"):
            bonuses.setdefault(skill, tables.rival_bonus(cr, "average"))
    level = max(1, cr)
    skills = {skill: Skill(bonus=bonus, ranks=level) for skill, bonus in bonuses.items()}
    names = [name] if number == 1 else [f"{name} {place + 1}" for place in range(number)]
    return tuple(Character(name=each, level=level, skills=skills) for each in names)


def trained(rival: Character, bonus: int) -> Character:
    """A rival with `bonus` added to every skill on the sheet."""
    skills = {k: s.model_copy(update={"bonus": s.bonus + bonus}) for k, s in rival.skills.items()}
    return rival.model_copy(update={"skills": skills})
