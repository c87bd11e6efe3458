"""Effects from the sentences that describe them. Only plain, unconditional wordings are trusted."""

import re

from sc_widgets.core.duration import counted
from sc_widgets.core.schema import Json
from sc_widgets.files.pasted.paste import Piece

DICE = r"\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?"
_AMOUNT = rf"(?:{DICE}|\d{{1,3}})"
_SAVE = "(Fortitude|Reflex|Will)"
_DAMAGE = rf"({_AMOUNT})(?: points? of)?(?: (\w+))? damage"
#: A sentence with one of these holds only at times, which is for the GM to judge.
_CONDITIONAL = r"\b(if|unless|chance|when|whenever|while|once|until|instead|each (round|cycle))\b"
#: How a block says that an effect follows a failed check, which goes without saying here.
_OCCASION = (
    r"\b(?:If (?:a|the) (?:PC|character)s? fails? (?:an?|the|their) [a-z ]{0,24}checks?"
    r"(?: by \d+ or more)?,|On a failed bypass check,|Failure (?:indicates that|caus\w+))"
)
_NO_SQUARES = r"(?:does not earn any|unable to earn|cannot earn|earns? no) squares[^.;]{0,60}cycle"
_EVERYONE = r"\b(?:all|each|every) (?:participant|PC|character)s?\b"


def duration(piece: Piece) -> str | None:
    match = piece.take(r"^ ?(\d{1,5}) (?:combat )?((?:round|minute|hour|day|week|cycle)s?)\b")
    return f"{match[1]} {match[2].lower()}" if match else None


def is_mechanical(text: str) -> bool:
    """Whether text gives figures that players should not hear."""
    return bool(re.search(r"\bDC \d|\dd\d", text))


def _saving_throw(piece: Piece) -> Json | None:
    """`DC 20 Reflex avoids`, for the effect that the same entry has just named."""
    if match := piece.take(
        rf"DC (\d+) {_SAVE}(?: save)?(?: for)? (avoids|negates|halves|half)\b(?! the)"
    ):
        spared = "half" if match[3].startswith("hal") else "none"
        return {"save": match[2], "dc": match[1], "on_save": spared}
    return None


def _printed_forms(piece: Piece) -> list[Json]:
    """The set forms of an obstacle's Effect entry."""
    effects: list[Json] = []
    level = piece.take(r"multiple targets \(all \w+ with a square count of \d+\)")
    who = {"who": "square"} if level else {}
    if piece.take(r"^ ?difficult terrain\b"):
        effects.append({"slow": True})
    elif pit := piece.take(rf"^ ?(\d+)[- ]f\w*t\.?[- ]deep pit \(({DICE})(?: falling)? damage\)"):
        fall = [{"damage": pit[2], "type": "falling"}, {"note": f"falls {pit[1]} feet."}]
        save = _saving_throw(piece)
        effects += [{"save": save["save"], "dc": save["dc"], "fail": fall} | who] if save else fall
    elif hit := piece.take(
        rf"^ ?(?:Melee |Ranged )?Atk ([^+()]{{1,40}}) \+(\d+) \(({DICE})([^()]*)\)"
    ):
        riders = [{"note": f"is hit, {hit[4].strip()}."}] if hit[4].strip() else []
        effects.append(
            {"attack": hit[1], "to_hit": hit[2], "hit": [{"damage": hit[3]}, *riders]} | who
        )
    elif spell := piece.take(rf"^ ?Spell \(([^();,]{{1,60}})([^()]*?)(?:, {_SAVE} DC (\d+))?\)"):
        struck: list[Json] = [{"note": f"is affected by {spell[1]}{spell[2]}."}]
        if reset := piece.take(r"characters that fail [^.;]{0,30} square count reduced to (\d+)"):
            struck.append({"move_to": reset[1]})
        save = {"save": spell[3], "dc": spell[4]} if spell[3] else _saving_throw(piece)
        effects += (
            [{"save": save["save"], "dc": save["dc"], "fail": struck} | who] if save else struck
        )
    return effects


def _sentence(sentence: Piece, entry: Piece) -> list[Json]:
    effects: list[Json] = []
    who = {"who": "allies"} if sentence.find(_EVERYONE) and entry.label == "Backlash" else {}
    if match := sentence.find(rf"DC (\d+) {_SAVE} save or take {_DAMAGE}"):
        save = {"save": match[2], "dc": match[1], "on_save": "none"}
        effects.append({"damage": match[3], "type": match[4]} | save | who)
    elif match := sentence.find(
        rf"(?:^ ?|dealing |(?:PC|character|target|they)s? takes? ){_DAMAGE}"
    ):
        # Damage that some unread saving throw may lessen is not dealt unasked.
        save = _saving_throw(entry) or {}
        if not entry.find(r"\bDC \d") or entry.find("but not the damage"):
            effects.append({"damage": match[1], "type": match[2]} | save | who)
    if match := sentence.find(rf"become (\w+) for ({_AMOUNT}) (?:round|cycle)s?"):
        condition = {"condition": match[1], "cycles": match[2]}
        if negated := entry.find(rf"DC (\d+) {_SAVE} save negates the {re.escape(match[1])}"):
            effects.append({"save": negated[2], "dc": negated[1], "fail": [condition]} | who)
    if match := sentence.find(
        rf"\bloses? ({_AMOUNT}) squares?(?:[^.;]*minimum square count of (\d+))?"
    ):
        effects.append({"move": f"-{match[1]}", "floor": match[2]})
    if match := sentence.find(r"reduces? the [^.;]{0,24}time pressure by (\d+)"):
        effects.append({"clock": f"-{match[1]}"})
    if sentence.find(r"(?:earns?|gains?) an additional demerit"):
        effects.append({"demerits": 1})
    if sentence.find(_NO_SQUARES):
        effects.append({"halt": True})
    return effects


def read_effects(entry: Piece) -> list[Json]:
    """What the app can carry out, and then the entry's own words as a prompt for the GM."""
    words = entry.text
    effects = _printed_forms(entry)
    for match in re.finditer(r"\S.*?(?:\.(?= ?[A-Z])|$)", entry.remainder):
        sentence = entry.copy(*match.span())
        sentence.take(_OCCASION)
        if not sentence.find(_CONDITIONAL):
            effects += _sentence(sentence, entry)
    if not entry:
        return effects
    done = ", ".join(dict.fromkeys(next(iter(effect)).replace("_", " ") for effect in effects))
    if done:
        entry.note(f"{entry.label}: the app applies its {done}. The GM is prompted with the rest.")
    else:
        entry.note(f"{entry.label} is a prompt for the GM, who must apply it.")
    entry.take_text()
    return [*effects, {"note": f"{words} (Already applied: {done}.)" if done else words}]


def read_backlash(entry: Piece) -> Json | None:
    margin = entry.find(r"\bby (\d+) or more")
    return {"margin": margin and margin[1], "effects": read_effects(entry)} if entry else None


def read_tiers(entry: Piece) -> list[str]:
    """A benefit or penalty, in one tier for each count of demerits if it gives them all."""
    # The rules already make a win with the most demerits a loss.
    entry.take(r"If the PCs gain \d+ demerits but would otherwise succeed,[^.]*\.")
    heads = list(re.finditer(r"If the PCs [^.,]{0,80}?\b(no|\d) demerits?, ", entry.remainder))
    counts = [0 if head[1] == "no" else int(head[1]) for head in heads]
    if heads and counts == list(range(len(heads))) and not entry.copy(end=heads[0].start()):
        ends = [*(head.start() for head in heads[1:]), None]
        texts = [
            entry.copy(start=head.end(), end=end).text
            for head, end in zip(heads, ends, strict=True)
        ]
        rolled = (re.sub(rf"\b{DICE}(?: x \d{{1,4}})?", r"[[\g<0>]]", text) for text in texts)
        if len(heads) > 1:
            entry.take_text()
            return [text[:1].upper() + text[1:] for text in rolled]
    if heads:
        missing = next(number for number in range(len(counts) + 1) if number not in counts)
        entry.note(
            f"{entry.label} gives none for {counted(missing, 'demerit')}, so it is shown whole."
        )
    elif is_mechanical(entry.text):
        entry.note(f"{entry.label} is shown at the ending, for the GM to apply.")
    return [text] if (text := entry.take_text()) else []
