"""The secrets of verbal duels."""

from sc_widgets.rules.handbook.duel import edges, slots


def change(data, s):
    for rival in data["opposition"]:
        rival["level"] += 3
        rival["skills"] = {"Linguistics": 30}
        rival["tactics"] = {"wit": "Linguistics"}
        rival["background"] = rival["goals"] = "Changed."
        if "successes" in rival:
            rival["successes"] += 4
        edges.gain(s, rival["name"], "wit", "against logic")
    if "audience" in data:
        data["audience"] |= {"biases": {"logic": -5, "presence": 4}, "seeding_dc": 50}
    if s.rules.total_fact(s[slots.SPEAKER]):
        s.add(slots.DC, 2)
    return data | {
        "time_pressure": 99,
        "backlash": "Other.",
        "benefit": "More.",
        "penalty": "Less.",
    }
