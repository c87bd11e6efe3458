"""Screenshots of the dashboard at laptop and phone width, to look at.

python -m tests.browser.look race-to-the-tomb home --actions 12 --out shots
"""

import argparse
import tempfile
from pathlib import Path

from sc_widgets.core.dice import RandomDice
from sc_widgets.table.store import Store
from tests.browser.driver import LAPTOP, PHONE, Server, chromium, open_page


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", nargs="+", help="library ids, or 'home'")
    parser.add_argument("--actions", type=int, default=10, help="how many to play first")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--wait", type=float, default=1, help="seconds to let the odds arrive")
    parser.add_argument("--out", type=Path, required=True)
    options = parser.parse_args()
    scheme = "dark" if options.dark else "light"
    with tempfile.TemporaryDirectory() as data, Server(data) as server, chromium() as browser:
        for sample in options.samples:
            link, ready = server.link, ".sc-sample"
            if sample != "home":
                game = Store(data).new_game(sample)
                game.dice, game.attended = RandomDice(options.seed), False
                for _ in range(options.actions):
                    if not game.outcome:
                        game.play_on()
                link += f"&game={game.id}"
                ready = ".js-plotly-plot .main-svg" if game.view().race else ".sc-turn"
            page = open_page(browser, link, color_scheme=scheme)
            page.wait_for_selector(ready)
            page.wait_for_timeout(1000 * options.wait)
            for name, viewport in (("laptop", LAPTOP), ("phone", PHONE)):
                page.set_viewport_size(viewport)
                page.wait_for_timeout(700)
                path = options.out / f"{sample}-{name}.png"
                page.screenshot(path=path, full_page=True)
                print(path)
            page.close(run_before_unload=True)


if __name__ == "__main__":
    main()
