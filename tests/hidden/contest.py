"""The secrets of contests: rivals' numbers, the stakes, hidden rolls and questions' DCs."""

from sc_widgets.rules.handbook.contests import slots
from sc_widgets.rules.handbook.contests.games import poker, recollection


def _changed(rival):
    skills = {
        name: {"bonus": skill["bonus"] + 3} for name, skill in rival.get("skills", {}).items()
    }
    attacks = {key: rival[key] + 3 for key in ("attack", "ranged_attack", "cmb") if key in rival}
    defences = {"ac": 31, "cmd": 32, "hit_points": 99, "level": rival.get("level", 1) + 1}
    return rival | attacks | defences | {"skills": skills}


def change(data, s):
    rules = s.rules
    for who, side in rules.sides.items():
        if side == "opposition":
            s[slots.PENDING, who] = ((5, "push"),)
            s.add((slots.SAPPED, who, "dex"), 2)
            s.add((poker.HOLE, rules.team_of[who]), 7)
    if s[recollection.QUESTION] and not rules.challenge.scaled:
        topic, dc = s[recollection.QUESTION]
        s[recollection.QUESTION] = (topic, dc + 5)
    opposition = [_changed(rival) for rival in data.get("opposition", ())]
    return data | {"opposition": opposition, "benefit": "Another prize.", "penalty": "A forfeit."}
