"""Small Handbook challenges for tests.

They are CR 5 unless a test says otherwise: easy is DC 16, average 21, challenging 23, difficult 26
and very difficult 28. A hero has Climb +10, so an average check passes on an 11.
"""

import sc_widgets as sc
from sc_widgets.core.play import Play
from sc_widgets.core.rules import DAMAGE
from sc_widgets.core.turns import ACTOR, CYCLE
from sc_widgets.rules.handbook import slots
from tests.helpers import do, scripted

PASS, MISS, BAD_MISS = 11, 10, 6
PIT = {"name": "Pit", "squares": 2, "type": "peril", "bypass_skills": {"Climb": "average"}}


def hero(name="Ash", skills=None, **sheet):
    return {"name": name, "level": 5, "skills": {"Climb": 10, **(skills or {})}, **sheet}


def heroes(number):
    return [hero(name) for name in ("Ash", "Briar", "Cole", "Dara")[:number]]


def block(**keys):
    usual = {"name": "Test", "rules": "general", "cr": 5, "primary_skills": {"Climb": "average"}}
    return usual | {"completion": {"successes": 20}} | keys


def start(challenge, party=None, dice=(), begin=True):
    """A scripted game in listed order, in which the test plays any opposition by hand."""
    game = scripted(challenge, party or [hero()], begin=False)
    act(game, "play-opposition", by_hand=True)
    if begin:
        act(game, "begin", *dice, listed=True)
    return game


def general(party=None, dice=(), begin=True, **keys):
    return start(block(**keys), party, dice, begin)


def course(party=None, dice=(), squares=50, **keys):
    return general(party, dice, completion={"squares": squares}, **keys)


def chase(party=None, dice=(), **keys):
    return course(party, dice, **{"rules": "chase", "opposition": [hero("Rival")]} | keys)


def npc(name="Ann", **keys):
    usual = {"name": name, "primary_skills": {"Climb": "average"}, "completion": {"successes": 2}}
    return usual | keys


def scene(party=None, dice=None, begin=True, **keys):
    """Unless `dice` are given, every recognition check fails."""
    data = {"name": "Test", "rules": "influence", "cr": 5, "phases": [9], "targets": [npc()]} | keys
    game = start(data, party, begin=False)
    failures = [1] * len(game.rules.cast) * len(data["targets"])
    if begin:
        act(game, "begin", *(failures if dice is None else dice), listed=True)
    return game


def action(game, kind, /, **fields):
    """An action of this kind, by whoever is to act unless `actor` is given."""
    model = next(each for each in game.rules.actions if each.kind == kind)
    if "actor" in model.model_fields:
        fields.setdefault("actor", game.rules.decider(play(game)))
    return game.rules.read({"kind": kind, **fields})


def act(game, kind, /, *dice, **fields):
    do(game, action(game, kind, **fields), *dice)


def roll(game, *dice, skill="Climb", **fields):
    act(game, "attempt", *dice, skill=skill, **fields)


def bypass(game, *dice, skill="Climb", **fields):
    act(game, "bypass", *dice, skill=skill, **fields)


def sway(game, *dice, skill="Climb", npc="Ann", **fields):
    act(game, "influence", *dice, skill=skill, npc=npc, **fields)


def end_cycle(game, *dice):
    act(game, "end-cycle", *dice)


def adjust(game, counter, by, *dice):
    act(game, "adjust", *dice, counter=counter, by=str(by))


def refusal(game, kind, /, **fields):
    return game.rules.refusal(play(game), action(game, kind, **fields))


def check(game, kind="attempt", /, **fields):
    """A check's whole modifier and its DC."""
    found = action(game, kind, **fields).check(play(game))
    return found.bonus + found.extra, found.dc


def play(game):
    return Play(game.rules, game.state)


def earned(game, pool="Party"):
    return game.state[slots.COMPLETION, pool]


def damage(game, who="Ash"):
    return game.state[DAMAGE, who]


def turn(game):
    return game.state[CYCLE], game.state[ACTOR]


def seat(game, who="Ash", viewer="gm"):
    return next(each for each in game.view(viewer).seats if each.name == who)


def meters(game, viewer="gm"):
    return {meter.label: meter.text or meter.value for meter in game.view(viewer).meters}


def rows(game, viewer="gm"):
    return {row.label: row.text for section in game.stat_block(viewer) for row in section.rows}


def ending(game, viewer="gm"):
    return {row.label: row.text for row in game.view(viewer).ending.rows}


def standing(game, pool="Party", npc="Ann"):
    """The steps of sway, and the completion toward the next."""
    card = next(each for each in game.view().npcs if each.name == npc)
    return next((each.level, each.earned) for each in card.standings if each.label == pool)


def trait(game, text):
    return next(t.key for card in game.view().npcs for t in card.traits if t.text.startswith(text))


def seen_by_players(game):
    """Everything that reaches a player's page, as one string."""
    return repr((game.view("players"), game.log("players"), game.stat_block("players")))


def warnings(**keys):
    return " ".join(sc.load_challenge(block(**keys)).warnings())
