"""Ann (and Amy) against Bo (and Ben). Every attack is +10, and everything else +0."""

from tests.helpers import do, scripted

DARTS = {"type": "target", "scoring_skills": {"ranged attack": 15}, "cycles": 100}


def player(name, **sheet):
    return {"name": name, "attack": 10, "ranged_attack": 10, "cmb": 10, "ac": 20, "cmd": 20} | sheet


def players(*names, **sheet):
    return [player(name, **sheet) for name in names]


def doubles():
    return {"party": players("Ann", "Amy"), "rivals": players("Bo", "Ben")}


def challenge(**keys):
    return {"name": "A contest", "rules": "contest"} | keys


def by_hand(source, party=None, dice=(), begin="Start in listed order"):
    """A game whose opposition waits to be played."""
    game = scripted(source, party, begin=False)
    do(game, "Play the opposition by hand")
    if begin:
        do(game, begin, *dice)
    return game


def contest(*dice, party=None, rivals=None, begin="Start in listed order", **keys):
    data = challenge(opposition=rivals or players("Bo"), **keys)
    return by_hand(data, party or players("Ann"), dice, begin)


def act(game, kind, *dice, **fields):
    do(game, game.rules.read({"kind": kind, **fields}), *dice)


def give(game, team, points):
    act(game, "adjust", counter=f"points|{team}", by=str(points))


def board(game, viewer="gm"):
    return game.view(viewer).displays[0].data


def points(game):
    return tuple(team["points"] for team in board(game)["teams"])


def prompt(game):
    return game.view().prompt


def acting(game):
    return [seat.name for seat in game.view().seats if seat.status == "acting"]


def tags(game, who):
    return next(seat.tags for seat in game.view().seats if seat.name == who)


def labels(game):
    return [offer.label for offer in game.offers() if not offer.refusal]


def needs(game, label):
    """An offer's net bonus and DC."""
    check = game.offer(label).check
    return check.bonus + check.extra, check.dc
