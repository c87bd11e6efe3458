"""Which keys a form shows first, and what it calls them. Every other key is one tap further."""

from sc_widgets.core.schema import Model, plain
from sc_widgets.design.editing.shapes import keys_of
from sc_widgets.rules.handbook.schema.effects import VERBS, Effect

#: By the name of a schema or of one that it extends. A dot reaches into a nested record.
FIRST = {
    "GeneralChallenge": "name cr goal primary_skills completion time_pressure failures_allowed "
    "frequency obstacles thresholds benefit penalty",
    "ChaseChallenge": "name cr goal type frequency primary_skills completion obstacles opposition "
    "benefit penalty",
    "InfluenceChallenge": "name cr goal targets phases objectives events opposition",
    "DuelChallenge": "name cr goal opposition audience time_pressure qualities benefit penalty",
    "ContestChallenge": "name cr goal game type scoring_skills points cycles team_size opposition "
    "benefit penalty",
    "CookingChallenge": "name cr goal game phases team_size opposition benefit penalty",
    "PokerChallenge": "name cr goal game buy_in ante hands teams opposition benefit penalty",
    "SkipRopeChallenge": "name cr goal game scoring_skills events opposition benefit penalty",
    "HitPointsChallenge": "name level goal complexity type primary_skills hit_points dc periods "
    "benefit penalty",
    "TallyChallenge": "name level goal difficulty successes failures dc skills benefit penalty",
    "BreakthroughsChallenge": "name level goal breakthroughs setbacks skills targets benefit "
    "penalty",
    "CompositeChallenge": "name level goal rounds dc skills results",
    "Obstacle": "name squares type text bypass_skills notice effect.text effect.effects",
    "Threshold": "at cycle text effects",
    "Target": "name manner primary_skills completion strengths weaknesses biases",
    "Objective": "text npc sway side",
    "Event": "name phase after text effects",
    "Character": "name level skills speed",
    "Duelist": "name level successes skills tactics",
    "Audience": "size biases description",
    "Qualities": "specific_skills critical_fumble individual_completion limited_completion "
    "surprise_start",
}
#: The keys of a record that are shown on its own line of a list.
INLINE = {
    "Dc": "difficulty dc",
    "Terms": "dc",
    "Skill": "bonus",
    "SkillBonus": "bonus",
    "Tier": "text",
    "Phase": "name cycles",
    "Bias": "text modifier",
    "Consequence": "text",
}
#: Of a record with no more keys than this, all come first.
_FEW = 7
_LABELS = {
    "cr": "CR",
    "cr_shift": "CR shift for XP",
    "if": "Only if",
    "at": "At",
    "pass": "On a pass",
    "fail": "On a failure",
    "else": "Otherwise",
    "targets": "Targets",
    "text": "Description",
    "time_pressure": "Time limit",
    "periods": "Time limit (periods)",
}
_CAPITALS = {"dc", "cr", "xp", "npc", "gm", "ac", "cmd", "cmb"}


def label(key: str) -> str:
    words = " ".join(w.upper() if w in _CAPITALS else w for w in plain(key).split())
    return _LABELS.get(key) or words[:1].upper() + words[1:]


def singular(words: str) -> str:
    """What one item of a list is called."""
    odd = {"Opposition": "Rival", "Biases": "Bias", "One of": "Outcome", "Special": "Quality"}
    return odd.get(words) or words.removesuffix("s")


def verb_key(model: type[Model]) -> str:
    """The key that names an effect, or nothing for any other record."""
    return next((verb.replace(" ", "_") for verb, each in VERBS.items() if each is model), "")


def _listed(table: dict[str, str], model: type[Model]) -> list[str]:
    keys = keys_of(model)
    names = next((table[each.__name__] for each in model.__mro__ if each.__name__ in table), "")
    return [name for name in names.split() if name.partition(".")[0] in keys]


def first_keys(model: type[Model]) -> list[str]:
    keys = keys_of(model)
    if issubclass(model, Effect):
        return list(dict.fromkeys([verb_key(model), *keys]))
    listed = _listed(FIRST, model) or list(keys)[:_FEW]
    return list(dict.fromkeys([*listed, *(k for k in keys if keys[k].required and k != "rules")]))


def inline_keys(model: type[Model]) -> list[str]:
    verb = verb_key(model)
    if verb:
        return [verb] if keys_of(model)[verb].shape.kind not in ("flag", "list", "map") else []
    return [key for key in _listed(INLINE, model) if keys_of(model)[key].shape.is_scalar]


def fits_a_line(model: type[Model]) -> bool:
    """Whether a new one can be filled in without opening it."""
    verb = verb_key(model)
    return keys_of(model)[verb].shape.is_scalar if verb else bool(inline_keys(model))
