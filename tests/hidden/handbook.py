"""The secrets of general challenges, chases and influence scenes."""

from sc_widgets.rules.handbook import slots

PROSE = {"notes", "text", "manner", "goals", "hidden_agenda", "background", "tactics", "note"}


def _changed(value, key=""):
    if isinstance(value, list):
        return [_changed(item, key) for item in value]
    if not isinstance(value, dict):
        return f"{value} Changed." if key in PROSE | {"strengths", "weaknesses"} else value
    if key in ("primary_skills", "bypass_skills", "notice", "discovery"):
        return {f"Other {place}": {"dc": 40 + place} for place in range(len(value) + 1)}
    if key == "objectives":
        return value
    if key == "completion":
        return {method: amount + 7 for method, amount in value.items()}
    return {name: _changed(item, name) for name, item in value.items()}


def change(data, s):
    rules = s.rules
    data = _changed(data)
    for limit in ("demerits", "failures_allowed"):
        if limit in data:
            data[limit] += 2
    if "time_pressure" in data:
        data["time_pressure"] = "99 cycles"
    for threshold in data.get("thresholds", ()):
        threshold["at" if "at" in threshold else "cycle"] += 50
    for rival in (who for who, side in rules.sides.items() if side == "opposition"):
        s.add((slots.AID, rival), 2)
        for target in data.get("targets", ()):
            s[slots.SWAY, rival, target["name"]] = 3
            s.add((slots.INFLUENCE, rival, target["name"]), 1)
    s.add((slots.DC_SHIFT, "completion", ""), 3)
    return data
