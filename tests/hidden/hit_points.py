"""The secrets of a hit-points challenge: every figure of the challenge's own."""


def change(data, s):
    return data | {
        "hit_points": 999,
        "dc": 3,
        "primary_skills": ["Juggling"],
        "matching_skills": ["Whistling"],
        "damage": {"primary": "9d4", "matching": "8d4", "other": "7d4"},
        "check_failed": "6d4",
        "challenge_lost": "5d4",
        "limit": None,
        "periods": 77,
        "benefit": "Other gains.",
        "penalty": "Other losses.",
        "xp": 7,
    }
