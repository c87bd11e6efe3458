"""Queue an evening's scenes, answer what they will ask, and carry each one's marks to the next."""

import json
from contextlib import suppress
from typing import Any

from sc_widgets.core.characters import Party
from sc_widgets.core.errors import SkillChallengeError
from sc_widgets.core.game import Game
from sc_widgets.core.rules import Challenge
from sc_widgets.core.schema import Json
from sc_widgets.design.evening import Carry, Need, carries_of, needs_of, party_for_next, prepared
from sc_widgets.design.listed import stand_ins_in_words
from sc_widgets.files import to_csv
from sc_widgets.library import catalogue, load_challenge, map_skills, party_for, skill_mapping
from sc_widgets.rules import parse_challenge
from sc_widgets.widgets.lab import EVENING
from sc_widgets.widgets.lab.workbench import LabPanel
from sc_widgets.widgets.panel import Tap, whole_number

MAX_SCENES = 30


class EveningPlanner(LabPanel):
    """`EveningPlanner(bench)`. The plan is kept in the store, and its games are saved games."""

    template = "lab/planner.html"

    def set_up(self) -> None:
        self._game: Game | None = None
        #: What the GM has made of each carry: `(kept, carry)`, for the game named.
        self._confirmed: tuple[str, list[tuple[bool, Carry]]] = ("", [])

    @property
    def plan(self) -> Json:
        kept: Json = json.loads(self.bench.store.setting(EVENING, "{}"))
        return {"scenes": [], "answers": {}, "games": []} | kept

    def _keep(self, **changes: object) -> None:
        self.bench.store.set(EVENING, json.dumps(self.plan | changes))

    def _cast(self, plan: Json) -> tuple[list[Challenge], Party | None]:
        scenes = [parse_challenge(data) for data in plan["scenes"]]
        if plan["games"]:
            return scenes, Party.parse(plan["party"])
        return scenes, self.bench.party or (party_for(scenes[0]) if scenes else None)

    def _needs(self, plan: Json) -> list[Need]:
        scenes, party = self._cast(plan)
        return needs_of(scenes, party) if party else []

    def _stand_ins(self, plan: Json) -> list[str]:
        scenes, party = self._cast(plan)
        pairs = (skill_mapping(party, scene) if party else {} for scene in scenes)
        return [stand_ins_in_words(each, None) for each in pairs]

    def _last_game(self, plan: Json) -> Game | None:
        if not plan["games"]:
            return None
        if self._game is None or self._game.id != plan["games"][-1]:
            self._game = self.bench.store.open(plan["games"][-1])
        self._game.refresh()
        return self._game

    def _carries(self, game: Game) -> list[tuple[bool, Carry]]:
        if self._confirmed[0] != game.position:
            self._confirmed = game.position, [(True, carry) for carry in carries_of(game)]
        return self._confirmed[1]

    def context(self) -> dict[str, Any]:
        plan, store = self.plan, self.bench.store
        summaries = {saved.id: saved.summary for saved in store.games()}
        own = [(f"own {d.id}", d.saved["name"]) for d in store.designs() if d.saved]
        context = {
            "scenes": plan["scenes"],
            "played": [summaries.get(id) for id in plan["games"]],
            "choices": [("", "Add a scene"), ("draft", "The one in the editor"), *own]
            + [(id, sample.name) for id, sample in catalogue().items()],
            "answers": plan["answers"],
            "stand_ins": self._stand_ins(plan),
            "needs": [],
            "game": None,
            "carries": [],
            "problem": "",
        }
        try:
            context["needs"] = self._needs(plan)
            context["game"] = game = self._last_game(plan)
            context["carries"] = self._carries(game) if game and game.outcome else []
        except SkillChallengeError as error:
            context["problem"] = str(error)
        return context

    # The queue

    def add(self, challenge: Challenge) -> None:
        scenes = self.plan["scenes"]
        if len(scenes) == MAX_SCENES:
            raise SkillChallengeError(f"An evening holds {MAX_SCENES} scenes at most.")
        self._keep(scenes=[*scenes, challenge.to_data()])
        self.draw()

    def do_add(self, tap: Tap) -> None:
        choice = tap.fields["value"]
        own = {f"own {d.id}": d.saved for d in self.bench.store.designs() if d.saved}
        if choice == "draft":
            self.add(self.bench.challenge)
        elif choice in own or choice in catalogue():
            self.add(load_challenge(own.get(choice, choice)))

    def _reorder(self, order: list[int]) -> None:
        plan, answers = self.plan, {}
        if order[: len(plan["games"])] != list(range(len(plan["games"]))):
            raise SkillChallengeError("That scene has begun, so it keeps its place.")
        for key, answer in plan["answers"].items():
            kind, place, rest = key.split("|", 2)
            with suppress(ValueError):
                answers[f"tactic|{order.index(int(place))}|{rest}" if kind == "tactic" else key] = (
                    answer
                )
        self._keep(scenes=[plan["scenes"][place] for place in order], answers=answers)

    def do_remove(self, tap: Tap) -> None:
        if tap.token == str(count := len(self.plan["scenes"])):
            self._reorder([place for place in range(count) if place != int(tap.arg)])

    def do_move_up(self, tap: Tap) -> None:
        order, place = list(range(len(self.plan["scenes"]))), int(tap.arg)
        order[place - 1 : place + 1] = order[place - 1 : place + 1][::-1]
        self._reorder(order)

    def do_restart(self, tap: Tap) -> None:
        self._keep(games=[])

    def do_answer(self, tap: Tap) -> None:
        plan, typed = self.plan, str(tap.fields["value"]).strip()
        answers = {key: answer for key, answer in plan["answers"].items() if key != tap.arg}
        if tap.arg.startswith("tactic|"):
            answers[tap.arg] = typed
        elif typed:
            answers[tap.arg] = whole_number(typed, "the figure, or nothing to have it assumed")
        self._keep(answers=answers)

    def do_csv(self, tap: Tap) -> None:
        plan = self.plan
        rows = ((*need[1:5], plan["answers"].get(need.key)) for need in self._needs(plan))
        self.download("evening-needs.csv", to_csv([(*Need._fields[1:5], "answer"), *rows]))

    # Between scenes

    def do_keep(self, tap: Tap) -> None:
        carries, place = self._confirmed[1], int(tap.arg)
        carries[place] = bool(tap.fields["value"]), carries[place][1]

    def do_amount(self, tap: Tap) -> None:
        carries, place = self._confirmed[1], int(tap.arg)
        amount = whole_number(tap.fields["value"], "the amount")
        carries[place] = carries[place][0], carries[place][1]._replace(amount=amount)

    def do_skill(self, tap: Tap) -> None:
        carries, place = self._confirmed[1], int(tap.arg)
        carries[place] = (
            carries[place][0],
            carries[place][1]._replace(skill=tap.fields["value"].strip()),
        )

    def do_reward(self, tap: Tap) -> None:
        """Most benefits are only prose, so the GM says what they are worth."""
        if (game := self._last_game(self.plan)) and (who := tap.fields["value"]):
            names = [who] if who in game.rules.party.names else game.rules.party.names
            label = game.rules.challenge.name
            self._carries(game).extend((True, Carry(name, "bonus", label, 2)) for name in names)

    def do_resume(self, tap: Tap) -> None:
        for id in self.plan["games"][-1:]:
            self.bench.on_play(self.bench.store.open(id))

    def do_start(self, tap: Tap) -> None:
        plan, store = self.plan, self.bench.store
        (scenes, party), last = self._cast(plan), self._last_game(plan)
        if party is None or tap.arg != str(len(plan["games"])):
            return
        place = len(plan["games"])
        asked = {need.key for need in needs_of(scenes, party)}
        answers = {key: answer for key, answer in plan["answers"].items() if key in asked}
        scenes, ready = prepared(scenes, party, answers)
        scene = scenes[place]
        if last:
            kept = [carry for keep, carry in self._carries(last) if keep]
            ready = party_for_next(last, scene, kept, ready)
        joins = last.id if last else ""
        game = store.new_game(scene, map_skills(ready, scene), joins, add_sway=not joins)
        self._keep(games=[*plan["games"], game.id], party=party.to_data())
        self.bench.on_play(game)
