"""A challenge from its printed stat block, whichever kind that is."""

from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.rules import Challenge
from sc_widgets.files.pasted import general, hit_points, social
from sc_widgets.files.pasted.paste import Paste
from sc_widgets.files.reading import Reading
from sc_widgets.rules import parse_challenge

_MOST_NOTES = 10_000


def read_block(text: str, source: str) -> Reading[Challenge]:
    paste = Paste(text, source)
    whole = paste.whole
    if whole.find(hit_points.HEADING):
        data = hit_points.read(whole)
    elif whole.find(r"\(verbal duel\)|\bType:? verbal duel|\bAudience Bias\b"):
        data = social.read_duel(whole)
    elif whole.find(r"\bContest \(|\bScoring (Skills|Period)\b"):
        raise SkillChallengeError(
            f"{source} is a contest, whose own rules cannot be read from prose. Start from the "
            "library's nearest game, or write it as YAML."
        )
    elif social.is_influence(whole):
        data = social.read_influence(whole)
    elif whole.find(r"\bPrimary (Opposed )?Skills?\b"):
        data = general.read(whole)
    else:
        raise SkillChallengeError(
            f"{source} is not a challenge that can be read. Give YAML with a 'rules:' line, a "
            "Handbook stat block with its 'Primary Skills', or a hit-points block that starts "
            "like 'Level 4 Physical Montage'."
        )
    notes = "\n".join(paste.kept)
    if len(notes) > _MOST_NOTES:
        raise SkillChallengeError(
            f"{source} has much that is no stat block. Paste the block alone."
        )
    return Reading(parse_challenge({**data, "notes": notes or None}, source), paste.notes)
