"""What one player may choose from, and what the GM's offers make of their choice.

The choices depend only on what the party knows. Whether one is legal may turn on a secret, so a
choice that the rules refuse is not greyed out: it goes to the GM.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from sc_widgets.core.actions import Action, Blank, Offer, pick
from sc_widgets.core.checks import Check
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
    npc: str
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


def _own(s: Play[Any], offers: Iterable[Offer], who: str) -> list[Offer]:
    return [offer for offer in offers if offer.group != "gm" and offer.action.player(s) == who]


def _option(s: Play[Any], offer: Offer, who: str, lens: Lens) -> Option:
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
    figures = check and check.who == who and lens.sees(check.fact) and sum_of(check, lens)
    detail = " · ".join(filter(None, (figures, offer.detail if offer.told is None else offer.told)))
    main = offer.group == "main" or bool(offer.fact and not offer.blanks and check)
    return Option(offer.label, main, detail, blanks, offer.npc, refusal)


def options(rules: Rules[Any], state: State, who: str) -> list[Option]:
    s, lens = Play(rules, state), rules.lens(state, "players")
    known = [offer for offer in _own(s, rules.offers(state), who) if lens.sees(offer.fact)]
    # The GM's lists put the best first, which would tell which that is.
    known.sort(key=lambda o: (rules.actions.index(type(o.action)), not o.fact, o.fact and o.label))
    return [_option(s, offer, who, lens) for offer in known]


def grant(s: Play[Any], offers: Iterable[Offer], who: str, wish: Wish) -> Offer | None:
    """The offer that answers `wish`, filled in, or None if `who` has no such thing to do now."""
    own = [offer for offer in _own(s, offers, who) if offer.npc in ("", wish.npc)]
    fields = dict(wish.fields)
    if wish.label:
        offer = next((offer for offer in own if offer.label == wish.label), None)
    elif wish.skill:
        offer, fields = _for_skill(own, wish.skill), {"skill": wish.skill}
    else:
        offer = next((offer for offer in own if isinstance(offer.action, SomethingElse)), None)
    if offer is None:
        return None
    return offer._replace(action=offer.action.revised(**fields, said=wish.said))


def _blanks(offer: Offer) -> set[str]:
    return {blank.name for blank in offer.blanks}


def _for_skill(offers: list[Offer], skill: str) -> Offer | None:
    """The rule set's own check comes first among its forms, ahead of aid and the like."""
    form = next((offer for offer in offers if "skill" in _blanks(offer)), None)
    kind = type(form.action) if form else Action
    same = [o for o in offers if type(o.action) is kind and getattr(o.action, "skill", "") == skill]
    ready = [offer for offer in same if not offer.blanks]
    return ready[0] if len(ready) == 1 else form


def needs_gm(s: Play[Any], offer: Offer, wish: Wish) -> bool:
    """Whether a granted wish must wait for the GM to fill something in, judge it or allow it."""
    given = {*wish.fields, "skill" if wish.skill else ""}
    if offer.action.judged or _blanks(offer) - given:
        return True
    try:
        return bool(s.rules.refusal(s, offer.action))
    except SkillChallengeError:
        return True
