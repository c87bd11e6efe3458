"""Effects as a stat block tells them: in full for the GM, and in outline for players."""

from collections.abc import Sequence

from sc_widgets.core.schema import Json
from sc_widgets.rules.handbook.schema.effects import VERBS, Effect, Test, parts

_VERB_OF: dict[type, str] = {model: verb for verb, model in VERBS.items()}
#: Each verb's words, and then those of each option that is given.
_PHRASES = {
    "say": '"{}"',
    "note": "GM: {}",
    "ask": "ask the GM, {}",
    "chance": "{}% chance",
    "one of": "at random, one of {}",
    "damage": "{} damage",
    "save": "{} save",
    "check": "check with {}",
    "attack": "{} attacks",
    "move": "move {} squares",
    "move to": "move to square {}",
    "halt": "no more squares this cycle",
    "slow": "difficult terrain",
    "spoil": "the attempt is lost",
    "condition": "{}",
    "clear": "no longer {}",
    "clock": "the deadline moves by {}",
    "frequency": "cycles become {}",
    "raise dc": "DCs change by {}",
    "bonus": "a modifier of {}",
    "unlock": "may use {}",
    "count": "count {}",
    "demerits": "demerits change by {}",
    "earn": "completion changes by {}",
    "sway": "sway changes by {}",
    "separate": "{} must be found again",
    "advantage": "the advantage cap changes by {}",
    "remove": "{} is gone",
    "reveal": "one of the {} becomes known",
    "end": "the challenge is {}",
    "then": "{}",
}
_OPTIONS = {
    "dc": "DC {}",
    "to_hit": "at +{}",
    "type": "({})",
    "save": "with a {} save",
    "on_save": "to avoid it",
    "half": "(halved)",
    "cycles": "for {} cycle(s)",
    "floor": "to no less than square {}",
    "skill": "with {}",
    "npc": "with {}",
    **dict.fromkeys(("default", "label"), ""),
}
_HARMS = ("attack", "save", "damage", "condition", "move", "move to", "halt", "slow")
_WHO = {"square": "all on the square", "random": "one at random", "ally": "the ally"}
_BRANCHES = {"pass": "passed", "fail": "failed", "else": "otherwise", "then": "if so"}


def _value(value: object) -> str:
    if isinstance(value, dict):
        shown = (f"{key} {_value(item)}" for key, item in value.items())
        return " or ".join(shown).replace("difficulty ", "").replace("dc ", "DC ")
    return ", ".join(map(_value, value)) if isinstance(value, list) else str(value)


def requirement(test: Test) -> str:
    clauses = []
    for key, value in test.to_data().items():
        inner = getattr(test, key)
        if isinstance(inner, Test):
            clauses.append(f"{'not' if key == 'unless' else key} {requirement(inner)}")
        elif key == "counters":
            clauses += [f"{name} is {span}" for name, span in value.items()]
        elif key in ("condition", "feature"):
            clauses.append(_value(value).replace(", ", " or "))
        else:
            clauses.append(key if value is True else f"{key} {_value(value)}")
    return " and ".join(clauses)


def _one(effect: Effect) -> str:
    verb = _VERB_OF[type(effect)]
    data: Json = effect.to_data()
    own = {f.alias or name: getattr(effect, name) for name, f in type(effect).model_fields.items()}
    if "save" in data:
        data["save"] = data["save"].capitalize()
    value = data.pop(key := verb.replace(" ", "_"))
    if verb == "one of":
        value = " or ".join(f"({in_full(each)})" for each in own[key])
    words = _PHRASES[verb].format(in_full(own[key]) if verb == "then" else _value(value))
    branches = []
    for option in sorted(data.keys() - {"who", "if"}, key=lambda k: (k != "type", k != "save", k)):
        if isinstance(own[option], tuple):
            branches.append(f"{_BRANCHES.get(option, option)}: {in_full(own[option])}")
        else:
            usual = option.replace("_", " ") + ("" if data[option] is True else " {}")
            words = f"{words} {_OPTIONS.get(option, usual).format(data[option])}".rstrip()
    who = f"{_WHO.get(effect.who, effect.who)}: " if effect.who != "them" else ""
    when = f"if {requirement(effect.when)}, " if effect.when else ""
    return who + when + words + "".join(f" [{branch}]" for branch in branches)


def in_full(effects: Sequence[Effect]) -> str:
    return "; ".join(map(_one, effects))


def in_outline(effects: Sequence[Effect]) -> str:
    """What can befall a character, with no DC and nothing that is written for the GM."""
    found = []
    for part, _ in parts(tuple(effects)):
        verb = _VERB_OF.get(type(part), "")
        if verb in _HARMS:
            found.append(_PHRASES[verb].format(getattr(part, verb.replace(" ", "_"))))
    return ", ".join(dict.fromkeys(found)) or ("the GM will say" if effects else "")
