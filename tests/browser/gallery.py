"""Take the manual's screenshots again.

python -m tests.browser.gallery
"""

import tempfile
from pathlib import Path

import sc_widgets as sc
from sc_widgets.core.dice import RandomDice
from sc_widgets.table.seats import Seats
from tests.browser.driver import LAPTOP, PHONE, Server, chromium, open_page

FOLDER = Path(__file__).parents[2] / "docs" / "images"
#: Each picture's sample, seed, and number of actions played.
GAMES = {
    "table": ("race-to-the-tomb", 2, 12),
    "influence": ("would-be-wedding", 1, 30),
    "baseball": ("baseball", 1, 22),
}


def played(store, sample, seed, actions):
    game = store.new_game(sample)
    game.dice, game.attended = RandomDice(seed), False
    for _ in range(actions):
        game.play_on("teamwork")
    return game


def main():
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data, Server(data) as server, chromium() as browser:

        def shoot(name, link, ready, viewport=LAPTOP):
            page = open_page(browser, link, viewport)
            page.wait_for_selector(ready)
            page.wait_for_timeout(6000)  # For the odds.
            page.screenshot(path=FOLDER / f"{name}.png")
            page.close(run_before_unload=True)

        store = sc.Store(data)
        seats, games = Seats(store), {name: played(store, *how) for name, how in GAMES.items()}
        for name, game in games.items():
            shoot(name, f"{server.link}&game={game.id}", ".main-svg")
        shoot("home", server.link, ".sc-sample")
        shoot("lab", f"{server.link}&lab=edit", ".sc-dashboard")
        seats.game = games["table"].id
        acting = next(seat for seat in games["table"].view().seats if seat.status == "acting")
        key = seats.claim(seats.key("table"), acting.name, "")
        shoot("phone", f"{server.address}/?key={key}", ".sc-turn", PHONE)


if __name__ == "__main__":
    main()
