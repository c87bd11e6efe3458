"""Type in a party, or upload one."""

from typing import Any

import traitlets

from sc_widgets.core.actions import Blank
from sc_widgets.core.characters import Character, Party
from sc_widgets.core.skills import is_known
from sc_widgets.files import read_party
from sc_widgets.library import PartySource, load_party
from sc_widgets.widgets.forms import Form, character_form, character_from, new_key
from sc_widgets.widgets.panel import Panel, Tap


def _best_skills(character: Character) -> str:
    ranked = sorted(character.skills.items(), key=lambda item: -item[1].bonus)
    more = f" and {len(ranked) - 3} more" if len(ranked) > 3 else ""
    return ", ".join(f"{name} {skill.bonus:+}" for name, skill in ranked[:3]) + more


class PartyEditor(Panel):
    """`PartyEditor()` or `PartyEditor("party.csv")`. Observe `value` for the current party."""

    template = "party.html"

    value = traitlets.Instance(Party, allow_none=True)

    def __init__(self, party: PartySource | None = None) -> None:
        super().__init__()
        self._form: Form | None = None
        #: The place in the party of the character whose form is open.
        self._place = 0
        self.value = None if party is None else load_party(party)
        self.observe(self._changed, "value")
        self.draw()

    def _changed(self, _: object) -> None:
        self._form = None
        self.draw()

    @property
    def _characters(self) -> list[Character]:
        return list(self.value.characters) if self.value else []

    def context(self) -> dict[str, Any]:
        skills = {skill for character in self._characters for skill in character.skills}
        return {
            "party": self.value,
            "form": self._form,
            "best_skills": _best_skills,
            "custom": sorted(skill for skill in skills if not is_known(skill)),
        }

    def _replace(self, *characters: Character) -> None:
        everyone = self._characters
        everyone[self._place : self._place + 1] = characters
        kept = self.value.to_data() if self.value else {}
        self.value = Party.parse(kept | {"characters": everyone}) if everyone else None
        self._form = None

    def do_upload(self, tap: Tap) -> None:
        self.value = read_party(tap.content, tap.fields["filename"])

    def do_add(self, tap: Tap) -> None:
        self._place = len(self._characters)
        self._form = character_form("A new character", ("Save", "save"))

    def do_edit(self, tap: Tap) -> None:
        self._place = int(tap.arg)
        character = self._characters[self._place]
        form = character_form(character.name, ("Save", "save"), character)
        self._form = form._replace(buttons=[*form.buttons, ("Remove", "remove")])

    def do_save(self, tap: Tap) -> None:
        if self._form:
            before = next(iter(self._characters[self._place :]), None)
            self._replace(character_from(tap.filled(), before))

    def do_remove(self, tap: Tap) -> None:
        if self._form:
            self._replace()

    def do_rename(self, tap: Tap) -> None:
        filled = {"name": self.value.name if self.value else ""}
        self._form = Form(
            new_key(), "The party's name", [Blank("name", "Name")], filled, [("Save", "name")]
        )

    def do_name(self, tap: Tap) -> None:
        self.value = self.value and self.value.revised(name=tap.fields["name"])
        self._form = None

    def do_cancel(self, tap: Tap) -> None:
        self._form = None
