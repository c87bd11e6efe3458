"""Type in a party, paste it or upload it, and see what was read before it is used."""

from collections.abc import Sequence
from typing import Any

import traitlets

from sc_widgets.core.actions import Blank
from sc_widgets.core.characters import Character, Party
from sc_widgets.core.duration import counted
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.skills import is_known
from sc_widgets.files import PASTED, file_name, import_party, to_csv, to_yaml
from sc_widgets.files.reading import Reading
from sc_widgets.files.sheets import SUFFIXES, joined
from sc_widgets.files.sheets.table import Abilities, AbilityQuestion, template
from sc_widgets.library import PartySource, load_party
from sc_widgets.widgets.forms import (
    Form,
    character_form,
    character_from,
    new_key,
    paste_form,
    pasted,
)
from sc_widgets.widgets.panel import Panel, Tap


def _best_skills(character: Character) -> str:
    ranked = sorted(character.skills.items(), key=lambda item: -item[1].bonus)
    more = f" and {len(ranked) - 3} more" if len(ranked) > 3 else ""
    return ", ".join(f"{name} {skill.bonus:+}" for name, skill in ranked[:3]) + more


def _all_skills(character: Character) -> str:
    return ", ".join(
        f"{name} {skill.bonus:+}" + (f" ({counted(skill.ranks, 'rank')})" if skill.ranks else "")
        for name, skill in character.skills.items()
    )


def _figures(character: Character) -> str:
    """All that a preview should show of a sheet, besides its skills."""
    figures = {
        **{short.capitalize(): score for short, score in character.abilities.items()},
        "hp": character.hit_points,
        "AC": character.ac,
        "speed": character.speed,
        **{save.capitalize(): f"{bonus:+}" for save, bonus in character.saves.items()},
    }
    return ", ".join(f"{name} {value}" for name, value in figures.items() if value is not None)


class PartyEditor(Panel):
    """`PartyEditor()` or `PartyEditor("party.csv")`. Observe `value` for the current party."""

    template = "party.html"

    value = traitlets.Instance(Party, allow_none=True)

    def __init__(self, party: PartySource | None = None) -> None:
        super().__init__()
        self._form: Form | None = None
        #: The place in the party of the character whose form is open.
        self._place = 0
        #: What was last uploaded or pasted, until it is used or dropped.
        self._files: Sequence[tuple[str, bytes]] = ()
        self._preview: Reading[Party] | None = None
        self._question = ""
        self.value = None if party is None else load_party(party)
        self.observe(self._changed, "value")
        self.draw()

    def _changed(self, _: object) -> None:
        self._close()
        self.draw()

    def _close(self) -> None:
        self._form, self._files, self._preview, self._question = None, (), None, ""

    def accept(self) -> Party | None:
        """Use the party in the preview, if there is one, and return `value`."""
        if self._question:
            raise SkillChallengeError(
                "First say whether the party's file holds scores or modifiers."
            )
        if self._preview:
            self.value = self._preview.value
            self._changed(None)
        return self.value

    @property
    def _characters(self) -> list[Character]:
        return list(self.value.characters) if self.value else []

    def context(self) -> dict[str, Any]:
        party = self._preview.value if self._preview else self.value
        skills = {skill for each in (party.characters if party else ()) for skill in each.skills}
        return {
            "party": self.value,
            "form": self._form,
            "preview": self._preview,
            "question": self._question,
            "suffixes": ",".join(SUFFIXES),
            "best_skills": _best_skills,
            "all_skills": _all_skills,
            "figures": _figures,
            "custom": sorted(skill for skill in skills if not is_known(skill)),
        }

    def _replace(self, *characters: Character) -> None:
        everyone = self._characters
        everyone[self._place : self._place + 1] = characters
        kept = self.value.to_data() if self.value else {}
        self.value = Party.parse(kept | {"characters": everyone}) if everyone else None
        self._form = None

    def _read(self, files: Sequence[tuple[str, bytes]], abilities: Abilities | None = None) -> None:
        try:
            preview, question = import_party(files, abilities), ""
        except AbilityQuestion as asked:
            preview, question = None, asked.question
        self._form, self._files, self._preview, self._question = None, files, preview, question

    def do_upload(self, tap: Tap) -> None:
        self._read(tap.files)

    def do_paste(self, tap: Tap) -> None:
        hint = "Pathfinder or 5e stat blocks, one after another, or cells from a spreadsheet."
        self._form = paste_form("Paste characters", hint, "read")

    def do_read(self, tap: Tap) -> None:
        self._read([(PASTED, pasted(tap.fields))])

    def do_abilities(self, tap: Tap) -> None:
        if self._question:
            self._read(self._files, "scores" if tap.arg == "scores" else "modifiers")

    def do_use(self, tap: Tap) -> None:
        self.accept()

    def do_join(self, tap: Tap) -> None:
        if self._preview and self.value:
            self.value = joined([self.value, self._preview.value], updating=True)
            self._close()

    def do_template(self, tap: Tap) -> None:
        self.download("party.csv", to_csv(template()))

    def do_download(self, tap: Tap) -> None:
        if self.value:
            self.download(file_name(self.value.name, ".yaml"), to_yaml(self.value))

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
        self._close()
