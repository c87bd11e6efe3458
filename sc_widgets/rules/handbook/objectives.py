"""An influence scene's objectives: whose they are, and whether they are met."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

from sc_widgets.core.actions import Action, Offer, pick
from sc_widgets.core.characters import SWAY_LEVELS
from sc_widgets.core.duration import counted
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import GM_ONLY, Lens
from sc_widgets.core.play import Play, recalled
from sc_widgets.core.schema import Count, Name
from sc_widgets.core.view import Board
from sc_widgets.rules.handbook import slots
from sc_widgets.rules.handbook.base import PARTY
from sc_widgets.rules.handbook.schema.influence import Objective

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.influence import Influence

    Scene = Play[Influence]


#: The fact that covers whose sway each objective needs, and how much.
TAKES = "objectives"
_STANDS = "That stands"


def of_party(s: "Scene") -> list[int]:
    return [n for n, objective in enumerate(s.rules.objectives) if objective.side == "party"]


def owner(s: "Scene", number: int) -> str:
    """Whose objective it is: a character or a group. Open ones go round those present."""
    rules, objective = s.rules, s.rules.objectives[number]
    if who := s[slots.OWNER, number] or objective.who:
        return who
    pools = rules.pools(objective.side)
    pools = [pool for pool in pools if rules.members(s, pool)] or pools or [PARTY]
    earlier = rules.objectives[:number]
    place = sum(each.side == objective.side and not each.who for each in earlier)
    return pools[place % len(pools)]


def deal(s: "Scene") -> None:
    """Fix each owner, so that nobody's work passes to another when people come and go."""
    for number in range(len(s.rules.objectives)):
        s[slots.OWNER, number] = owner(s, number)


@recalled
def met(s: "Scene", number: int) -> bool:
    rules, objective = s.rules, s.rules.objectives[number]
    if ruled := s[slots.OBJECTIVE, number]:
        return ruled == "met"
    whose = owner(s, number)
    if objective.npc is None or rules.side_of(whose) != objective.side:
        return False
    names = (who for who in rules.cast if whose in (who, rules.groups[who]))
    least = SWAY_LEVELS.index(objective.sway)
    return any(rules.sway(s, who, objective.npc) >= least for who in names)


@recalled
def npcs_wanted(s: "Scene", who: str) -> tuple[str, ...]:
    """The NPCs whom `who` must still sway, for their own objectives or their group's."""
    owners = (who, s.rules.groups[who])
    return tuple(
        objective.npc
        for number, objective in enumerate(s.rules.objectives)
        if objective.npc and owner(s, number) in owners and not met(s, number)
    )


def cleared(s: "Scene") -> bool:
    """Whether the party has met enough of its objectives to win."""
    challenge, numbers = s.rules.challenge, of_party(s)
    if challenge.objectives_needed:
        return sum(met(s, number) for number in numbers) >= challenge.objectives_needed
    owners = {owner(s, number) for number in numbers}
    unfinished = {owner(s, number) for number in numbers if not met(s, number)}
    finishers = challenge.qualities.individual_completion
    if not finishers or finishers == "all":
        return not unfinished
    return len(owners - unfinished) >= min(int(finishers), len(owners))


def confirm(s: "Scene") -> None:
    """Let the GM accept the count, or rule on each objective."""
    numbers = of_party(s)
    total = sum(met(s, number) for number in numbers)
    question = f"By sway, the party has met {total} of {counted(len(numbers), 'objective')}."
    if s.dice.ruling("INF-11", question, (_STANDS, "Go through them"), _STANDS) == _STANDS:
        return
    for number in numbers:
        question = f"{owner(s, number)}: {s.rules.objectives[number].text} Is it met?"
        agreed = s.dice.confirm("INF-11", question, met(s, number))
        s[slots.OBJECTIVE, number] = "met" if agreed else "unmet"


def _takes(objective: Objective) -> str:
    return f"{objective.sway} sway with {objective.npc}" if objective.npc else "the GM's word"


def board(s: "Scene", lens: Lens) -> Board:
    rows = tuple(
        (
            owner(s, number),
            objective.text,
            _takes(objective) if lens.sees(TAKES) else "?",
            "met" if met(s, number) else "not yet",
        )
        for number, objective in enumerate(s.rules.objectives)
        if objective.side == "party" or lens.gm
    )
    return Board("Objectives", ("Who", "Objective", "Takes", "Status"), rows)


class SetObjective(Action):
    """Give an objective to a character, or call it met or unmet whatever the sway."""

    kind = "objective"
    rule = "INF-11"
    before_start = True

    number: Count = 0
    who: Name | None = None
    status: Literal["", "met", "unmet"] = ""

    @classmethod
    def offers(cls, s: "Scene") -> Iterable[Offer]:
        texts = [(str(n), objective.text) for n, objective in enumerate(s.rules.objectives)]
        blanks = (
            pick("number", "Objective", texts),
            pick("who", "Whose it is", [("", "No change"), *s.rules.cast]),
            pick(
                "status", "It is", [("", "Decided by sway"), ("met", "Met"), ("unmet", "Not met")]
            ),
        )
        yield Offer(cls(), "Rule on an objective", "gm", blanks=blanks)

    def perform(self, s: Play[Any]) -> None:
        objectives = s.rules.objectives
        if self.number >= len(objectives):
            raise SkillChallengeError(f"There are only {len(objectives)} objectives.")
        if self.who:
            s[slots.OWNER, self.number] = s.rules.character(self.who).name
        s[slots.OBJECTIVE, self.number] = self.status
        status = self.status or "decided by sway"
        text = f"{owner(s, self.number)}, {objectives[self.number].text} ({status})"
        s.say("INF-11", text, kind="gm", fact=GM_ONLY)
