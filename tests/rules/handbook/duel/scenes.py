"""Ann and Bo: twins with every tactic at +10, and 10 successes needed to beat either."""

from tests.helpers import do, scripted

EVERY_TACTIC = {
    "allegory": "Knowledge (religion)",
    "baiting": "Sense Motive",
    "credibility challenge": "Knowledge (local)",
    "emotional appeal": "Perform (oratory)",
    "flattery": "Diplomacy",
    "logic": "Knowledge (arcana)",
    "mockery": "Intimidate",
    "polite befuddlement": "Perform (comedy)",
    "presence": "Knowledge (nobility)",
    "psychological manipulation": "Perform (act)",
    "red herring": "Bluff",
    "rhetoric": "Linguistics",
    "spurious argument": "Appraise",
    "wit": "Spellcraft",
}


def twin(name, **sheet):
    skills = {skill: {"bonus": 10, "ranks": 10} for skill in EVERY_TACTIC.values()}
    return {"name": name, "level": 10, "skills": skills} | sheet


def challenge(**keys):
    return {"name": "A duel", "rules": "verbal-duel", "cr": 5} | keys


def duel(*dice, party=None, rivals=None, allies=(), begin=True, **keys):
    """A duel in listed order, with the opposition played by hand."""
    party, rivals = party or [twin("Ann")], rivals or [twin("Bo")]
    data = challenge(
        opposition=rivals,
        duelists=[each["name"] for each in party],
        assignments={each["name"]: EVERY_TACTIC for each in (*party, *rivals)},
        extra_skills={"spurious argument": "Appraise", "wit": "Spellcraft"},
    )
    game = scripted(data | keys, [*allies, *party], begin=False)
    do(game, "Play the opposition by hand")
    if begin:
        do(game, "Start in listed order", *dice)
    return game


def act(game, kind, *dice, **fields):
    do(game, game.rules.read({"kind": kind, **fields}), *dice)


def say(game, label, *dice, **fields):
    """Use a tactic, and let the roll stand."""
    do(game, label, *dice, **fields)
    if "Keep the roll" in labels(game):
        do(game, "Keep the roll")


def labels(game):
    return [offer.label for offer in game.offers() if offer.group == "main"]


def board(game, viewer="gm"):
    return game.view(viewer).displays[0].data


def scores(game):
    return tuple(side["score"] for side in board(game)["sides"])


def edges(game, who, viewer="gm"):
    duelists = (each for side in board(game, viewer)["sides"] for each in side["duelists"])
    held = next(each["edges"] for each in duelists if each["name"] == who)
    return {edge["limit"]: edge["number"] for edge in held}


def extra(game, label):
    """What a tactic's check adds to the duel bonus."""
    return game.offer(label).check.extra


def prompt(game):
    return game.view().prompt
