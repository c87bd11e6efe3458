"""What one player may choose from, and what the GM's offers make of their choice.

The choices depend only on what the party knows. Whether one is legal may turn on a secret, so a
choice that the rules refuse is not greyed out: it goes to the GM.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from sc_widgets.core.actions import Action, Blank, Offer, pick
from sc_widgets.core.checks import Check
from sc_widgets.core.dice import Ask
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import Lens
from sc_widgets.core.gm import SomethingElse, skill_choices
from sc_widgets.core.play import Play
from sc_widgets.core.rules import Rules
from sc_widgets.core.state import State
from sc_widgets.core.turns import Move


class Option(NamedTuple):
    """An offer as its player sees it."""

    label: str
    main: bool
    detail: str
    blanks: tuple[Blank, ...]
    refusal: str


class Wish(NamedTuple):
    """What a player asks for: an option by its `label`, a `skill` to try, or just what they say."""

    label: str = ""
    skill: str = ""
    npc: str = ""
    fields: Mapping[str, str] = {}
    said: str = ""


def sum_of(check: Check, lens: Lens) -> str:
    """`+12, +2 aid, DC 20`, with only the parts that are known."""
    known = (m for m in check.modifiers if m.value and lens.sees(m.fact))
    parts = [f"{check.bonus:+}", *(f"{m.value:+} {m.label}".rstrip() for m in known)]
    if check.dc is not None and not check.opposed and lens.sees(check.dc_fact):
        parts.append(f"DC {check.dc}")
    return ", ".join(parts)


def _own(s: Play[Any], offers: Iterable[Offer], who: str, npc: str) -> list[Offer]:
    here = (offer for offer in offers if offer.group != "gm" and offer.npc in ("", npc))
    return [offer for offer in here if offer.action.player(s) == who]


def _label(offer: Offer) -> str:
    """Players have no button for the GM's pick of skill, so to them this is no other one."""
    return offer.label.removesuffix(" with another skill")


def _option(s: Play[Any], offer: Offer, who: str, lens: Lens, main: bool) -> Option:
    action = offer.action
    # The GM's lists of skills may hold only those that work.
    blanks = tuple(
        pick(
            blank.name, "Second skill" if "second" in blank.name else "Skill", skill_choices(s, who)
        )
        if blank.name.endswith("skill")
        else blank
        for blank in offer.blanks
        if blank.name in action.own_blanks
    )
    if not offer.blanks:
        refusal = action.plain_refusal(s)
    else:
        refusal = action.turn_refusal(s) if isinstance(action, Move) else ""
    check = offer.check
    figures = sum_of(check, lens) if check and check.who == who and lens.sees(check.fact) else ""
    told = offer.detail if offer.told is None else offer.told
    detail = " · ".join(filter(None, (figures, "" if told in figures else told)))
    return Option(_label(offer), main, detail, blanks, refusal)


def options(rules: Rules[Any], state: State, who: str, npc: str = "") -> list[Option]:
    """What `who` can ask for by name, while speaking to `npc` if the scene has any."""
    s, lens = Play(rules, state), rules.lens(state, "players")
    own = _own(s, rules.offers(state), who, npc)
    form = _skill_form(own)
    # The player's list of skills stands in for the form that only asks for one.
    spare = form if form and _blanks(form) & {*form.action.own_blanks} == {"skill"} else None
    known = [offer for offer in own if lens.sees(offer.fact) and offer is not spare]
    # The GM's lists put the best first and up front, which would tell which that is.
    known.sort(key=lambda o: (rules.actions.index(type(o.action)), not o.fact, o.fact and o.label))
    leading = {type(offer.action) for offer in own if offer.group == "main" and offer.fact}
    return [_option(s, o, who, lens, o.group == "main" or type(o.action) in leading) for o in known]


def grant(s: Play[Any], offers: Iterable[Offer], who: str, wish: Wish) -> Offer | None:
    """The offer that answers `wish`, filled in, or None if `who` has no such thing to do now."""
    own = _own(s, offers, who, wish.npc)
    fields = dict(wish.fields)
    if wish.label:
        offer = next((offer for offer in own if _label(offer) == wish.label), None)
    elif wish.skill:
        offer, fields = _for_skill(own, wish.skill), {"skill": wish.skill}
    else:
        offer = next((offer for offer in own if isinstance(offer.action, SomethingElse)), None)
    if offer is None:
        return None
    return offer._replace(action=offer.action.revised(**fields, said=wish.said))


def _blanks(offer: Offer) -> set[str]:
    return {blank.name for blank in offer.blanks}


def _skill_form(offers: list[Offer]) -> Offer | None:
    """The rule set's own check comes first among its forms, ahead of aid and the like."""
    return next((offer for offer in offers if "skill" in _blanks(offer)), None)


def _for_skill(offers: list[Offer], skill: str) -> Offer | None:
    form = _skill_form(offers)
    kind = type(form.action) if form else Action
    same = [o for o in offers if type(o.action) is kind and getattr(o.action, "skill", "") == skill]
    ready = [offer for offer in same if not offer.blanks]
    return ready[0] if len(ready) == 1 else form


def open_blanks(offer: Offer, wish: Wish) -> set[str]:
    """What the player has left for the GM to fill in."""
    return _blanks(offer) - {*wish.fields, "skill" if wish.skill else ""}


def needs_gm(s: Play[Any], offer: Offer, wish: Wish) -> bool:
    """Whether a granted wish must wait for the GM to fill something in, judge it or allow it."""
    if offer.action.judged or open_blanks(offer, wish):
        return True
    try:
        return bool(s.rules.refusal(s, offer.action))
    except SkillChallengeError:
        return True


def own_roll(rules: Rules[Any], state: State, who: str, ask: Ask) -> bool:
    """Whether `ask` is for dice that this character's player knows that they are rolling."""
    hidden = ask.check and not rules.lens(state, "players").sees(ask.check.fact)
    return bool(who and ask.who == who and ask.pool and not hidden)
