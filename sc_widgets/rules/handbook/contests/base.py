"""What every contest has in common. A game fills in the hooks that are particular to it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Literal, Self, TypeVar

from sc_widgets.core import gm, turns
from sc_widgets.core.actions import Action, Offer
from sc_widgets.core.characters import Character, Party
from sc_widgets.core.checks import Check, Modifier
from sc_widgets.core.duration import rounds
from sc_widgets.core.errors import SkillChallengeError, unknown
from sc_widgets.core.events import GM, RIVALS, Lens
from sc_widgets.core.play import Play
from sc_widgets.core.rules import Counter, Policy, Rules, Stretch
from sc_widgets.core.schema import Json, require_unique
from sc_widgets.core.skills import PATHFINDER
from sc_widgets.core.state import Slot
from sc_widgets.core.turns import ACTOR, AWAY, BEGUN, CYCLE
from sc_widgets.core.view import Ending, Row, Section, View
from sc_widgets.rules.handbook import tables
from sc_widgets.rules.handbook.contests import (
    display,
    moves,
    order,
    reactions,
    referee,
    scoring,
    sheets,
    slots,
    stat_block,
    strain,
)
from sc_widgets.rules.handbook.contests.reactions import INITIAL, Opening
from sc_widgets.rules.handbook.contests.schema import ContestChallenge
from sc_widgets.rules.handbook.contests.slots import DECIDED, ORDER, POINTS, Bout
from sc_widgets.rules.handbook.contests.teams import pick_teams
from sc_widgets.rules.handbook.schema.skills import Dc

C = TypeVar("C", bound=ContestChallenge)

SHORT = 20

#: Every game lists these after its own actions.
SHARED_ACTIONS: tuple[type[Action], ...] = (
    moves.Decline,
    moves.PushSelf,
    referee.Foul,
    referee.Substitute,
    referee.ShiftDcs,
    referee.Suppress,
    *gm.COMMON_ACTIONS,
)


class Contest(Rules[C]):
    skills = PATHFINDER
    title = "Contest"
    cycle_rule, ending_rule = "CON-05", "CON-07"
    open_score = True
    endings: ClassVar[Mapping[str, str]] = {"won": "Victory", "lost": "Defeat", "draw": "A draw"}

    #: The scoreboard's template.
    board: ClassVar[str]
    scoring_event: ClassVar[str]
    #: What the race chart counts.
    unit: ClassVar[str] = "points"
    #: Slots that are wiped as each turn begins, and as each game of a match does.
    turn_slots: ClassVar[tuple[Slot[Any], ...]] = (slots.REACTED, slots.PUSHED, slots.FOOLED)
    game_slots: ClassVar[tuple[Slot[Any], ...]] = ()
    #: The cycles that tied leaders play before the score is looked at again.
    tie_break: ClassVar[int] = 1
    equal_teams: ClassVar[bool] = True
    #: The quality that arranges the order, where that is not the one listed.
    ordered_as: ClassVar[str] = ""
    #: False where the game itself says who is next when a team regains possession.
    keeps_place: ClassVar[bool] = True
    has_dcs: ClassVar[bool] = True
    #: The defences that the game rolls against.
    defences: ClassVar[tuple[Literal["ac", "cmd"], ...]] = ()
    has_reactions: ClassVar[bool] = True
    #: Whether teamwork pushes for +1d6. Where reactions are scarce it keeps its pushes for them.
    pushes_for_bonus: ClassVar[bool] = True
    #: The plays that a fake out can disguise.
    disguisable: ClassVar[tuple[str, ...]] = ("strike",)

    def __init__(self, challenge: C, party: Party) -> None:
        self.challenge = challenge
        self.teams = pick_teams(challenge, party, self.generate, self.equal_teams)
        super().__init__(challenge, party)
        self.opposition_policy = challenge.opposition_plays
        playing = {sheet.name: sheet for team in self.teams for sheet in team.members}
        #: Whether the team in possession takes turns down its order.
        self.rotates = challenge.initiative == "possession" and self.keeps_place
        self.bench = [name for name in party.names if name not in playing]
        self.cast = playing | self.cast
        self.rosters = [team.names for team in self.teams]
        self.team_of = {who: n for n, roster in enumerate(self.rosters) for who in roster}
        self.sides |= {who: self.teams[team].side for who, team in self.team_of.items()}
        self.party_players = [who for who in playing if self.sides[who] == "party"]
        self.own_players = set(party.names) & set(playing)
        for name in challenge.names_used():
            self.require_among(name, list(self.cast), "character")

        levels = [min(sheet.level, tables.MAX_CR) for sheet in self.opposition()]
        self.cr = max(levels)
        self.xp = tables.xp(sum(levels) // len(levels))
        self.reactions = {who: _reactions(sheet) for who, sheet in playing.items()}
        self.push_limit = {who: _pushes(sheet) for who, sheet in playing.items()}
        self._bonuses: dict[tuple[str, str], int] = {}
        self.scoring_dcs = self.dcs(challenge.scoring_skills)
        self.scheduled = self.cycles_in_a_game() * (len(self.teams) * (challenge.match - 1) + 1)

    def is_short(self) -> bool:
        """Whether a contestant has few enough turns for a push to be worth its risk."""
        return 0 < (self.challenge.length or 0) * self.challenge.match <= SHORT

    def cycles_in_a_game(self) -> int:
        """The most that a game takes before any tie-break; 0 if nothing limits it."""
        return self.challenge.length or 0

    # The teams

    def generate(self, name: str, level: int, place: int, size: int) -> Character:
        return sheets.generated(name, level, self.challenge.skills_used())

    def opposition(self) -> Iterable[Character]:
        return [sheet for team in self.teams if team.side != "party" for sheet in team.members]

    def pinned(self) -> C:
        """The challenge with today's teams written in, so that a newcomer reshuffles nothing."""
        size = len(self.rosters[0])
        return self.challenge.revised(
            players=self.party_players,
            team_size=size,
            party_teams=len(self.party_players) // size,
            teams=len(self.teams),
            cr=self.challenge.cr or min(self.party.level, tables.MAX_CR),
        )

    def revised(self, challenge: C | None = None, party: Party | None = None) -> Self:
        if challenge is None and party and set(party.names) > set(self.party.names):
            require_unique("characters", [*party.names, *(n.name for n in self.opposition())])
            challenge = self.pinned()
        return super().revised(challenge, party)

    def present(self, s: Bout, team: int) -> list[str]:
        return [who for who in self.rosters[team] if not s[AWAY, who]]

    def teammates(self, s: Bout, who: str) -> list[str]:
        return [name for name in self.present(s, self.team_of[who]) if name != who]

    def require_among(self, name: str, names: Sequence[str], what: str) -> None:
        if name not in names:
            raise unknown(what, name, names)

    def require_playing(self, s: Bout, who: str) -> None:
        self.character(who)
        if who not in self.team_of:
            raise SkillChallengeError(f"{who} is on the bench. Substitute them in first.")
        if s[AWAY, who]:
            raise SkillChallengeError(f"{who} is away. Bring them back first.")

    # Their numbers

    def bonus(self, who: str, skill: str) -> int:
        if (who, skill) not in self._bonuses:
            own = sheets.figure(self.character(who), skill).value
            rival = self.sides[who] == "opposition"
            self._bonuses[who, skill] = own + rival * self.challenge.opposition_bonus
        return self._bonuses[who, skill]

    def check(
        self, who: str, skill: str, dc: int | None, modifier: int = 0, **details: Any
    ) -> Check:
        bonus = self.bonus(who, skill)
        extra = (Modifier(modifier, "modifier"),) if modifier else ()
        check = Check(who, skill, bonus, dc, extra, roller_fact=self.guard(who), **details)
        return check.plus(*self.cast[who].carried(skill)) if self.cast[who].boons else check

    def initiative_check(self, who: str, rule: str) -> Check:
        bonus = self.cast[who].initiative_bonus
        return Check(who, "initiative", bonus, rule=rule, roller_fact=self.guard(who))

    def dcs(self, skills: Mapping[str, Dc]) -> dict[str, int]:
        return {skill: dc.value(self.cr) + self.challenge.dc_shift for skill, dc in skills.items()}

    def can_try(self, who: str, skill: str) -> bool:
        sheet = self.cast[who]
        return skill.endswith(" (any)") or sheet.can_try(skill, PATHFINDER)

    def best(self, who: str, dcs: Mapping[str, int]) -> tuple[str, int]:
        """The skill that gives `who` the best margin, with its DC."""
        if len(dcs) == 1:
            return next(iter(dcs.items()))
        skill = max(dcs, key=lambda k: (self.can_try(who, k), self.bonus(who, k) - dcs[k]))
        return skill, dcs[skill]

    def skills_now(self, s: Play[Any]) -> dict[str, int]:
        """The scoring skills of the moment, with their DCs."""
        return self.scoring_dcs

    def main_skill(self, who: str) -> str:
        """The scoring skill that `who` leans on, whose ability a failed push harms."""
        return self.best(who, self.scoring_dcs or dict.fromkeys(self.challenge.skills_used(), 0))[0]

    # The order of play

    def set_up(self, s: Play[Any]) -> None:
        if self.challenge.completion == "casualties":
            for team in range(len(self.teams)):
                s[POINTS, team] = self.challenge.points or 0

    def initiative(self, s: Play[Any]) -> tuple[Check, ...]:
        rule = order.RULES[self.challenge.initiative]
        return tuple(self.initiative_check(who, rule) for who in self.team_of)

    def began(self, s: Play[Any]) -> None:
        quality = self.ordered_as or self.challenge.initiative
        ranking = [who for who in turns.order(s) if who in self.team_of]
        s[ORDER] = order.arrange(quality, ranking, self.team_of)
        if list(s[ORDER]) != ranking:
            s.say(order.RULES[quality], f"By {quality} initiative: {', '.join(s[ORDER])}.")
        if quality == "possession":
            order.line_up(s)
        self.game_began(s)
        s.then(turns.begin_cycle)

    def game_began(self, s: Play[Any]) -> None:
        """Called once the order is known, and again for each game of a match."""

    def seating(self, s: Play[Any]) -> Sequence[str]:
        """Who takes a turn in the cycle that is beginning."""
        if self.challenge.initiative == "possession":
            return order.in_possession(s)
        return order.in_play(s)

    def cycle_began(self, s: Play[Any]) -> None:
        turns.seat(s, self.seating(s))

    def turn_began(self, s: Play[Any], who: str) -> None:
        s.wipe(*self.turn_slots)
        if self.rotates:
            order.note_turn(s, who)

    def cycle_ended(self, s: Play[Any]) -> None:
        if self.challenge.length:
            s.then(scoring.count_cycle)
        if s[slots.TIMERS]:
            s.then(referee.run_timers)
        self.tire(s)

    def tire(self, s: Play[Any]) -> None:
        if self.challenge.fatigue:
            s.then(strain.exert, rounds(self.challenge.frequency), "")

    def joined(self, s: Play[Any], who: str) -> None:
        turns.seat(s, [name for name in turns.order(s) if name != who])

    def left(self, s: Play[Any], who: str) -> None:
        """`who` has been marked away or sent off."""

    def may_take_turn(self, s: Play[Any], who: str) -> bool:
        """Whether the GM can hand the turn to `who`."""
        return who in turns.order(s)

    def refusal(self, s: Play[Any], action: Action) -> str:
        reason = super().refusal(s, action)
        if isinstance(action, gm.ActNow):
            self.require_playing(s, action.who)
            if not self.may_take_turn(s, action.who):
                raise SkillChallengeError(f"{action.who} has no turn to take just now.")
        elif isinstance(action, gm.SetAway) and action.away and action.who in self.team_of:
            referee.require_a_lull(s)
            if not self.teammates(s, action.who):
                raise SkillChallengeError(
                    f"{action.who}'s team would have nobody left. Substitute, or call a forfeit."
                )
        return reason

    def open(self, s: Play[Any], action: Action) -> None:
        if isinstance(action, gm.ActNow):
            s.wipe(*self.turn_slots)
        elif isinstance(action, gm.SetAway) and action.away and action.who in self.team_of:
            self.left(s, action.who)
        elif s.dice.narrating and isinstance(action, turns.Move):
            s.add(DECIDED, self.decider(s) in self.own_players)
        super().open(s, action)

    # Plays and reactions

    def to_play(self, s: Play[Any]) -> tuple[str, ...]:
        """Who may make the initial play that is due."""
        return (s[ACTOR],) if s[ACTOR] else ()

    def decider(self, s: Play[Any]) -> str:
        who = reactions.opening(s).who
        return who[0] if who else ""

    def options(self, s: Play[Any], opening: Opening) -> Iterable[Offer]:
        """Everything on offer at an opening, apart from pushing oneself."""
        if opening.choice == moves.BLOCKING:
            yield from moves.Block.for_opening(s, opening)
            return
        offers = list(self.plays(s, opening))
        yield from offers
        if opening.choice == INITIAL:
            stuck = all(offer.group != "main" or offer.action.refusal(s) for offer in offers)
            decline = moves.Decline(actor=opening.who[0])
            yield Offer(decline, "Make no play", "main" if stuck else "more")

    def plays(self, s: Play[Any], opening: Opening) -> Iterable[Offer]:
        """The game's own offers at an opening."""
        raise NotImplementedError

    def declined(self, s: Play[Any], opening: Opening) -> None:
        """Nobody took the opening. A team cannot keep possession by standing still."""
        if opening.choice == INITIAL and self.rotates:
            order.turn_over(s)

    def watchers(self, s: Play[Any], who: str, play: str) -> list[str]:
        """Those who could react to a play by `who`, and so might be faked out."""
        others = (team for team in scoring.contenders(s) if team != self.team_of[who])
        return [name for team in others for name in self.present(s, team)]

    def block_penalties(self, s: Play[Any]) -> tuple[Modifier, ...]:
        return ()

    def choose(self, s: Play[Any], policy: Policy) -> Action:
        opening = reactions.opening(s)
        who = opening.who[0]
        if opening.choice == moves.BLOCKING:
            return self._choose_block(s, opening, policy)
        eager = policy == "teamwork" and self.pushes_for_bonus and opening.choice == INITIAL
        if eager and strain.worth_pushing(s, who) and not moves.is_boosted(s, who):
            return moves.PushSelf(actor=who)
        move = self.pick_move(s, opening, policy)
        if isinstance(move, moves.SkillMove) and not self.can_try(move.actor, move.chosen(s)[0]):
            move = None
        return move or moves.Decline(actor=who)

    def _choose_block(self, s: Bout, opening: Opening, policy: Policy) -> Action:
        willing = reactions.willing(s, opening.who, policy)
        if not willing:
            return moves.Decline(actor=opening.who[0])
        if self.challenge.dogpile or len(willing) == 1:
            return moves.Block(actor=willing[0], others=tuple(willing[1:]))
        dcs = self.dcs(self.challenge.skills_for(self.challenge.block))
        return moves.Block(actor=max(willing, key=lambda n: self.bonus(n, self.best(n, dcs)[0])))

    def pick_move(self, s: Play[Any], opening: Opening, policy: Policy) -> Action | None:
        """The game's own rule of thumb at an opening; None to decline it."""
        raise NotImplementedError

    def stretches(self, s: Play[Any]) -> dict[str, Stretch]:
        found = {}
        if len(self.party_players) > len(self.own_players):
            # It counts the choice that is open, so it moves on just as the next one comes up.
            waiting = self.decider(s) in self.own_players
            label = "Auto-play to the next decision"
            found["decision"] = Stretch(label, s[DECIDED] + waiting, "more" if waiting else "main")
        for key, (label, mark) in self.spans(s).items():
            found[key] = Stretch(f"Auto-play to the end of the {label}", mark, "more")
        if self.challenge.match > 1:
            wins = tuple(s[slots.WINS, team] for team in range(len(self.teams)))
            found["game"] = Stretch("Auto-play to the end of the game", wins, "more")
        whole = "match" if self.challenge.match > 1 else "game"
        return found | {"end": Stretch(f"Auto-play to the end of the {whole}", None, "more")}

    def spans(self, s: Play[Any]) -> dict[str, tuple[str, object]]:
        """The game's own stretches of play: each one's name, and what stays the same in it."""
        return {"cycle": ("cycle", s[CYCLE])}

    # For the GM and the page

    def counters(self, s: Play[Any]) -> dict[str, Counter]:
        return {
            f"points|{n}": Counter(
                f"Points of {self.teams[n]}",
                s[POINTS, n],
                partial(scoring.change, s, n, rule="CON-18"),
            )
            for n in scoring.contenders(s)
        }

    def facts(self, s: Play[Any]) -> dict[str, str]:
        return {RIVALS: "the opposition's numbers", stat_block.STAKES: "the stakes"}

    def standing(self, s: Play[Any]) -> dict[str, int]:
        """In a match played to a target, each game won counts as that many points."""
        game = self.challenge.target or 0
        teams = range(len(self.teams))
        if self.challenge.match == 1 or not game:
            return {str(team): s[POINTS, team] for team in teams}
        most = game * self.challenge.match
        return {str(n): min(most, game * s[slots.WINS, n] + s[POINTS, n]) for n in teams}

    def score_text(self, s: Play[Any], team: int) -> str:
        """A team's score in words, where its points do not tell the story."""
        return ""

    def prompt(self, s: Play[Any], lens: Lens = GM) -> str:
        opening = reactions.opening(s)
        if not (s[BEGUN] and opening.who):
            return super().prompt(s, lens)
        if opening.choice == moves.BLOCKING:
            names = " or ".join(opening.who)
            return f"{names} may block the {opening.about}, by beating {opening.total}"
        return self.question(s, opening)

    def question(self, s: Play[Any], opening: Opening) -> str:
        """The prompt for one of the game's own openings."""
        return f"{opening.who[0]}'s turn"

    def clock(self, s: Play[Any]) -> str:
        length = self.challenge.length
        if length and s[slots.PLAYED] < length:
            return f"Cycle {s[slots.PLAYED] + 1} of {length}"
        return "Tie-break" if s[slots.PLAYOFF] else f"Cycle {s[CYCLE]}"

    def scoreboard(self, s: Play[Any], lens: Lens) -> Json:
        """What the game's board shows beside the teams and their points."""
        return {}

    def particulars(self) -> Iterable[Row]:
        """The game's own lines of the stat block."""
        return ()

    def tags(self, s: Play[Any], who: str, lens: Lens) -> Iterable[str]:
        return display.tags(s, who, lens)

    def shown(self, s: Play[Any]) -> Sequence[str]:
        """Whose seats are drawn, in order."""
        return list(dict.fromkeys((*s[ORDER], *self.team_of)))

    def draw(self, s: Play[Any], lens: Lens, view: View) -> View:
        return display.draw(s, lens, view, [self._seat(s, who, lens) for who in self.shown(s)])

    def ending(self, s: Play[Any], lens: Lens) -> Ending:
        return display.ending(s)

    def stat_block(self, lens: Lens) -> tuple[Section, ...]:
        return stat_block.sections(self, lens)


def _reactions(sheet: Character) -> int:
    return 1 + (max(0, sheet.modifier("dex")) if sheet.has("combat reflexes") else 0)


def _pushes(sheet: Character) -> int:
    return 0 if sheet.has(strain.IMMUNE) else 1 + max(0, sheet.modifier("con"))
