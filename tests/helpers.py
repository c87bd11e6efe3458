"""Short ways to set a scene and to play it."""

import random

import sc_widgets as sc
from sc_widgets.core.dice import ScriptedDice

SHORT_CUTS = ("end-challenge", "auto-play")


def scripted(challenge, party=None, dice=(), begin=True):
    """A game in listed order whose dice and rulings come from a script."""
    game = sc.new_game(challenge, party, dice=ScriptedDice(dice), attended=False)
    if begin:
        game.act(game.rules.read({"kind": "begin", "listed": True}))
    return game


def do(game, action, /, *dice, **fields):
    """Take an action, or the offer with that label, and check that it used exactly these dice."""
    game.dice.script.extend(dice)
    game.act(action, **fields)
    assert not game.dice.script, f"unused dice: {list(game.dice.script)}"


def log_text(game, viewer="gm"):
    return "\n".join(line.text for line in game.log(viewer))


def random_action(game, rng: random.Random):
    """Any legal action, mostly the characters' own, with its choices filled in at random."""
    legal = [o for o in game.offers() if not o.refusal and o.action.kind not in SHORT_CUTS]
    assert any(offer.group == "main" for offer in legal), f"stuck at: {game.view().prompt}"
    weights = [{"main": 20, "more": 3, "gm": 1}[offer.group] for offer in legal]
    offer = rng.choices(legal, weights)[0]
    choices = {
        blank.name: rng.choice(blank.options)[0] or None
        for blank in offer.blanks
        if blank.kind in ("choice", "suggest") and blank.options
    }
    if offer.action.kind == "note":
        choices["text"] = "A note"
    return offer.action, choices


def play_at_random(game, rng, actions):
    """Take up to this many random actions. A refused choice must change nothing."""
    for _ in range(actions):
        if game.outcome:
            return
        action, choices = random_action(game, rng)
        before = game.state
        try:
            game.act(action, **choices)
        except sc.SkillChallengeError:
            assert choices, f"{action!r} was offered as legal"
            assert game.state == before
