"""The questions that every rule set answers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from sc_widgets.core import turns
from sc_widgets.core.actions import Action, Group, Offer
from sc_widgets.core.characters import Character, Party
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.dice import Dice
from sc_widgets.core.errors import RefusedError, SkillChallengeError, unknown
from sc_widgets.core.events import GM, GM_ONLY, PROGRESS, RIVALS, Event, Lens
from sc_widgets.core.exact import branches
from sc_widgets.core.play import AGENDA, OUTCOME, Play
from sc_widgets.core.schema import Json, Model, Name, Text, require_unique
from sc_widgets.core.skills import PATHFINDER, SkillList
from sc_widgets.core.state import Key, Slot, State
from sc_widgets.core.turns import ACTOR, AWAY, BEGUN, CYCLE, Begin, EndCycle
from sc_widgets.core.veil import veiled
from sc_widgets.core.view import Ending, Seat, Section, Side, View

Viewer = Literal["gm", "players"]
Policy = Literal["simple", "teamwork"]

#: Whether a side knows a fact: `KNOWN[side, fact]`.
KNOWN = Slot("known", False)
#: Whether the GM plays the opposition by hand.
BY_HAND = Slot("by hand", False, record=True)
#: How players see progress: as `numbers`, as a `vague` bar, or `hidden`.
PROGRESS_SHOWN = Slot("progress shown", "numbers", record=True)
#: Completion that each character has earned, and the damage that each has taken.
EARNED = Slot("earned", 0, record=True)
DAMAGE = Slot("damage", 0, record=True)
#: The name of the benefit or penalty tier that the ending fell in.
TIER = Slot("tier", "")

OVER = "The challenge is over. Undo to take it up again."


class Challenge(Model):
    """The keys that every challenge file has."""

    name: Name
    rules: str
    goal: Text = ""
    setting: Text = ""
    #: For the GM's eyes only.
    notes: Text = ""

    @property
    def rating(self) -> str:
        """Its CR or level in a few characters, for lists."""
        return ""

    @property
    def party_level(self) -> int:
        """The level of party that it was written for."""
        return 1

    @property
    def party_size(self) -> int | None:
        """The most characters that can take part, if there is a limit."""
        return None

    def warnings(self) -> list[str]:
        """Where it departs from its rules' advice. None of these stops play."""
        return []


class RuleSet(NamedTuple):
    """What a file's `rules:` key names: its schema, and what makes `Rules` of it and a party."""

    schema: type[Challenge]
    build: Callable[[Any, Party], "Rules[Any]"]
    #: The game whose library party suits it.
    game: SkillList = PATHFINDER


class Counter(NamedTuple):
    """A figure that the GM may change. `change` applies a difference, with all that follows."""

    label: str
    value: int
    change: Callable[[int], None]

    @classmethod
    def plain(cls, s: Play[Any], label: str, key: Key[int]) -> "Counter":
        """One that sets nothing off, and stops at 0."""
        return cls(label, s[key], lambda change: s.add(key, max(change, -s[key])))


class Stretch(NamedTuple):
    """A run of play that the GM can hand to the app. It lasts while `mark` stays the same."""

    label: str
    mark: object
    group: Group = "gm"


C = TypeVar("C", bound=Challenge)


class Rules(Generic[C]):
    """One challenge and party under one rule set. It holds nothing that changes in play."""

    skills: ClassVar[SkillList]
    #: Every action of this rule set, in the order in which they are offered.
    actions: ClassVar[tuple[type[Action], ...]]
    #: The rule set's name, and its word for one pass through the turn order.
    title: ClassVar[str]
    period: ClassVar[str] = "cycle"
    actions_per_cycle: ClassVar[int] = 1
    #: The entries in docs/rules that explain a new cycle and the ending.
    cycle_rule: ClassVar[str] = "GM-01"
    ending_rule: ClassVar[str] = "GM-02"
    #: Slots that are wiped as each cycle begins.
    cycle_slots: ClassVar[tuple[Slot[Any], ...]] = ()
    #: The ways it can end, with their headlines, and those that count as a win.
    endings: ClassVar[Mapping[str, str]] = {"won": "Success", "lost": "Failure", "draw": "A draw"}
    wins: ClassVar[tuple[str, ...]] = ("won",)
    #: Whether players need the score to play at all, so that it cannot be veiled.
    open_score: ClassVar[bool] = False

    #: How the opposition plays, whatever the party's policy.
    opposition_policy: Policy = "simple"
    #: Cycles that play is bound to take. The odds allow these on top of their own limit.
    scheduled = 0

    def __init__(self, challenge: C, party: Party) -> None:
        self.challenge = challenge
        self.party = party
        everyone = (*party.characters, *self.opposition())
        require_unique("characters", [character.name for character in everyone])
        self.cast = {character.name: character for character in everyone}
        self.sides: dict[str, Side] = dict.fromkeys(self.cast, "opposition")
        self.sides.update(dict.fromkeys(party.names, "party"))

    def revised(self, challenge: C | None = None, party: Party | None = None) -> Self:
        return type(self)(challenge or self.challenge, party or self.party)

    def character(self, name: str) -> Character:
        if name not in self.cast:
            raise unknown("character", name, self.cast)
        return self.cast[name]

    def guard(self, who: str) -> str:
        """The secret that covers a character's numbers, if any."""
        return RIVALS if self.sides[who] == "opposition" else ""

    def check(
        self, who: str, skill: str, dc: int | None, modifier: int = 0, **details: Any
    ) -> Check:
        """A skill or ability check from the sheet, plus the GM's `modifier`."""
        sheet, guard = self.character(who), self.guard(who)
        check = Check(who, skill, sheet.bonus(skill, self.skills), dc, roller_fact=guard, **details)
        if sheet.boons:
            check = check.plus(*sheet.carried(skill))
        return check.plus(Modifier(modifier, "modifier")) if modifier else check

    # What a rule set fills in. `s` is a `Play` of that rule set.

    def opposition(self) -> Iterable[Character]:
        return ()

    def set_up(self, s: Play[Any]) -> None:
        """Fill in the opening state. No dice are rolled."""

    def brings(self, s: Play[Any], sheet: Character) -> None:
        """Put what earlier scenes have left on a character into the opening state."""
        s[DAMAGE, sheet.name] = sheet.damage

    def initiative(self, s: Play[Any]) -> tuple[Check, ...]:
        """Everyone's roll for the turn order, or nothing if it is not rolled."""
        return ()

    def began(self, s: Play[Any]) -> None:
        """Everyone is seated: queue whatever comes before the first turn."""
        s.then(turns.begin_cycle)

    def joined(self, s: Play[Any], who: str) -> None:
        """A latecomer has been seated."""

    def allowance(self, s: Play[Any], who: str) -> int:
        """How many actions `who` has this cycle, spent or not."""
        return self.actions_per_cycle

    def cycle_began(self, s: Play[Any]) -> None:
        """Called once the cycle's number has gone up."""

    def turn_began(self, s: Play[Any], who: str) -> None:
        """Called once a cycle for each character present, even one who cannot act."""

    def cycle_ended(self, s: Play[Any]) -> None:
        """Called before the cycle's slots are wiped."""

    def settle(self, s: Play[Any]) -> None:
        """Called after every action: `finish` the challenge if it is won or lost."""

    def finish(self, s: Play[Any], outcome: str) -> None:
        """End the challenge, by the rules or by the GM's call."""
        if not s[OUTCOME]:
            s[OUTCOME] = outcome
            s.say("", f"The challenge ends: {self.endings[outcome].lower()}.", kind="ending")

    def decider(self, s: Play[Any]) -> str:
        """The character on whose behalf the next choice is made, if any."""
        return s[ACTOR]

    def choose(self, s: Play[Any], policy: Policy) -> Action:
        """The `decider`'s action by a rule of thumb. It must be legal, and roll no dice."""
        raise NotImplementedError

    def stretches(self, s: Play[Any]) -> dict[str, Stretch]:
        """What the app can play out as one step, by a key that is stored in saved games."""
        return {
            "turn": Stretch("Auto-play this turn", (s[CYCLE], s[ACTOR])),
            "end": Stretch("Auto-play to the end", None),
        }

    def counters(self, s: Play[Any]) -> dict[str, Counter]:
        """What the GM may adjust, by a key that is stored in saved games."""
        return {}

    def facts(self, s: Play[Any]) -> dict[str, str]:
        """Every secret that the GM may reveal, with a label."""
        return {}

    def standing(self, s: Play[Any]) -> dict[str, int]:
        """The value of each lane of the race chart."""
        return {}

    def prompt(self, s: Play[Any], lens: Lens = GM) -> str:
        if not s[BEGUN]:
            return "Ready to begin"
        return f"{s[ACTOR]}'s turn" if s[ACTOR] else f"Nobody can act this {self.period}"

    def tags(self, s: Play[Any], who: str, lens: Lens) -> Iterable[str]:
        """Short notes for a character's seat: conditions, bonuses, hit points."""
        return ()

    def ending(self, s: Play[Any], lens: Lens) -> Ending:
        return Ending(s[OUTCOME], self.endings[s[OUTCOME]])

    def draw(self, s: Play[Any], lens: Lens, view: View) -> View:
        """Add the rule set's meters, race and boards to the common `view`."""
        return view

    def stat_block(self, lens: Lens) -> tuple[Section, ...]:
        return ()

    def assumed(self) -> dict[str, str]:
        """By character, the words for a figure that was assumed in setting the challenge up."""
        return {}

    def party_after(self, s: Play[Any]) -> Party:
        """The party with whatever it carries into its next challenge."""
        return self.party

    # What callers use. These are the same for every rule set.

    def start(self) -> State:
        s = Play(self, State())
        for sheet in self.cast.values():
            self.brings(s, sheet)
        self.set_up(s)
        return s.state()

    def read(self, record: Json) -> Action:
        """The action that `Action.record` wrote."""
        fields = dict(record)
        kinds = {action.kind: action for action in self.actions}
        kind = fields.pop("kind", "")
        if kind not in kinds:
            raise unknown("action", kind, kinds)
        return kinds[kind].parse(fields)

    def refusal(self, s: Play[Any], action: Action) -> str:
        """Why `action` is not allowed now. Raises for what even the GM cannot allow."""
        if type(action) not in self.actions:
            raise SkillChallengeError(f"'{action.kind}' is not an action of these rules.")
        if s[OUTCOME] and not action.after_end:
            raise SkillChallengeError(OVER)
        if not s[BEGUN] and not action.before_start:
            raise SkillChallengeError("The challenge has not begun. Start it first.")
        if s[BEGUN] and isinstance(action, Begin):
            raise SkillChallengeError("The challenge has already begun.")
        return action.refusal(s)

    def offers(self, state: State, **tweaks: object) -> tuple[Offer, ...]:
        """The actions on offer to the GM, each with its chance or the reason against it.

        `tweaks`, such as `modifier=2`, are set on every action that has such a field.
        """
        s = Play(self, state)
        offers = []
        for kind in self.actions:
            if (s[OUTCOME] and not kind.after_end) or not (s[BEGUN] or kind.before_start):
                continue
            changes = {name: value for name, value in tweaks.items() if name in kind.model_fields}
            for offer in kind.offers(s):
                action = offer.action.model_copy(update=changes) if changes else offer.action
                check = None if offer.blanks else action.check(s)
                offers.append(
                    offer._replace(
                        action=action,
                        check=check,
                        chance=action.pass_chance(s, check)
                        if check and check.dc is not None
                        else None,
                        refusal=action.refusal(s),
                    )
                )
        return tuple(offers)

    def open(self, s: Play[Any], action: Action) -> None:
        """The first step of an action that is known to be allowed. The agenda holds the rest."""
        if not s[AGENDA]:
            s.then(turns.settle)
            s.flush()
        action.perform(s)
        s.flush()

    def _allow(self, s: Play[Any], action: Action) -> None:
        if reason := self.refusal(s, action):
            if not action.forced:
                raise RefusedError(reason)
            s.say("", f"The GM allows it anyway: {reason}", kind="gm", fact=GM_ONLY)

    def apply(self, state: State, action: Action, dice: Dice) -> tuple[State, tuple[Event, ...]]:
        """The one rule function: the next state, and the events that explain it."""
        first = len(dice.events)
        s = Play(self, state, dice)
        self._allow(s, action)
        if action.said:
            who = action.player(s)
            s.say("", f"{who}: \u201c{action.said}\u201d", kind="story", who=who)
        self.open(s, action)
        while s.run_task():
            pass
        return s.state(), tuple(dice.events[first:])

    def outcomes(self, state: State, action: Action) -> dict[State, float]:
        """Every state that `action` can lead to, without its records, and the chance of each."""
        self._allow(Play(self, state), action)

        def step(state: State, first: bool, dice: Dice) -> tuple[State, bool]:
            s = Play(self, state, dice)
            if first:
                self.open(s, action)
            else:
                s.run_task()
            return s.state().without_records(), bool(s[AGENDA] and not s.waiting)

        done: dict[State, float] = defaultdict(float)
        layer, first = {state: 1.0}, True
        while layer:
            following: dict[State, float] = defaultdict(float)
            for before, weight in layer.items():
                for (after, busy), share in branches(partial(step, before, first)):
                    (following if busy else done)[after] += weight * share
            layer, first = following, False
        return dict(done)

    def unattended(self, s: Play[Any], policy: Policy = "simple") -> Action:
        """What happens next if nobody is at the controls."""
        if not s[BEGUN]:
            return Begin()
        if not (who := self.decider(s)):
            return EndCycle()
        return s.recall(self._choice_of, who, policy)

    def _choice_of(self, s: Play[Any], who: str, policy: Policy) -> Action:
        return self.choose(s, policy if self.sides[who] == "party" else self.opposition_policy)

    def lens(self, state: State, viewer: Viewer) -> Lens:
        if viewer not in ("gm", "players"):
            raise unknown("viewer", viewer, ("gm", "players"))
        if viewer == "gm":
            return GM
        numbers = state[PROGRESS_SHOWN] == "numbers"
        return Lens(lambda fact: numbers if fact == PROGRESS else state[KNOWN, "party", fact])

    def view(self, state: State, viewer: Viewer = "gm") -> View:
        s = Play(self, state)
        lens = self.lens(state, viewer)
        challenge = self.challenge
        view = View(
            title=challenge.name,
            subtitle=" · ".join(filter(None, (self.title, challenge.rating))),
            goal=challenge.goal,
            clock=f"{self.period.capitalize()} {s[CYCLE]}" if s[CYCLE] else "",
            prompt="" if s[OUTCOME] else self.prompt(s, lens),
            seats=tuple(self._seat(s, who, lens) for who in turns.order(s) or self.cast),
            ending=self.ending(s, lens) if s[OUTCOME] else None,
        )
        view = self.draw(s, lens, view)
        if lens.sees(PROGRESS) or view.ending:
            return view
        return veiled(view, self.view(state) if s[PROGRESS_SHOWN] == "vague" else None)

    def _seat(self, s: Play[Any], who: str, lens: Lens) -> Seat:
        left = turns.actions_left(s, who) if s[BEGUN] else self.actions_per_cycle
        seat = Seat(who, self.sides[who], "waiting", left, tuple(self.tags(s, who, lens)))
        if s[AWAY, who]:
            return seat._replace(status="away")
        if s[OUTCOME]:
            return seat._replace(status="done", actions_left=0)
        if who == s[ACTOR]:
            return seat._replace(status="acting")
        return seat if left else seat._replace(status="done")
