"""The Skill Challenge Handbook, for Pathfinder 1e: general challenges, chases and influence."""

from typing import Any

from sc_widgets.core.characters import Party
from sc_widgets.core.rules import RuleSet
from sc_widgets.rules.handbook.chase import Chase
from sc_widgets.rules.handbook.general import General
from sc_widgets.rules.handbook.influence import Influence
from sc_widgets.rules.handbook.movement import Movement
from sc_widgets.rules.handbook.schema.challenge import ChaseChallenge, GeneralChallenge
from sc_widgets.rules.handbook.schema.influence import InfluenceChallenge


def _general(challenge: GeneralChallenge, party: Party) -> General[Any]:
    moving = challenge.completion.method == "squares"
    return Movement(challenge, party) if moving else General(challenge, party)


GENERAL = RuleSet(GeneralChallenge, _general)
CHASE = RuleSet(ChaseChallenge, Chase)
INFLUENCE = RuleSet(InfluenceChallenge, Influence)
