"""A challenge of every kind with a marker in each secret.

Each marker is listed under the fact that reveals it, or under `NEVER` if only the GM may see it.
"""

import re

import sc_widgets as sc
from sc_widgets.core.gm import Reveal
from sc_widgets.core.play import Play
from sc_widgets.core.rules import KNOWN

NEVER = "gm"
STAKES = {"benefit": "Zqbenefit", "notes": "Zqnotes"}
COMMON = {"stakes": ["Zqbenefit"], NEVER: ["Zqnotes"]}
SKILLS = {"Zqskill": 613, "Climb": 613}
RIVAL = {"name": "Rook", "level": 5, "skills": {"Zqskill": 3, "Climb": 547, "Bluff": 547}}


def _sample(id, **changes):
    return sc.load_challenge(id).to_data() | STAKES | changes


PLANTED = {
    "general": (
        STAKES
        | {
            "name": "The vault",
            "rules": "general",
            "cr": 5,
            "primary_skills": SKILLS,
            "completion": {"progress": 739},
            "time_pressure": "827 cycles",
            "demerits": 941,
            "thresholds": [{"at": 389, "text": "Zqthreshold"}],
            "counters": {"Zqcounter": {"public": False}},
            "actions": [{"name": "Zqaction", "effects": [{"say": "Done."}]}],
        },
        COMMON
        | {
            "|skill|Zqskill": ["Zqskill"],
            "|dc": [613],
            "goal": [739],
            "deadline": [827],
            "limits": [941],
            "threshold|389|None": ["Zqthreshold", 389],
            "counter|Zqcounter": ["Zqcounter"],
            "action|Zqaction": ["Zqaction"],
        },
    ),
    "chase": (
        STAKES
        | {
            "name": "The long road",
            "rules": "chase",
            "cr": 5,
            "primary_skills": SKILLS,
            "completion": {"squares": 739},
            "opposition": [RIVAL],
            "obstacles": [
                {
                    "name": "Zqobstacle",
                    "squares": 389,
                    "bypass_skills": {"Zqbypass": 827},
                    "effect": [{"damage": "941"}],
                }
            ],
        },
        COMMON
        | {
            "rivals": [547],
            "|skill|Zqskill": [],
            "|dc": [613],
            "goal": [739],
            "Zqobstacle|known": ["Zqobstacle", 389],
            "Zqobstacle|skill|Zqbypass": ["Zqbypass"],
            "Zqobstacle|dc": [827],
            "Zqobstacle|effect": [941],
        },
    ),
    "influence": (
        STAKES
        | {
            "name": "The reception",
            "rules": "influence",
            "cr": 20,
            "phases": 3,
            "opposition": [RIVAL | {"skills": {"Climb": 547}}],
            "objectives": [{"text": "Zqscheme", "npc": "Ann", "side": "opposition"}],
            "events": [{"name": "Zqevent", "phase": 3, "text": "A toast."}],
            "targets": [
                {
                    "name": "Ann",
                    "manner": "Zqmanner",
                    "background": "Zqbackground",
                    "recognize": {"Sense Motive": 283},
                    "goals": "Zqgoals",
                    "hidden_agenda": "Zqagenda",
                    "discovery": {"Zqdiscovery": 827},
                    "primary_skills": SKILLS,
                    "biases": [{"text": "Zqbias", "modifier": 2}],
                    "strengths": ["Zqstrength"],
                    "weaknesses": ["Zqweakness"],
                    "favors": [{"text": "Zqfavor", "sway": 1}],
                    "completion": {"progress": 739},
                }
            ],
        },
        COMMON
        | {
            NEVER: ["Zqnotes", "Zqmanner", "Zqscheme", "Zqevent", "Zqdiscovery", 827, 283],
            "Ann|background": ["Zqbackground"],
            "Ann|goals": ["Zqgoals"],
            "Ann|agenda": ["Zqagenda"],
            "Ann|skill|Zqskill": ["Zqskill"],
            "Ann|dc": [613],
            "Ann|biases|Zqbias": ["Zqbias"],
            "Ann|strengths|Zqstrength": ["Zqstrength"],
            "Ann|weaknesses|Zqweakness": ["Zqweakness"],
            "Ann|favors": ["Zqfavor"],
            "Ann|goal": [739],
            "rivals": [547],
        },
    ),
    "verbal-duel": (
        _sample(
            "law-and-order-in-the-court",
            time_pressure="827 cycles",
            audience={"size": "medium", "biases": {"spurious argument": 5}},
            opposition=[
                {
                    "name": "Rook",
                    "skills": {"Bluff": 547},
                    "tactics": {"polite befuddlement": "Bluff"},
                    "successes": 739,
                    "goals": "Zqgoals",
                }
            ],
        ),
        COMMON
        | {"goal": [739], "deadline": [827], "biases": [r"spurious argument \+5"], "rivals": [547]}
        | {NEVER: ["Zqnotes", "Zqgoals"]},
    ),
    "contest": (
        _sample("cooking-competition", opposition=[RIVAL | {"skills": {"Profession (cook)": 547}}]),
        COMMON | {"rivals": [547]},
    ),
    "hit-points": (
        _sample("a-buyer-in-need", hit_points=739, dc=613, periods=827, primary_skills=["Zqskill"]),
        COMMON | {"hit points": [739], "dc": [613], "skills": ["Zqskill"], "deadline": [827]},
    ),
    "tally": (
        _sample("rooftop-pursuit", skills=SKILLS, successes=739, failures=941, reveal=[])
        | {"max_successes": None},
        COMMON | {"limits": [739, 941], "skills": ["Zqskill"], "dcs": [613]},
    ),
    "breakthroughs": (_sample("the-missing-cacique"), COMMON),
    "composite": (_sample("over-the-white-pass"), COMMON),
}


def found(marker, text):
    """A number counts only where it stands alone, and not within an id or a time."""
    return bool(re.search(rf"(?<![\w.]){marker}(?!\w|\.\d)", text))


def play_in_secret(game):
    """Let the opposition and the clock run, and hide again whatever that discloses."""
    for _ in range(4):
        game.act(game.rules.read({"kind": "end-cycle"}))
        if game.outcome:
            game.undo()
    for fact in game.rules.facts(Play(game.rules, game.state)):
        if game.state[KNOWN, "party", fact]:
            game.act(Reveal(fact=fact, hide=True))
