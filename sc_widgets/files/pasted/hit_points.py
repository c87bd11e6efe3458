"""A hit-points challenge from its printed block."""

from sc_widgets.core.schema import Json
from sc_widgets.files.pasted.paste import Fields, Piece, label, shortened
from sc_widgets.files.pasted.prose import DICE, duration
from sc_widgets.rules.hit_points.schema import Figures, HitPointsChallenge

_TYPE, _COMPLEXITY = "Mental|Social|Physical", "Action|Drama|Montage"
HEADING = rf"\bLevel (\d{{1,2}}) ({_TYPE}) ({_COMPLEXITY})(?: Challenge)?\b"
_FIGURE = r"\d"
_LABELS = {
    "Objective": label("Objective") + rf"|\b(?:{_TYPE}) (?:{_COMPLEXITY}):",
    "Period": label("Period", then=_FIGURE),
    "Limit": label("Limit", "Time Limit", then=_FIGURE),
    "Hit points": label("Hit Points", "HP", then=_FIGURE),
    "DC": label("DC", then=_FIGURE),
    "Check failed": label("Check Failed", then=_FIGURE),
    "Challenge lost": label("Challenge Lost", then=_FIGURE),
    "Primary": r"\b(?:Skills:? )?Primary:?\s?(?=\()",
    "Matching": label(*_TYPE.split("|"), then=r"\d+d"),
    "Other": label("Other", then=_FIGURE),
    "Reward": label("Reward", "XP Reward", then=r"\w"),
}


def _figure(piece: Piece, pattern: str) -> str | None:
    """A number or dice, unless it breaks off, as `2d6 +` does."""
    match = piece.take(rf"^[ \0]*({pattern})(?! ?[+-]|\w)")
    if piece and not match:
        piece.note(
            f"{piece.label}: '{shortened(piece.take_text())}' is garbled, so the usual is used."
        )
    return match[1].replace(" ", "") if match else None


def read(block: Piece) -> Json:
    with Fields(block, _LABELS) as fields:
        top = fields[""]
        heading = top.take(HEADING)
        if heading is None:
            raise block.fault("Start with the block's heading, such as 'Level 4 Physical Montage'.")
        goal = fields["Objective"].take_text()
        skills = fields["Primary"].take(r"\(([^()]*)\)")
        xp = fields["Reward"].take(r"^ ?(\d[\d,]{0,8}) ?xp\b[,.]?(?: and\b)?")
        reward = fields["Reward"].take_text()
        data: Json = {
            "name": shortened(top.take_text() or goal.rstrip(".") or heading[0]),
            "rules": "hit-points",
            "level": heading[1],
            "type": heading[2],
            "complexity": heading[3],
            "goal": goal,
            "period": duration(fields["Period"]),
            "limit": duration(fields["Limit"]),
            "primary_skills": [s for s in skills[1].split(",") if s.strip()] if skills else None,
            "benefit": reward[:1].upper() + reward[1:],
        }
        numbers = [_figure(fields[key], r"\d{1,6}") for key in ("Hit points", "DC")]
        dice = ("Check failed", "Challenge lost", "Primary", "Matching", "Other")
        printed = [
            *numbers,
            xp and xp[1].replace(",", ""),
            *(_figure(fields[k], DICE) for k in dice),
        ]
    # What the level gives anyway is left out, so that it follows a change of level.
    usual = HitPointsChallenge.parse(data, block.paste.source).by_the_book()
    figures = zip(Figures._fields, printed, usual, strict=True)
    own = {key: said for key, said, book in figures if said != str(book).replace(" ", "")}
    damage = {key: own.pop(key, None) for key in ("primary", "matching", "other")}
    return data | own | {"damage": damage}
