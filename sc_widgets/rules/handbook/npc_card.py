"""What a viewer may read about a target NPC."""

from typing import TYPE_CHECKING

from sc_widgets.core.duration import counted
from sc_widgets.core.events import GM_ONLY, RIVALS, Lens
from sc_widgets.core.play import Play
from sc_widgets.core.rules import KNOWN
from sc_widgets.core.turns import ACTOR
from sc_widgets.core.view import Npc, Row, Standing, Trait
from sc_widgets.rules.handbook import effects, slots, stat_block
from sc_widgets.rules.handbook.schema.influence import Favor, Target
from sc_widgets.rules.handbook.social import STRENGTH, WEAKNESS
from sc_widgets.rules.handbook.trial import Trial

if TYPE_CHECKING:
    from sc_widgets.rules.handbook.influence import Influence

#: An NPC's secrets, besides her skills and traits.
SECRETS = {
    "background": "background",
    "goals": "goals",
    "agenda": "hidden agenda",
    "favors": "favors",
    "goal": "the completion needed",
    "dc": "the DCs",
}


def traits(target: Target, trial: Trial) -> list[Trait]:
    listed = [("biases", "bias", [(bias.text, bias.modifier) for bias in target.biases])]
    listed.append(("strengths", "strength", [(text, STRENGTH) for text in target.strengths]))
    listed.append(("weaknesses", "weakness", [(text, WEAKNESS) for text in target.weaknesses]))
    return [
        Trait(trial.fact(topic, place), kind, text, modifier, False)
        for topic, kind, entries in listed
        for place, (text, modifier) in enumerate(entries)
    ]


def _favor(favor: Favor) -> str:
    worth = [counted(favor.sway, "step") + " of sway"] * bool(favor.sway)
    worth += [f"{favor.completion} completion"] * bool(favor.completion)
    worth += [counted(favor.encounters, "encounter")] * bool(favor.encounters)
    return f"{favor.text} ({', '.join(worth)})"


def rows(rules: "Influence", npc: str, lens: Lens, full: bool = False) -> tuple[Row, ...]:
    """The card's lines, or with `full` the whole stat block."""
    target, trial = rules.targets[npc], rules.trials[npc]
    numbers = [f"{name} {bonus:+}" for name, bonus in target.skills.items()]
    numbers += [f"{name.capitalize()} {bonus:+}" for name, bonus in target.saves.items()]
    recognize = (f"{skill} DC {dc or 13 + rules.cr}" for skill, dc in target.recognize.items())
    approaches = (f"{skill}: {dc.note}" for skill, dc in trial.skills.items() if dc.note)
    lines = [
        ("Who", target.vitals, trial.fact("background")),
        ("Appearance", target.appearance, ""),
        ("Manner", target.manner, GM_ONLY),
        ("Recognize", ", ".join(recognize) * full, GM_ONLY),
        ("Background", target.background, trial.fact("background")),
        ("Goals", target.goals, trial.fact("goals")),
        ("Hidden agenda", target.hidden_agenda, trial.fact("agenda")),
        ("Skills and saves", ", ".join(numbers), GM_ONLY),
        ("Discovery", stat_block.skill_list(target.discovery, rules.cr) * full, GM_ONLY),
        *stat_block.skill_lines(trial, "Primary skills", lens),
        ("Responds to", " ".join(approaches), GM_ONLY),
        *(
            (t.kind.capitalize(), f"{t.text} ({t.modifier:+})" * full, t.key)
            for t in traits(target, trial)
        ),
        (trial.method.capitalize(), f"{trial.needed} a step" * full, trial.fact("goal")),
        ("SQ", stat_block.qualities(trial, lens) * full, ""),
        ("Benefit", stat_block.tiers(target.benefit) * full, "stakes"),
        ("Penalty", stat_block.tiers(target.penalty) * full, "stakes"),
        ("Favors", " ".join(map(_favor, target.favors)), trial.fact("favors")),
        *((name, text * full, GM_ONLY) for name, text in target.reactions.items()),
        ("Notes", target.notes, GM_ONLY),
    ]
    return stat_block.visible(lines, lens)


def card(s: "Play[Influence]", npc: str, lens: Lens) -> Npc:
    rules, target, trial = s.rules, s.rules.targets[npc], s.rules.trials[npc]
    automatic = {
        trial.fact("biases", place)
        for place, bias in enumerate(target.biases)
        if lens.gm and s[ACTOR] and bias.when and effects.holds(s, bias.when, s[ACTOR])
    }
    shown = tuple(
        trait._replace(
            # A trait's key holds its place in the list, which would hint at the others.
            key=trait.key if lens.gm else "",
            discovered=s[KNOWN, "party", trait.key],
            automatic=trait.key in automatic,
        )
        for trait in traits(target, trial)
        if lens.sees(trait.key)
    )
    needed = trial.needed if lens.sees(trial.fact("goal")) else None
    standings = tuple(
        Standing(
            pool,
            rules.side_of(pool),
            s[slots.SWAY, pool, npc],
            s[slots.INFLUENCE, pool, npc],
            needed,
        )
        for pool in rules.pools(trial=trial)
        if rules.side_of(pool) == "party" or lens.sees(RIVALS)
    )
    lines = rows(rules, npc, lens)
    if lens.gm:
        known = [skill for skill in trial.skills if s[KNOWN, "party", trial.fact("skill", skill)]]
        known = ["background"] * s[KNOWN, "party", trial.fact("background")] + known
        lines += (Row("The party knows", ", ".join(known) or "nothing yet"),)
    return Npc(npc, lines, shown, standings)
