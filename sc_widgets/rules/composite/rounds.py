"""What opens and closes a round: side checks, victory points and getting lost."""

from sc_widgets.core.checks import Check
from sc_widgets.core.duration import counted
from sc_widgets.core.play import task
from sc_widgets.core.turns import AWAY, CYCLE
from sc_widgets.rules.common.choices import pause
from sc_widgets.rules.common.resources import ACTION_POINTS, SURGES
from sc_widgets.rules.composite import scoring
from sc_widgets.rules.composite.schema import MODIFIERS, TIERS, Consequence, SideCheck, grade
from sc_widgets.rules.composite.scoring import GROUP_MODIFIER, POINTS, USED, VICTORY_POINTS, Scene

LOST_PENALTY = -2
#: The pauses before a round's first roll, for an action point's roll, and before scoring.
ROLE = "role"
EXTRA_ROLL = "extra roll"
LAST_CALL = "last call"


def side_check(s: Scene, who: str, terms: SideCheck, purpose: str, modifier: int = 0) -> Check:
    dc = s.rules.dc if terms.dc is None else terms.dc
    return s.rules.check(who, terms.skill, dc, modifier, rule="CMP-11", purpose=purpose)


def make_side_check(s: Scene, check: Check, terms: SideCheck) -> int:
    """Roll it, take any surges that it costs, and return its modifier."""
    passed = s.passes(check)
    modifier = terms.success if passed else terms.failure
    if modifier:
        s.dice.amend(f", {modifier:+} this round")
    if not passed and terms.surges:
        s.dice.amend(f", {counted(-SURGES.change(s, check.who, -terms.surges), 'surge')} lost")
    return modifier


@task("required check")
def required_check(s: Scene, who: str) -> None:
    if terms := s.rules.challenge.required_check:
        check = side_check(s, who, terms, "(required)")
        s[scoring.REQUIRED_MODIFIER, who] = make_side_check(s, check, terms)


def no_extra_roll(s: Scene, who: str) -> str:
    """Why `who` cannot buy another roll now, if they cannot."""
    if s[scoring.STANDS, who]:
        return f"{who}'s roll is final."
    if lacking := ACTION_POINTS.lacking(s, who):
        return lacking
    if len(s.rules.challenge.skills) == 1:
        return "An extra roll needs a different skill, and only one is allowed."
    if len(s[USED, who]) != 1:
        return f"An action point buys {who} one roll a round, after the first."
    return ""


@task("last call")
def last_call(s: Scene) -> None:
    if not all(s.recall(no_extra_roll, who) for who in s.rules.present(s)):
        pause(s, LAST_CALL)


def taking_part(s: Scene) -> int:
    return max(1, sum(not s[AWAY, who] or bool(s[USED, who]) for who in s.rules.cast))


@task("score round")
def score_round(s: Scene) -> None:
    points, challenge = s[POINTS], s.rules.challenge
    tier = grade(points, s.recall(taking_part))
    s[POINTS] = 0
    s.add(VICTORY_POINTS, tier)
    s.add(GROUP_MODIFIER, MODIFIERS[tier])
    if s.dice.narrating:
        s[scoring.ROUND_RESULT, s[CYCLE]] = (points, tier)
        text = (
            f"{counted(points, 'point')} from {counted(taking_part(s), 'character')}: "
            f"{TIERS[tier].capitalize()}. {counted(tier, 'victory point')}, "
            f"and {MODIFIERS[tier]:+} to all later checks."
        )
        s.say("CMP-03", text, kind="effect")
    if challenge.round_results:
        consequence = challenge.round_results.get(TIERS[tier], Consequence())
        s[scoring.LAST_TIER] = TIERS[tier] if consequence.skills else None
        _follow(s, consequence)
    if challenge.map_maker and not s[scoring.MAPPED]:
        _get_lost(s, challenge.map_maker.most_rounds)
    s.then(_pass_on_streaks)
    s.then(_close_round)


def _follow(s: Scene, consequence: Consequence) -> None:
    if consequence.text:
        s.say("CMP-11", consequence.text, kind="story")
    if consequence.surges:
        for who in s.rules.present(s):
            s.then(_change_surges, who, consequence.surges)
        s.say("CMP-11", f"Everybody's healing surges: {consequence.surges:+}.", kind="effect")


@task("change surges")
def _change_surges(s: Scene, who: str, amount: int) -> None:
    SURGES.change(s, who, amount)


def _get_lost(s: Scene, most_rounds: int | None) -> None:
    s.add(GROUP_MODIFIER, LOST_PENALTY)
    limit = s.rules.challenge.rounds if most_rounds is None else most_rounds
    longer = s[scoring.ADDED_ROUNDS] < limit
    s.add(scoring.ADDED_ROUNDS, longer)
    text = f"Nobody kept the map: {LOST_PENALTY} to all later checks"
    s.say("CMP-10", text + (", and one more round." if longer else "."), kind="effect")


@task("pass on streaks")
def _pass_on_streaks(s: Scene) -> None:
    for who in s.rules.cast:
        s[scoring.STREAKS, who] = s[USED, who]
        if not s[USED, who]:
            s[scoring.CARRY_OVER, who] = 0


@task("close round")
def _close_round(s: Scene) -> None:
    played = s[CYCLE]
    if played >= s.rules.rounds(s):
        won = s[VICTORY_POINTS]
        s.say("CMP-04", f"{counted(won, 'victory point')} in {counted(played, 'round')}.")
        s.rules.finish(s, TIERS[grade(won, played)])
