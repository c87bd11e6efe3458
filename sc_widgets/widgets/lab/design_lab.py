"""The whole design lab, on one screen."""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any

import ipywidgets

from sc_widgets.core.errors import unknown
from sc_widgets.core.game import Game
from sc_widgets.core.rules import Challenge
from sc_widgets.files import file_name, to_yaml
from sc_widgets.library import ChallengeSource, PartySource
from sc_widgets.reports import stat_block_html
from sc_widgets.table import new_game
from sc_widgets.table.encounter import Encounter
from sc_widgets.table.store import Store
from sc_widgets.widgets.lab.comparison import SystemComparison
from sc_widgets.widgets.lab.editor import ChallengeEditor
from sc_widgets.widgets.lab.explorer import Explorer
from sc_widgets.widgets.lab.planner import EveningPlanner
from sc_widgets.widgets.lab.preview import DraftOdds, DraftStatBlock, Sliders
from sc_widgets.widgets.lab.review import Review
from sc_widgets.widgets.lab.shelf import Shelf
from sc_widgets.widgets.lab.tuner import Tuner
from sc_widgets.widgets.lab.workbench import LabPanel, Workbench
from sc_widgets.widgets.panel import Tap, box, show, styled
from sc_widgets.widgets.play_table import PlayTable

#: The tabs that work on the draft, and the pages that stand alone.
TABS = ("edit", "tune", "explore", "compare")
SHELF, EVENING, TABLE = "library", "evening", "table"


class _Bar(LabPanel):
    def __init__(self, lab: "DesignLab") -> None:
        self._lab = lab
        super().__init__(lab.bench)

    def context(self) -> dict[str, Any]:
        return {"bench": self.bench, "draft": self.bench.draft, "tab": self._lab.tab, "tabs": TABS}

    def do_tab(self, tap: Tap) -> None:
        self._lab.turn_to(tap.arg)


class _Tabs(_Bar):
    template = "lab/tabs.html"


class _Toolbar(_Bar):
    template = "lab/toolbar.html"

    def do_back(self, tap: Tap) -> None:
        self._lab.turn_to(self._lab.came_from)

    def do_undo(self, tap: Tap) -> None:
        self.bench.edit(lambda draft: draft.undo())

    def do_redo(self, tap: Tap) -> None:
        self.bench.edit(lambda draft: draft.redo())

    def do_save(self, tap: Tap) -> None:
        self.bench.save()

    def do_play(self, tap: Tap) -> None:
        self.bench.play()

    def do_yaml(self, tap: Tap) -> None:
        challenge = self.bench.challenge
        self.download(file_name(challenge.name, ".yaml"), to_yaml(challenge))

    def do_print(self, tap: Tap) -> None:
        challenge = self.bench.challenge
        page = stat_block_html(new_game(challenge, self.bench.players))
        self.download(file_name(challenge.name, ".html"), page)


class DesignLab(ipywidgets.Box):  # type: ignore[misc]
    """`DesignLab("race-to-the-tomb", "party.csv")`, or `DesignLab()` for the last draft.

    `challenge` is the design as it stands. The parts are attributes: `editor`, `odds`,
    `sliders`, `review`, `tuner`, `explorer`, `comparison`, `planner` and `shelf`. A game is
    played in place, unless `on_play` takes it.
    """

    def __init__(
        self,
        challenge: ChallengeSource | None = None,
        party: PartySource | None = None,
        *,
        store: Store | None = None,
        executor: Executor | None = None,
        on_play: Callable[[Game], None] | None = None,
    ) -> None:
        self.bench = bench = Workbench(challenge, party, store)
        bench.on_play = on_play or self._play
        self.tab = self.came_from = SHELF if bench.blank else "edit"
        #: Called when another tab is turned to.
        self.on_turn: Callable[[], None] = lambda: None
        self.table: PlayTable | None = None
        self._draft = bench.draft
        # Panels follow a change in the order in which they are made, so the odds start first.
        self.odds = DraftOdds(bench)
        self.sliders = Sliders(bench)
        self.editor = ChallengeEditor(bench)
        self.toolbar, self.tabs = _Toolbar(self), _Tabs(self)
        self.review, self.stat_block = Review(bench), DraftStatBlock(bench)
        self.tuner = Tuner(bench, executor=executor)
        self.explorer = Explorer(bench, executor=executor)
        self.comparison = SystemComparison(bench, executor=executor)
        self.planner, self.shelf = EveningPlanner(bench), Shelf(bench)
        parts = (self.editor, self.tuner, self.explorer, self.comparison, self.shelf, self.planner)
        self._parts = dict(zip((*TABS, SHELF, EVENING), parts, strict=True))
        # Only a box can be hidden once it is on the page.
        self._boxes = {tab: box(part) for tab, part in self._parts.items()} | {TABLE: box()}
        side = box(self.sliders, self.review, self.stat_block, classes="sc-stack sc-side")
        main = box(*(self._boxes[tab] for tab in TABS), classes="sc-stack sc-work")
        self._design = box(
            box(self.tabs, self.odds, classes="sc-strip"), box(main, side, classes="sc-columns")
        )
        super().__init__(
            [self.toolbar, self._design, *map(self._boxes.get, (SHELF, EVENING, TABLE))]
        )
        styled(self, "sc-stack sc-lab")
        bench.follow(self._changed)
        self.turn_to(self.tab)

    @property
    def challenge(self) -> Challenge:
        """Raises `SkillChallengeError` while a field is marked."""
        return self.bench.challenge

    def turn_to(self, tab: str) -> None:
        """Show "edit", "tune", "explore", "compare", "library" or "evening"."""
        if tab not in self._parts:
            raise unknown("tab", tab, self._parts)
        self.tab = self.came_from = tab
        self._show()

    def close(self) -> None:
        for study in (self.tuner, self.explorer.panel, self.comparison.panel):
            study.cancel()
        self.odds.close()
        if self.table:
            self.table.odds.close()
        super().close()

    def _changed(self) -> None:
        if self.bench.draft is not self._draft:
            self._draft = self.bench.draft
            self.turn_to("edit")

    def _play(self, game: Game) -> None:
        if self.table is None:
            self.table = PlayTable(game)
            self._boxes[TABLE].children = (self.table,)
        self.table.play(Encounter([game]), game)
        self.tab = TABLE
        self._show()

    def _show(self) -> None:
        show(self._design, self.tab in TABS)
        for tab, part in self._parts.items():
            panel: Any = getattr(part, "panel", part)
            panel.asleep = tab != self.tab
            panel.draw()
        for tab, holder in self._boxes.items():
            show(holder, tab == self.tab)
        self.toolbar.draw()
        self.tabs.draw()
        self.on_turn()
