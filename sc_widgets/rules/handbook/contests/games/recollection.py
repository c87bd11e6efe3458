"""Recollection contests, such as trivia: teams take questions in turn, and steal missed ones."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from sc_widgets.core import turns
from sc_widgets.core.actions import Action, Blank, Offer, pick
from sc_widgets.core.characters import Character, Party
from sc_widgets.core.checks import Check
from sc_widgets.core.duration import counted
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import Lens, secret
from sc_widgets.core.exact import chance
from sc_widgets.core.expression import Pool
from sc_widgets.core.play import Play, task
from sc_widgets.core.rules import Policy
from sc_widgets.core.schema import Count, Json, Name, Number, Some, require_unique
from sc_widgets.core.skills import KNOWLEDGE, SkillName, canonical
from sc_widgets.core.state import Slot
from sc_widgets.core.turns import ACTOR, AWAY
from sc_widgets.core.view import Row
from sc_widgets.rules.handbook.contests import (
    moves,
    order,
    reactions,
    referee,
    rolls,
    scoring,
    sheets,
)
from sc_widgets.rules.handbook.contests.base import SHARED_ACTIONS, Contest
from sc_widgets.rules.handbook.contests.reactions import INITIAL, Opening
from sc_widgets.rules.handbook.contests.schema import ContestChallenge, Several
from sc_widgets.rules.handbook.contests.slots import OUT

STEALING = "steal"
#: The fact that hides how hard a rolled question is.
DIFFICULTY = "question DCs"
GMS_CHOICE = canonical("GM's choice")

#: The open question, as `(topic, DC)`.
QUESTION = Slot[tuple[Any, ...]]("trivia question", ())
#: Whether a question on the board has been used, `USED[topic, DC]`, and how many have.
USED = Slot("trivia used", False)
ASKED = Slot("trivia asked", 0)
#: The team that answered a question on the board.
ANSWERED_BY = Slot("trivia answered by", -1, record=True)

Topics = Annotated[Some[SkillName], Field(min_length=1, max_length=20)]
Difficulties = Annotated[Some[Annotated[Count, Field(le=100)]], Field(min_length=1, max_length=10)]


class RecollectionChallenge(ContestChallenge):
    nature = ("recollection", "trivia")
    adjustable = ("points", "backlash", "critical_success", "critical_fumble")

    topics: Topics
    #: The DCs of the questions. Left out, 5 to 30 in fives; on a board, 5 to 25.
    difficulties: Difficulties | None = None
    #: How many each team is asked.
    questions: Several = 25
    steal: bool = True
    #: Whether teams pick from a shared board of topics and DCs, each worth its DC / 5.
    scaled: bool = False
    #: Whether to stop and ask when the topic is the GM's choice.
    ask_the_gm: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.scoring_skills:
            raise SkillChallengeError("List the skills under 'topics', not 'scoring_skills'.")
        if self.scaled:
            if GMS_CHOICE in self.topics:
                raise SkillChallengeError("A board's topics are chosen in advance. List 'topics'.")
            require_unique("topics", list(self.topics))
            require_unique("difficulties", [str(dc) for dc in self.levels])
        return self

    @property
    def levels(self) -> tuple[int, ...]:
        return self.difficulties or tuple(range(5, 30 if self.scaled else 35, 5))

    @property
    def length(self) -> int | None:
        return None if self.scaled else self.questions

    def skills_used(self) -> Iterator[str]:
        return (topic for topic in self.topics if topic != GMS_CHOICE)


_FIELDS = ("engineering", "geography", "history", "local", "nature", "religion")


class TriviaChallenge(RecollectionChallenge):
    topics: Topics = (*(f"Knowledge ({f})" for f in _FIELDS), "Profession (any)", GMS_CHOICE)


def _one_of(s: Play[Any], options: Sequence[Any], label: str) -> tuple[Any, str]:
    """A random option, and the roll that gave it."""
    if len(options) == 1:
        return options[0], ""
    face = s.dice.throw(Pool(1, len(options)), label)
    return options[face - 1], f" (d{len(options)} {face})"


@task("trivia draw")
def _draw(s: Play["Recollection"]) -> None:
    challenge = s.rules.challenge
    topic, topic_roll = _one_of(s, challenge.topics, "the topic")
    if topic == GMS_CHOICE and challenge.ask_the_gm:
        options = (*KNOWLEDGE, "Profession (any)")
        topic = s.dice.ruling("TRIV-01", "Which topic?", options, KNOWLEDGE[0])
    elif topic == GMS_CHOICE:
        unlisted = [skill for skill in KNOWLEDGE if skill not in challenge.topics]
        topic, _ = _one_of(s, unlisted or KNOWLEDGE, "the GM's choice of topic")
    dc, dc_roll = _one_of(s, challenge.levels, "the difficulty")
    s[QUESTION] = (topic, dc)
    level = secret(s.rules.dc_fact, f", DC {dc + challenge.dc_shift}{dc_roll}")
    s.say("TRIV-01", f"The question: {topic}{topic_roll}", level, ".")


class PickQuestion(moves.ContestMove):
    kind = "pick-question"
    rule = "TRIV-03"
    closes = False

    topic: SkillName
    dc: Number

    def objection(self, s: Play["Recollection"]) -> str:
        if s[QUESTION] or (self.topic, self.dc) not in s.rules.squares:
            raise SkillChallengeError("That question is not there to be picked. Choose another.")
        if s[USED, self.topic, self.dc]:
            raise SkillChallengeError("That question has been used. Choose another.")
        return ""

    def play(self, s: Play["Recollection"], opening: Opening) -> None:
        s[QUESTION] = (self.topic, self.dc)
        s[USED, self.topic, self.dc] = True
        s.add(ASKED, 1)
        team = s.rules.teams[s.rules.team_of[self.actor]]
        s.say("TRIV-03", f"The pick of {team}: {self.topic}, DC {self.dc}.")


class SetQuestion(Action):
    """Replace the open question with one of the GM's own."""

    kind = "set-question"
    rule = "TRIV-01"

    topic: SkillName
    dc: Annotated[Count, Field(le=100)]

    @classmethod
    def offers(cls, s: Play["Recollection"]) -> Iterable[Offer]:
        if s[QUESTION] and not s.waiting:
            topic, dc = s[QUESTION]
            blanks = (pick("topic", "Topic", KNOWLEDGE, "suggest"), Blank("dc", "DC", "number"))
            yield Offer(cls(topic=topic, dc=dc), "Ask another question", "gm", blanks=blanks)

    def perform(self, s: Play["Recollection"]) -> None:
        referee.require_a_lull(s)
        s[QUESTION] = (self.topic, self.dc)
        level = secret(s.rules.dc_fact, f", DC {self.dc}")
        s.say("TRIV-01", f"The GM asks instead: {self.topic}", level, ".", kind="gm")


class Answer(moves.ContestMove):
    kind = "answer"
    rule = "TRIV-01"
    occasions = (INITIAL, STEALING)

    #: The teammates who spend a reaction to aid.
    helpers: Some[Name] = ()

    def objection(self, s: Play["Recollection"]) -> str:
        if not s[QUESTION]:
            raise SkillChallengeError("Pick a question first.")
        for who in self.helpers:
            s.rules.require_among(who, s.rules.teammates(s, self.actor), "teammate")
        spending = reactions.opening(s).who if s.waiting else self.helpers
        return next(filter(None, (reactions.bar_to_reacting(s, who) for who in spending)), "")

    def check(self, s: Play["Recollection"]) -> Check:
        return _answer_check(s, self.actor, self.modifier)

    def play(self, s: Play["Recollection"], opening: Opening) -> None:
        if opening.choice == STEALING:
            team = s.rules.teams[s.rules.team_of[self.actor]]
            s.say("TRIV-02", f"A try at a steal by {team}.")
            if not all(reactions.spend(s, who) for who in opening.who):
                return
        for who in dict.fromkeys(self.helpers):
            s.then(_help, who, self.actor)
        s.then(_answer, self.actor, self.modifier)
        if opening.choice == INITIAL:
            s.then(_pass_it_on, s.rules.team_of[self.actor])


def _answer_check(s: Play["Recollection"], who: str, modifier: int) -> Check:
    topic, dc = s[QUESTION]
    dc += s.rules.challenge.dc_shift
    check = rolls.scoring_check(s, who, topic, dc, "TRIV-01", "", modifier)
    return check._replace(dc_fact=s.rules.dc_fact)


@task("trivia help")
def _help(s: Play["Recollection"], who: str, ally: str) -> None:
    if reactions.spend(s, who):
        moves.aid(s, who, ally, s[QUESTION][0])


@task("trivia answer")
def _answer(s: Play["Recollection"], who: str, modifier: int) -> None:
    result = rolls.attempt(s, _answer_check(s, who, modifier), ("right", "wrong"))
    if not result.passed:
        return
    topic, dc = s[QUESTION]
    s[QUESTION] = ()
    if s.rules.challenge.scaled:
        if s[ASKED] <= len(s.rules.squares):
            s[ANSWERED_BY, topic, dc] = s.rules.team_of[who]
        scoring.earn(s, who, dc // 5, "TRIV-03", result.confirmed)
    else:
        scoring.earn(s, who, 1, "TRIV-01", result.confirmed)


@task("trivia pass it on")
def _pass_it_on(s: Play["Recollection"], team: int) -> None:
    if s[QUESTION] and s.rules.challenge.steal:
        others = (other for other in scoring.contenders(s) if other != team)
        captains = [s.rules.captain(s, other) for other in others]
        reactions.wave(s, [who for who in captains if not s[AWAY, who]], _invite_steal)
    s.then(_close_question)


@task("trivia invite steal")
def _invite_steal(s: Play["Recollection"], captain: str) -> None:
    if s[QUESTION]:
        reactions.ask(s, STEALING, s.rules.present(s, s.rules.team_of[captain]))


@task("trivia close question")
def _close_question(s: Play["Recollection"]) -> None:
    s[QUESTION] = ()
    if s.rules.squares and s[ASKED] == len(s.rules.squares):
        s.add(ASKED, 1)
        order.cut_short(s)


class Recollection(Contest[RecollectionChallenge]):
    actions = (PickQuestion, Answer, SetQuestion, *SHARED_ACTIONS)
    board = "trivia"
    equal_teams = pushes_for_bonus = False
    game_slots = (QUESTION, USED, ASKED, ANSWERED_BY)
    scoring_event = "A right answer scores 1 point or, from a board, its DC divided by 5."

    def __init__(self, challenge: RecollectionChallenge, party: Party) -> None:
        super().__init__(challenge, party)
        topics = challenge.topics if challenge.scaled else ()
        #: The questions on the board, and for each team the same with its best first.
        self.squares = [(topic, dc) for topic in topics for dc in challenge.levels]
        self.dc_fact = "" if challenge.scaled else DIFFICULTY
        self._preferred: dict[int, list[tuple[str, int]]] = {}

    def generate(self, name: str, level: int, place: int, size: int) -> Character:
        """The topics are shared out, so that a generated team has one expert in each."""
        return sheets.generated(name, level, list(self.challenge.skills_used())[place::size])

    def can_try(self, who: str, skill: str) -> bool:
        return True

    def main_skill(self, who: str) -> str:
        return next(self.challenge.skills_used(), "Intelligence")

    def _quickest(self, names: Iterable[str]) -> str:
        return max(names, key=lambda who: self.cast[who].initiative_bonus)

    def captain(self, s: Play[Any], team: int) -> str:
        """Who holds the team's place in the order."""
        return self._quickest(self.present(s, team) or self.rosters[team])

    def initiative(self, s: Play[Any]) -> tuple[Check, ...]:
        captains = (self.captain(s, team) for team in range(len(self.teams)))
        return tuple(self.initiative_check(who, "TRIV-01") for who in captains)

    def seating(self, s: Play[Any]) -> Sequence[str]:
        return [self.captain(s, team) for team in order.team_order(s) if not s[OUT, team]]

    def left(self, s: Play[Any], who: str) -> None:
        if others := self.teammates(s, who):
            referee.hand_over(s, who, self._quickest(others), referee.TURN_TAKING)

    def picking(self, s: Play[Any]) -> bool:
        return bool(self.squares) and not s[QUESTION] and s[ASKED] < len(self.squares)

    def settle(self, s: Play[Any]) -> None:
        due = s[ACTOR] and turns.actions_left(s, s[ACTOR])
        if due and not s[QUESTION] and not self.picking(s):
            s.then(_draw)

    def cycle_ended(self, s: Play[Any]) -> None:
        if self.squares and s[ASKED] >= len(self.squares):
            s.then(scoring.close)
        super().cycle_ended(s)

    def to_play(self, s: Play[Any]) -> tuple[str, ...]:
        return tuple(self.present(s, self.team_of[s[ACTOR]])) if s[ACTOR] else ()

    def declined(self, s: Play[Any], opening: Opening) -> None:
        if opening.choice == INITIAL:
            s.then(_pass_it_on, self.team_of[opening.who[0]])

    def preferred(self, team: int) -> list[tuple[str, int]]:
        """The board's questions, by the points to expect, less those that an equal would steal."""

        def worth(square: tuple[str, int]) -> float:
            topic, dc = square
            bonus = max(self.bonus(who, topic) for who in self.rosters[team])
            right = chance(Check("", "", bonus, dc + self.challenge.dc_shift, naturals=True))
            return dc // 5 * (right - (1 - right) * right * self.challenge.steal)

        if team not in self._preferred:
            self._preferred[team] = sorted(self.squares, key=worth, reverse=True)
        return self._preferred[team]

    def _helpers(self, s: Play[Any], opening: Opening, who: str) -> tuple[str, ...]:
        """Those with a reaction to spare, after the one that a steal takes."""
        needed = 1 + (opening.choice == STEALING)
        return tuple(n for n in opening.who if n != who and reactions.left(s, n) >= needed)

    def _picks(self, s: Play[Any], who: str) -> Iterator[Offer]:
        open_squares = [q for q in self.preferred(self.team_of[who]) if not s[USED, *q]]
        for topic in self.challenge.topics:
            for place, dc in enumerate(dc for name, dc in open_squares if name == topic):
                label, detail = (
                    f"{short(topic)} for {dc // 5}",
                    f"DC {dc + self.challenge.dc_shift}",
                )
                action = PickQuestion(actor=who, topic=topic, dc=dc)
                yield Offer(action, label, "more" if place else "main", detail)

    def plays(self, s: Play[Any], opening: Opening) -> Iterable[Offer]:
        if not s[QUESTION]:
            yield from self._picks(s, opening.who[0])
            return
        verb = "steals" if opening.choice == STEALING else "answers"
        for who in sorted(opening.who, key=lambda name: -self.bonus(name, s[QUESTION][0])):
            helpers = self._helpers(s, opening, who)
            detail = f"before aid from {len(helpers)}" if helpers else ""
            yield Offer(Answer(actor=who, helpers=helpers), f"{who} {verb}", detail=detail)
            if helpers:
                yield Offer(Answer(actor=who), f"{who} {verb} alone", "more")
        if opening.choice == STEALING:
            yield Offer(moves.Decline(actor=opening.who[0]), "Let it go")

    def pick_move(self, s: Play[Any], opening: Opening, policy: Policy) -> Action:
        if not s[QUESTION]:
            who = opening.who[0]
            topic, dc = next(q for q in self.preferred(self.team_of[who]) if not s[USED, *q])
            return PickQuestion(actor=who, topic=topic, dc=dc)
        who = max(opening.who, key=lambda name: self.bonus(name, s[QUESTION][0]))
        helpers = self._helpers(s, opening, who) if policy == "teamwork" else ()
        return Answer(actor=who, helpers=helpers)

    def facts(self, s: Play[Any]) -> dict[str, str]:
        return super().facts(s) | ({DIFFICULTY: "the questions' DCs"} if self.dc_fact else {})

    def question(self, s: Play[Any], opening: Opening) -> str:
        team = self.teams[self.team_of[opening.who[0]]].name
        if not s[QUESTION]:
            return f"{team} to pick a question"
        verb = "may steal" if opening.choice == STEALING else "to answer"
        return f"{team} {verb}: {s[QUESTION][0]}"

    def clock(self, s: Play[Any]) -> str:
        if self.squares and s[ASKED] <= len(self.squares):
            return f"{counted(len(self.squares) - s[ASKED], 'question')} left"
        return super().clock(s).replace("Cycle", "Question")

    def particulars(self) -> Iterable[Row]:
        challenge = self.challenge
        yield Row("Topics", ", ".join(challenge.topics).replace(GMS_CHOICE, "the GM's choice"))
        yield Row("DCs", ", ".join(str(dc + challenge.dc_shift) for dc in challenge.levels))
        asked = f"{len(self.squares)} in all" if self.squares else f"{challenge.questions} a team"
        yield Row("Questions", asked + ("; a missed one can be stolen" if challenge.steal else ""))

    def scoreboard(self, s: Play[Any], lens: Lens) -> Json:
        def square(topic: str, dc: int) -> Json:
            team = s[ANSWERED_BY, topic, dc]
            return {
                "points": dc // 5,
                "used": s[USED, topic, dc],
                "now": s[QUESTION] == (topic, dc),
                "team": self.teams[team].name if team >= 0 else "",
                "side": self.teams[team].side if team >= 0 else "",
            }

        topics = self.challenge.topics if self.squares else ()
        topic, dc = s[QUESTION] or ("", 0)
        dc = dc + self.challenge.dc_shift if lens.sees(self.dc_fact) else None
        return {
            "question": {"topic": topic, "dc": dc} if topic else None,
            "columns": [
                (short(t), [square(t, dc) for dc in self.challenge.levels]) for t in topics
            ],
        }


def short(topic: str) -> str:
    """`History` for `Knowledge (history)`."""
    return topic[11:-1].capitalize() if topic.startswith("Knowledge (") else topic
