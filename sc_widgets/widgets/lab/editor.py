"""The editor: one part of the challenge at a time."""

import json
from typing import Any

from sc_widgets.core.rules import Challenge
from sc_widgets.design.editing.layouts import fits_a_line
from sc_widgets.design.editing.pages import page, page_of, where
from sc_widgets.design.editing.places import Path
from sc_widgets.widgets.lab.workbench import LabPanel
from sc_widgets.widgets.panel import Tap


def _path(tap: Tap) -> Path:
    return tuple(json.loads(tap.arg))


class ChallengeEditor(LabPanel):
    """`ChallengeEditor("race-to-the-tomb")`. `value` is the challenge as it stands."""

    template = "lab/editor.html"

    def set_up(self) -> None:
        self._path: Path = ()
        self._draft = self.bench.draft
        #: Rises when lines come or go, so that a double tap cannot remove two.
        self._shape = 0

    @property
    def value(self) -> Challenge:
        return self.bench.challenge

    def context(self) -> dict[str, Any]:
        draft = self.bench.draft
        self._path = page_of(draft, self._path if draft is self._draft else ())
        self._draft = draft
        elsewhere = [
            (json.dumps(page_of(draft, path)), where(draft, path), words)
            for path, words in draft.problems.items()
            if path[: len(self._path)] != self._path
        ]
        return {
            "page": page(draft, self._path),
            "elsewhere": elsewhere,
            "token": self._shape,
            "id": self.model_id[:8],
        }

    def do_open(self, tap: Tap) -> None:
        self._path = _path(tap)

    def do_type(self, tap: Tap) -> None:
        self.bench.edit(lambda draft: draft.type(_path(tap), tap.fields["value"]))

    def do_rename(self, tap: Tap) -> None:
        self.bench.edit(lambda draft: draft.rename(_path(tap), str(tap.fields["value"])))

    def do_add(self, tap: Tap) -> None:
        typed = str(tap.fields.get("value", "")).strip()
        if (tap.fields and not typed) or not self._fresh(tap):
            return
        path = self.bench.edit(lambda draft: draft.add(_path(tap), typed))
        added = self.bench.draft.root.at(path)
        if not (added.shape.is_scalar or (added.shape.model and fits_a_line(added.model))):
            self._path = added.path

    def do_remove(self, tap: Tap) -> None:
        if self._fresh(tap):
            self.bench.edit(lambda draft: draft.remove(_path(tap)))

    def do_move_up(self, tap: Tap) -> None:
        if self._fresh(tap):
            self.bench.edit(lambda draft: draft.move_up(_path(tap)))

    def _fresh(self, tap: Tap) -> bool:
        if tap.token is None:
            return True
        fresh = tap.token == str(self._shape)
        self._shape += fresh
        return fresh
