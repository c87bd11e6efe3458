"""Where a design begins: a kind and a level, a draft, a sample or a file."""

from typing import Any

from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.design.editing.draft import Draft
from sc_widgets.design.editing.starters import KINDS, new_data
from sc_widgets.files import read_challenge
from sc_widgets.library import catalogue, load_challenge
from sc_widgets.library.parties import MAX_LEVEL
from sc_widgets.widgets.lab.workbench import USUAL_LEVEL, LabPanel
from sc_widgets.widgets.panel import Tap, whole_number


class Shelf(LabPanel):
    """`Shelf(bench)`: the user's own challenges, and new ones."""

    template = "lab/shelf.html"

    def set_up(self) -> None:
        self._level = ""
        self._doomed = ""

    def _usual_level(self) -> int:
        return min(MAX_LEVEL, self.bench.party.level) if self.bench.party else USUAL_LEVEL

    def context(self) -> dict[str, Any]:
        return {
            "kinds": KINDS,
            "level": self._level,
            "usual": self._usual_level(),
            "designs": self.bench.store.designs(),
            "doomed": self._doomed,
            "samples": [
                ("", "Start from a sample"),
                *((s.id, s.name) for s in catalogue().values()),
            ],
        }

    def do_level(self, tap: Tap) -> None:
        self._level = str(tap.fields["value"]).strip()

    def do_new(self, tap: Tap) -> None:
        typed = self._level or self._usual_level()
        data = new_data(
            tap.arg, typed if "/" in str(typed) else whole_number(typed, "a CR or level")
        )
        if problems := Draft(data).problems:
            raise SkillChallengeError(f"CR or level: {next(iter(problems.values()))}")
        self.bench.open(data)

    def do_sample(self, tap: Tap) -> None:
        if tap.fields["value"] in catalogue():
            self.bench.open(load_challenge(tap.fields["value"]).to_data())

    def do_upload(self, tap: Tap) -> None:
        self.bench.open(read_challenge(tap.content, tap.fields["filename"]).to_data())

    def do_open(self, tap: Tap) -> None:
        for design in self.bench.store.designs():
            if design.id == tap.arg:
                self.bench.open(design.draft, design.id, design.saved)

    def do_doom(self, tap: Tap) -> None:
        self._doomed = tap.arg

    def do_delete(self, tap: Tap) -> None:
        self.bench.store.delete_design(tap.arg)
        if tap.arg == self.bench.id:
            self.bench.saved, self.bench.blank = None, True
