"""Mangle sample inputs, and let nothing but a `SkillChallengeError` out of a parser.

python -m tests.files.fuzz creatures --seconds 600
"""

import argparse
import random
import re
import time
from contextlib import suppress

import sc_widgets as sc
from sc_widgets.core.expression import expression
from sc_widgets.files import PASTED, import_challenge, import_party
from sc_widgets.files.skill_line import read_skills
from sc_widgets.library import FOLDER
from tests.files import samples

ODD = [*"()[]{}+-,;:.'\"\n\t/\\*#&<>|0x%", "\0", "\u2013", "\u00b2", "\u0663", "\u0130", "\u017f"]
ODD += ["9" * 12, "9" * 5000, "d", "d0", "0", "-1", "null", "[]", "{}", "1e999", "CR 99", "CR 1/0"]


def challenge(name):
    def parse(text):
        sc.new_game(import_challenge(text.encode(), name).value).stat_block()

    return parse


def party(name):
    return lambda text: import_party([(name, text.encode())])


def parsers():
    """Each parser, and the inputs to start from."""
    table = (samples.FOLDER.parent / "party.csv").read_text(encoding="utf-8")
    exports = [samples.text("hero-lab.xml"), samples.character_builder().decode()]
    files = [path.read_text(encoding="utf-8") for path in sorted(FOLDER.glob("*.yaml"))]
    return {
        "dice": (expression, ["2d6 x 10", "-1d4", "(1d8+3)*2", "d% + 2d10 - 1", "3"]),
        "creatures": (party(PASTED), [*map(samples.text, samples.CREATURES)]),
        "blocks": (challenge(PASTED), [*map(samples.text, samples.BLOCKS)]),
        "tables": (party("p.csv"), [table, 'Name,Str,Skills\nAsh,3,"Climb +1 (2 ranks, class)"']),
        "skills": (read_skills, ["Climb +9, Know. (arcana): 12 (5 ranks, class); Swim -1"]),
        "exports": (party(PASTED), [*exports, samples.foundry().decode()]),
        "yaml": (challenge("c.yaml"), [text for text in files if len(text) < 2500]),
    }


def mangled(rng, seeds):
    words = re.findall(r"\w+|\W", rng.choice(seeds))
    for _ in range(rng.choice((1, 1, 2, 3, 6))):
        other = re.findall(r"\w+|\W", rng.choice(seeds))
        start, size = rng.randrange(len(other)), rng.choice((1, 3, 12, 60))
        new = rng.choice(([], [rng.choice(ODD)], other[start : start + size]))
        place = rng.randint(0, len(words))
        words[place : place + rng.choice((0, 1, 1, 4, 40))] = new * rng.choice((1, 1, 1, 2, 30))
    return "".join(words)


def fuzz(name, seed, rounds):
    """Yield each input before it is tried, so that a failure can be shown."""
    (parse, seeds), rng = parsers()[name], random.Random(seed)
    for _ in rounds:
        yield (text := mangled(rng, seeds))
        with suppress(sc.SkillChallengeError):
            parse(text)


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("parser", choices=parsers())
    options.add_argument("--seconds", type=float, default=600, help="of CPU time")
    options.add_argument("--seed", type=int, default=1)
    given = options.parse_args()
    end = time.process_time() + given.seconds
    count, text, slowest, last = 0, "", 0, time.process_time()
    try:
        for text in fuzz(given.parser, given.seed, iter(lambda: time.process_time() < end, False)):  # noqa: B007
            now = time.process_time()
            count, slowest, last = count + 1, max(slowest, now - last), now
    except Exception:
        print(repr(text))
        raise
    print(f"{given.parser}: {count:,} inputs, no fault; the slowest took {slowest:.2f} s")


if __name__ == "__main__":
    main()
