"""How fast files load, how that grows with their size, and what refusing one costs.

python -m tests.benchmarks.files [YOUR_CHARACTER_FILE ...]
"""

import io
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import sc_widgets as sc
from sc_widgets.files import import_challenge, import_party
from sc_widgets.table import archive
from tests.files import samples

#: Run in a process of its own, so that its peak memory is its own.
REFUSE = """
import resource, sys, time
import sc_widgets as sc
load = getattr(sc, sys.argv[1])
start = time.process_time()
try:
    load(sys.argv[2])
except sc.SkillChallengeError as error:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(time.process_time() - start, peak / (1e6 if sys.platform == "darwin" else 1e3), error)
"""


def cpu_ms(work, *given):
    """The best of five, after one run that loads any library."""
    times = []
    for _ in range(6):
        start = time.process_time()
        work(*given)
        times.append(1000 * (time.process_time() - start))
    return min(times[1:])


def rows(number):
    skills = [f"Craft (kind {n})" for n in range(25)]
    return [["Name", *skills], *([f"Hero {n}", *range(25)] for n in range(number))]


def character_files(times):
    """Each about the size of a real one, or `times` that."""
    gear = '<item name="Rope" quantity="1"><description>' + "Hemp. " * 40 + "</description></item>"
    power = {"name": "Spell", "type": "spell", "system": {str(n): {"value": n} for n in range(60)}}
    actor = json.loads(samples.foundry())
    actor["items"] += [power] * 100 * times
    table = "\n".join(",".join(map(str, row)) for row in rows(6 * times))
    block = samples.text("pathfinder.txt")
    return {
        "hero-lab.xml": samples.text("hero-lab.xml")
        .replace("<feats>", gear * 300 * times + "<feats>")
        .encode(),
        "builder.dnd4e": samples.character_builder().replace(
            b"<Details>", gear.encode() * 300 * times + b"<Details>"
        ),
        "foundry.json": json.dumps(actor).encode(),
        "party.csv": table.encode(),
        "party.xlsx": samples.workbook(Party=rows(6 * times)),
        "party.yaml": sc.to_yaml(import_party([("p.csv", table.encode())]).value).encode(),
        "blocks.txt": "\n".join(
            block.replace("Wren", f"Wren {n}").replace("GRAVE", f"GRAVE {n}")
            for n in range(3 * times)
        ).encode(),
    }


def zipped(name, megabytes):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as book, book.open(name, "w") as part:
        for _ in range(megabytes):
            part.write(b" " * 10**6)
    return packed.getvalue()


def oversized():
    """For each limit: a file's name, the function that is given it, and what makes it."""
    pairs = zip("abcdefgh", "bcdefghi", strict=True)
    aliases = "a: &a [x, x]\n" + "".join(f"{b}: &{b} [{f'*{a}, ' * 9}]\n" for a, b in pairs)
    entities = '<!DOCTYPE a [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><a>&b;</a>'
    dice = "{name: X, rules: general, primary_skills: [Climb], backlash: {damage: 999999d999999}}"
    return [
        ("20-MB.json", "load_party", lambda: b" " * 20_000_000),
        ("many-values.json", "load_party", lambda: b"[" + b"[]," * 2_000_000),
        ("deep.json", "load_party", lambda: b"[" * 300_000),
        ("many-tags.xml", "load_party", lambda: b"<a>" * 2_000_000),
        ("entities.xml", "load_party", entities.encode),
        ("aliases.yaml", "load_challenge", aliases.encode),
        ("deep.yaml", "load_challenge", lambda: b"[" * 400_000),
        ("many-values.yaml", "load_challenge", lambda: b"- {a: b}\n" * 50_000),
        ("many-dice.yaml", "load_challenge", dice.encode),
        ("many-cells.csv", "load_party", lambda: (b"1," * 500 + b"\n") * 490),
        (
            "many-characters.csv",
            "load_party",
            lambda: "\n".join(f"{r[0]},{r[1]}" for r in rows(900)).encode(),
        ),
        ("many-cells.xlsx", "load_party", lambda: samples.workbook(Party=rows(2000))),
        ("unpacks-to-200-MB.xlsx", "load_party", lambda: zipped("xl/sharedStrings.xml", 200)),
        ("long-paste.txt", "load_challenge", lambda: b"Goal A\n" * 70_000),
        ("unpacks-to-200-MB.scgame", "load_game", lambda: zipped("games/1.json", 200)),
    ]


def report(label, figure, target, met=True):
    print(f"{label:<44}{figure:>26}   {target}{'' if met else '  MISS'}")


def loading(own):
    for path in own:
        took = cpu_ms(import_party, [(path.name, path.read_bytes())])
        report(f"Load {path.name}", f"{took:.1f} ms", "200 ms", took <= 200)
    small, large = character_files(1), character_files(10)
    for name in small:
        one, ten = (cpu_ms(import_party, [(name, each[name])]) for each in (small, large))
        figure = f"{one:.1f} ms; x10: {ten / one:.1f} times"
        label = f"Load {name} ({len(small[name]) / 1000:.0f} kB)"
        report(label, figure, "200 ms; about 10 times", one <= 200 and ten <= 12 * one)
    for name in samples.BLOCKS:
        took = cpu_ms(import_challenge, samples.text(name).encode(), name)
        report(f"Read the pasted {name}", f"{took:.1f} ms", "100 ms", took <= 100)


def refusing(folder):
    for name, function, content in oversized():
        (folder / name).write_bytes(content())
        command = [sys.executable, "-c", REFUSE, function, folder / name]
        seconds, peak = map(float, subprocess.check_output(command).split()[:2])
        figure = f"{seconds:.2f} s, {peak:.0f} MB"
        report(f"Refuse {name}", figure, "1 s, 200 MB", seconds <= 1 and peak <= 200)
        (folder / name).unlink()


def exporting(folder):
    endless = {"name": "Long", "rules": "general", "cr": 5, "primary_skills": ["Climb"]}
    for actions in (60, 2000):
        game = sc.new_game(endless | {"completion": {"successes": 9999}}, seed=1, attended=False)
        for _ in range(actions):
            game.play_on()
        for make in (sc.recap_html, sc.recap_markdown, sc.recap_csv, archive.game_file):
            size, took = len(make(game)) / 1000, cpu_ms(make, game)
            report(f"{make.__name__}, {actions:,} actions", f"{took:.0f} ms, {size:,.0f} kB", "")
        start = time.process_time()
        archive.restore_file(sc.Store(folder), archive.game_file(game), "long.scgame")
        report(
            f"Pack and restore, {actions:,} actions",
            f"{1000 * (time.process_time() - start):.0f} ms",
            "",
        )


def main():
    report("CPU time", "Measured", "Target")
    with tempfile.TemporaryDirectory() as folder:
        # A child starts with its parent's peak memory, so this comes while that is still small.
        refusing(Path(folder))
        loading(map(Path, sys.argv[1:]))
        exporting(Path(folder))


if __name__ == "__main__":
    main()
