"""Each sample between two sides of identical players, for the tests and the benchmark."""

import sc_widgets as sc
from sc_widgets.library import catalogue, load_rules

SAMPLES = [id for id, sample in catalogue().items() if sample.rules == "contest"]


def _clone(name, skills, edge):
    attacks = dict.fromkeys(("attack", "ranged_attack", "cmb"), 10 + edge)
    return attacks | {
        "name": name,
        "level": 5,
        "abilities": {"con": 14, "int": 14 + 2 * edge},
        "skills": {skill.replace("(any)", "(cook)"): 10 + edge for skill in skills},
        "ac": 18,
        "cmd": 20,
    }


def mirrored(sample, edge=0, policy="simple", **keys):
    """The challenge and its party, who have `edge` more than the opposition on every roll."""
    rules = load_rules(sample)
    skills = set(rules.challenge.skills_used()) - {"Intelligence", "Grapple"}
    skills = sorted(skill for skill in skills if "attack" not in skill)
    seats = range(len(rules.party_players))
    rivals = [_clone(f"R{n}", skills, 0) for n in seats]
    data = rules.challenge.to_data() | {"opposition": rivals, "opposition_plays": policy}
    return data | keys, [_clone(f"P{n}", skills, edge) for n in seats]


def lead(sample, edge=0, policy="simple", margin=0.02, **keys):
    """The party's wins less its losses, as a share of the games, and the standard error of that."""
    game = mirrored(sample, edge, policy, **keys)
    odds = sc.odds(*game, policy=policy, method="simulated", margin=margin, seconds=600)
    assert "unresolved" not in odds.outcomes
    won, lost = odds.outcomes.get("won", 0), odds.outcomes.get("lost", 0)
    return won - lost, ((won + lost - (won - lost) ** 2) / odds.games) ** 0.5
