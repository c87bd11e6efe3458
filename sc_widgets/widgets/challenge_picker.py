"""Choose a challenge from the library, or upload or paste one."""

from collections.abc import Callable, Sequence
from typing import Any
from uuid import uuid4

import traitlets

from sc_widgets.core.actions import Blank
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.events import GM
from sc_widgets.core.rules import Challenge
from sc_widgets.core.schema import Json, plain
from sc_widgets.files import PASTED, file_name, import_challenge, import_party, to_yaml
from sc_widgets.files.sheets import SUFFIXES
from sc_widgets.library import Sample, catalogue, load_challenge, load_rules
from sc_widgets.reports import stat_block_html
from sc_widgets.table.store import Store
from sc_widgets.widgets.forms import Form, paste_form, pasted
from sc_widgets.widgets.panel import Panel, Tap


def _switches(challenge: Challenge) -> dict[str, bool]:
    return {k: v for k, v in getattr(challenge, "house_rules", ()) if isinstance(v, bool)}


class ChallengePicker(Panel):
    """`ChallengePicker()`. Observe `value`, or pass `on_choose` to hear of every choice."""

    template = "picker.html"

    value = traitlets.Instance(Challenge, allow_none=True)

    def __init__(
        self,
        on_choose: Callable[[Challenge], None] | None = None,
        verb: str = "Choose",
        store: Store | None = None,
    ) -> None:
        super().__init__()
        self._on_choose = on_choose
        self._verb = verb
        self._store = store
        self._kind = ""
        self._opened: Challenge | None = None
        self._visit = 0
        self._form: Form | None = None
        #: What the GM should check in what was just read, and whether it is in no library yet.
        self._notes: tuple[str, ...] = ()
        self._new = False
        self.draw()

    def _own(self) -> dict[str, Json]:
        """What the design lab has saved."""
        return {d.id: d.saved for d in self._store.designs() if d.saved} if self._store else {}

    def _load(self, id: str) -> Challenge:
        own = self._own()
        if id not in own and id not in catalogue():
            raise SkillChallengeError("That challenge has been deleted.")
        return load_challenge(own.get(id, id))

    def context(self) -> dict[str, Any]:
        own = (
            Sample(id, data["name"], data["rules"], "your own", data.get("goal", ""))
            for id, data in self._own().items()
        )
        samples = [*own, *catalogue().values()]
        context = {
            "verb": self._verb,
            "opened": self._opened,
            "visit": self._visit,
            "form": self._form,
        }
        if self._opened:
            switches = _switches(self._opened).items()
            return context | {
                "notes": self._notes,
                "can_keep": bool(self._store and self._new),
                "suffixes": ",".join(SUFFIXES) if hasattr(self._opened, "opposition") else "",
                "sections": load_rules(self._opened).stat_block(GM),
                "switches": [(Blank(k, plain(k).capitalize(), "flag"), on) for k, on in switches],
            }
        return context | {
            "kinds": {"": "All"}
            | {s.rules: plain(s.rules).capitalize() for s in catalogue().values()},
            "kind": self._kind,
            "samples": [sample for sample in samples if self._kind in ("", sample.rules)],
            "chosen": self.value.name if self.value and not self._on_choose else "",
        }

    def _choose(self, challenge: Challenge) -> None:
        if self._on_choose:
            self._on_choose(challenge)
        self.value, self._opened = challenge, None

    def _open(self, challenge: Challenge, notes: tuple[str, ...] = (), new: bool = False) -> None:
        load_rules(challenge)  # What cannot be set up is refused here, not when it is drawn.
        self._opened, self._notes, self._new, self._form = challenge, notes, new, None
        self._visit += 1

    def _oppose(self, files: Sequence[tuple[str, bytes]]) -> None:
        if challenge := self._opened:
            rivals, notes = import_party(files)
            sheets = [character.to_data() for character in rivals.characters]
            self._open(challenge.revised(opposition=sheets), self._notes + notes, new=True)

    def do_kind(self, tap: Tap) -> None:
        self._kind = tap.arg

    def do_choose(self, tap: Tap) -> None:
        self._choose(self._load(tap.arg))

    def do_open(self, tap: Tap) -> None:
        self._open(self._load(tap.arg))

    def do_upload(self, tap: Tap) -> None:
        self._open(*import_challenge(tap.content, tap.fields["filename"]), new=True)

    def do_paste(self, tap: Tap) -> None:
        hint = "A Handbook or hit-points stat block as copied from a page or a PDF, or YAML."
        self._form = paste_form("Paste a challenge", hint, "read")

    def do_read(self, tap: Tap) -> None:
        self._open(*import_challenge(pasted(tap.fields), PASTED), new=True)

    def do_paste_opposition(self, tap: Tap) -> None:
        hint = "Pathfinder or 5e stat blocks, one after another."
        self._form = paste_form("Paste the opposition", hint, "read_opposition")

    def do_read_opposition(self, tap: Tap) -> None:
        self._oppose([(PASTED, pasted(tap.fields))])

    def do_opposition(self, tap: Tap) -> None:
        self._oppose(tap.files)

    def do_cancel(self, tap: Tap) -> None:
        self._form = None

    def do_keep(self, tap: Tap) -> None:
        if self._store and self._opened and self._new:
            self._store.save_design(uuid4().hex, self._opened.to_data(), finished=True)
            self._new = False

    def do_yaml(self, tap: Tap) -> None:
        if challenge := self._opened:
            self.download(file_name(challenge.name, ".yaml"), to_yaml(challenge))

    def do_print(self, tap: Tap) -> None:
        if challenge := self._opened:
            self.download(
                file_name(challenge.name, "-gm-stat-block.html"), stat_block_html(challenge)
            )

    def do_choose_opened(self, tap: Tap) -> None:
        if challenge := self._opened:
            if _switches(challenge):
                stated = challenge.to_data().get("house_rules", {})
                challenge = challenge.revised(house_rules=stated | tap.fields)
            self._choose(challenge)

    def do_back(self, tap: Tap) -> None:
        self._opened = None
