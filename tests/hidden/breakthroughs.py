"""The secrets of a breakthroughs challenge, whose skills, limits and targets are all declared."""


def change(data, s):
    return data | {
        "benefit": "Other gains.",
        "penalty": "Other losses.",
        "xp": 7,
        "targets": s.rules.targets,
        "expected_bonuses": {"specialist": 40, "decent": 30, "incompetent": 20},
    }
