"""The GM's dashboard: a home page, and the table."""

import os
from typing import Any
from urllib.parse import parse_qs

import ipywidgets

from sc_widgets.core.characters import Party
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.game import Game
from sc_widgets.core.rules import Challenge
from sc_widgets.table.encounter import Encounter
from sc_widgets.table.store import Store
from sc_widgets.widgets.challenge_picker import ChallengePicker
from sc_widgets.widgets.host import Host
from sc_widgets.widgets.lab.page import LabPage
from sc_widgets.widgets.learn.page import LearnPage
from sc_widgets.widgets.page import Page
from sc_widgets.widgets.panel import Panel, Tap, box, show, styled
from sc_widgets.widgets.party_editor import PartyEditor
from sc_widgets.widgets.play_table import PlayTable
from sc_widgets.widgets.quick_start import QuickStart
from sc_widgets.widgets.saved_games import SavedGames
from sc_widgets.widgets.saved_parties import SavedParties
from sc_widgets.widgets.skill_mapper import SkillMapper

TITLE = "Skill challenges"


class TopBar(Panel):
    template = "top_bar.html"

    def __init__(self, dashboard: "Dashboard") -> None:
        super().__init__()
        self._dashboard = dashboard

    def context(self) -> dict[str, Any]:
        dashboard = self._dashboard
        game = dashboard.table.game if dashboard.table else None
        return {
            "playing": bool(dashboard.page.game),
            "in_lab": bool(dashboard.page.lab or dashboard.page.learn),
            "over": bool(game and game.outcome),
            "link": dashboard.link,
            "hosting": dashboard.host.is_open,
            "joins": game.rules.challenge.name if game else "",
        }

    def do_home(self, tap: Tap) -> None:
        self._dashboard.go_home()

    def do_link(self, tap: Tap) -> None:
        dashboard = self._dashboard
        if tap.arg != "chain" or not dashboard.lab.continue_evening(dashboard.page.game):
            dashboard.go_home(link=tap.arg)

    def do_back(self, tap: Tap) -> None:
        if table := self._dashboard.table:
            self._dashboard.resume(table.game.id)

    def do_players(self, tap: Tap) -> None:
        self._dashboard.host.reveal(not self._dashboard.host.is_open)

    def do_theme(self, tap: Tap) -> None:
        page = self._dashboard.page
        dark = page.theme == "dark" if page.theme else page.dark
        page.theme = "light" if dark else "dark"
        self._dashboard.store.set("theme", page.theme)


class Dashboard(ipywidgets.Box):  # type: ignore[misc]
    """`Dashboard()` keeps its games in the user's data folder, or in the `store` given."""

    def __init__(self, store: Store | None = None) -> None:
        self.store = store or Store()
        self.table: PlayTable | None = None
        #: How the next game chosen joins the one on the table, if it does.
        self.link = ""
        self.page = Page()
        self.page.theme = self.store.setting("theme")
        self.top_bar = TopBar(self)
        self.host = Host(self.store)
        self.saved = SavedGames(self.store, self.resume, self._restored)
        self.party = PartyEditor()
        self.parties = SavedParties(self.store, self.party)
        self.picker = ChallengePicker(self.start, "Play", self.store)
        self.mapper = SkillMapper(self._start)
        self.lab = LabPage(self)
        self.learn = LearnPage(self.page)
        self.page.observe(lambda _: self.top_bar.draw(), "learn")
        self.quick_start = QuickStart(self.start)
        self._own = box(
            self.saved,
            self.learn.card,
            self.quick_start,
            self.parties,
            self.party,
            self.lab.card,
            classes="sc-stack sc-narrow",
        )
        self._home = box(
            self._own,
            box(self.mapper, self.picker, classes="sc-stack sc-wide"),
            self.lab,
            self.learn,
            classes="sc-columns",
        )
        super().__init__([self.page, self.top_bar, self.host, self._home])
        styled(self, "sc-stack sc-dashboard")
        self.go_home()
        query = parse_qs(os.environ.get("QUERY_STRING", ""))
        for key, visit in (
            ("game", self.resume),
            ("lab", self.lab.turn_to),
            ("learn", self.learn.turn_to),
        ):
            try:
                if key in query:
                    visit(query[key][0])
            except SkillChallengeError as error:
                self.top_bar.error = str(error)
                self.top_bar.draw()

    def go_home(self, link: str = "") -> None:
        self.link = link
        self.saved.draw()
        self._show(None)

    def start(self, challenge: Challenge, party: Party | None = None) -> None:
        """Start a saved game with the party in the editor, or as part of the table's encounter."""
        party = (
            self.table.game.rules.party
            if self.link and self.table
            else party or self.party.accept()
        )
        if party:
            self.mapper.ask(challenge, party)
        else:
            self._start(challenge, None)

    def _start(self, challenge: Challenge, party: Party | None) -> None:
        if self.link and self.table:
            self._play(self.store.new_game(challenge, party, self.table.game.id, self.link))
        else:
            self._play(self.store.new_game(challenge, party))

    def _restored(self) -> None:
        self.parties.draw()
        self.picker.draw()

    def resume(self, id: str) -> None:
        self._play(self.store.open(id))

    def _play(self, game: Game) -> None:
        linked = self.store.encounter(game.id)
        games = [game if saved.id == game.id else self.store.open(saved.id) for saved in linked]
        encounter = Encounter(games, link="chain" if linked[-1].link == "chain" else "side by side")
        if self.table is None:
            self.table = PlayTable(game)
            self.host.serve(self.table)
            self.table.desk.real = self.store.setting("dice", "none")
            self.table.desk.observe(lambda change: self.store.set("dice", change.new), "real")
            self.table.desk.follow(self._game_changed)
            self.children = (self.page, self.top_bar, self.host, self._home, self.table)
        self.link = ""
        self.table.play(encounter, game)
        self._show(game)

    def _game_changed(self) -> None:
        if self.table and self.page.game:
            self._show(self.table.game)

    def _show(self, game: Game | None) -> None:
        self.lab.leave()
        self.learn.leave()
        self.page.game = game.id if game else ""
        self.page.title = game.rules.challenge.name if game else TITLE
        show(self._home, game is None)
        show(self._own, not self.link)
        if self.table:
            show(self.table, game is not None)
        self.top_bar.draw()
