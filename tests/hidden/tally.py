"""The secrets of a tally: its limits, DCs, skills and stakes."""


def change(data, s):
    return data | {
        "successes": 41,
        "failures": 42,
        "dc": 43,
        "skills": {"Juggling": {"dc": 44, "max_successes": 2}},
        "support_skills": ["Whistling"],
        "max_successes": 9,
        "benefit": "Other gains.",
        "penalty": "Other losses.",
        "xp": 7,
    }
