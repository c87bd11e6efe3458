"""Confirm which skill stands for which, when a party meets another game's challenge."""

from collections.abc import Callable
from typing import Any

from sc_widgets.core.actions import pick
from sc_widgets.core.characters import Party
from sc_widgets.core.rules import Challenge
from sc_widgets.files.skill_mapping import map_skills, named_skills, skill_mapping
from sc_widgets.library import ChallengeSource, PartySource, load_challenge, load_party
from sc_widgets.rules import rule_set
from sc_widgets.widgets.forms import new_key
from sc_widgets.widgets.panel import Panel, Tap


class SkillMapper(Panel):
    """`mapper.ask(challenge, party)`. `on_ready` is given both, once the party's skills suit."""

    template = "skill_mapper.html"

    def __init__(self, on_ready: Callable[[Challenge, Party], None]) -> None:
        super().__init__()
        self._on_ready = on_ready
        self._open: tuple[Challenge, Party, dict[str, str]] | None = None
        self._key = ""
        self.draw()

    def ask(self, challenge: ChallengeSource, party: PartySource) -> None:
        """Show the proposal. A party that needs none is passed on at once."""
        challenge, party = load_challenge(challenge), load_party(party)
        proposal = skill_mapping(party, challenge)
        self._open, self._key = (challenge, party, proposal) if proposal else None, new_key()
        self.draw()
        if not proposal:
            self._on_ready(challenge, party)

    def context(self) -> dict[str, Any]:
        if not self._open:
            return {"fields": None}
        challenge, party, proposal = self._open
        theirs = sorted({skill for character in party.characters for skill in character.skills})
        named = named_skills(challenge)
        return {
            "key": self._key,
            "name": challenge.name,
            "game": rule_set(challenge.rules).game.game,
            "named": [skill for skill in proposal if skill in named],
            "fields": {
                new: (pick(new, new, [("", "Untrained"), *dict.fromkeys([old, *theirs])]), old)
                for new, old in proposal.items()
            },
        }

    def do_confirm(self, tap: Tap) -> None:
        if self._open:
            challenge, party, _ = self._open
            self._on_ready(challenge, map_skills(party, challenge, tap.fields))
            self._open = None

    def do_cancel(self, tap: Tap) -> None:
        self._open = None
