"""Skills as one types them on a line: `Climb +9, Knowledge (arcana) +12 (5 ranks, class)`."""

import re
from collections.abc import Mapping

from sc_widgets.core.characters import Skill
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.schema import Json, require_unique
from sc_widgets.core.skills import canonical

MAX_LENGTH = 20_000
_ENTRY = re.compile(r"(.*?[^\s:=])[\s:=]*?([+\-\u2010-\u2015\u2212]?\s?\d{1,4})\s*(?:\((.*)\))?")
_TRAINING = re.compile(r"(?:(\d{1,3}) ranks?)?[\s,]*(not )?(class(?: skill)?)?", re.IGNORECASE)


def read_list(text: str) -> list[str]:
    """The items of a list, which may have commas of their own within brackets."""
    if len(text) > MAX_LENGTH:
        raise SkillChallengeError(f"That list is over {MAX_LENGTH:,} characters long.")
    items = re.findall(r"(?:[^,;|\n(]|\([^()]*\)|\()+", text)
    return [item for item in map(str.strip, items) if item]


def read_skills(text: str) -> Json:
    skills = []
    for entry in read_list(text):
        match = _ENTRY.fullmatch(entry[:200])
        training = match and _TRAINING.fullmatch((match[3] or "").strip())
        if not match or not training:
            raise SkillChallengeError(
                f"'{entry[:60]}' is not a skill with its bonus. Write it like 'Climb +9' or "
                "'Climb +9 (5 ranks, class)', with commas between skills."
            )
        class_skill = not training[2] if training[3] else None
        skill = {
            "bonus": match[2].replace(" ", ""),
            "ranks": training[1],
            "class_skill": class_skill,
        }
        skills.append((canonical(match[1]), skill))
    require_unique("skills", [name for name, _ in skills])
    return dict(skills)


def write_skills(skills: Mapping[str, Skill]) -> str:
    entries = []
    for name, skill in skills.items():
        training = [] if skill.ranks is None else [f"{skill.ranks} ranks"]
        if skill.class_skill is not None:
            training.append("class" if skill.class_skill else "not class")
        entries.append(
            f"{name} {skill.bonus:+}" + (f" ({', '.join(training)})" if training else "")
        )
    return ", ".join(entries)
