"""Parties for playing the samples with scripted dice. Every bonus and save is +10."""

from sc_widgets.rules.handbook.cause import gauge
from tests.rules.handbook.scenes import hero, play, seat, start

SAVES = {"fortitude": 10, "reflex": 10, "will": 10}


def party(number, *skills, **sheet):
    sheet = {"saves": SAVES, "ac": 20, "cmd": 30} | sheet
    names = ("Ash", "Briar", "Cole", "Dara")[:number]
    return [hero(name, dict.fromkeys(skills, 10), **sheet) for name in names]


def sample(id, number, *skills, dice=(), **sheet):
    return start(id, party(number, *skills, **sheet), dice)


def tags(game, who="Ash"):
    return seat(game, who).tags


def counter(game, name):
    return gauge(play(game), name)
