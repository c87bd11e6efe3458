"""What a viewer may read about a target NPC."""

from typing import TYPE_CHECKING

from sc_widgets.core.duration import counted
from sc_widgets.core.events import GM_ONLY, RIVALS, Lens
from sc_widgets.core.play import Play
from sc_widgets.core.rules import KNOWN
from sc_widgets.core.turns import ACTOR
from sc_widgets.core.view import Npc, Row, Standing, Trait
from sc_widgets.rules.handbook import slots, stat_block
from sc_widgets.rules.handbook.cause import holds
from sc_widgets.rules.handbook.schema.influence import Favor, Target
from sc_widgets.rules.handbook.sway import STRENGTH, WEAKNESS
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
    """Each is keyed by its words, so that editing the list cannot pass a discovery to another."""
    listed = [
        *(("biases", "bias", bias.text, bias.modifier) for bias in target.biases),
        *(("strengths", "strength", text, STRENGTH) for text in target.strengths),
        *(("weaknesses", "weakness", text, WEAKNESS) for text in target.weaknesses),
    ]
    return [
        Trait(trial.fact(topic, text), kind, text, modifier, False)
        for topic, kind, text, modifier in listed
    ]


def _favor(favor: Favor) -> str:
    terms = (
        favor.sway and f"{counted(favor.sway, 'step')} of sway",
        favor.completion and f"{favor.completion} completion",
        favor.encounters and counted(favor.encounters, "encounter"),
    )
    return f"{favor.text} ({', '.join(term for term in terms if term)})"


def rows(rules: "Influence", npc: str, lens: Lens, full: bool = False) -> tuple[Row, ...]:
    """The card's lines, or with `full` the whole stat block."""
    target, trial = rules.targets[npc], rules.trials[npc]
    numbers = [f"{name} {bonus:+}" for name, bonus in target.skills.items()]
    numbers += [f"{name.capitalize()} {bonus:+}" for name, bonus in target.saves.items()]
    recognize = (f"{skill} DC {dc}" for skill, dc in target.recognition_dcs(rules.cr).items())
    approaches = (f"{skill}: {dc.note}" for skill, dc in trial.skills.items() if dc.note)

    def in_full(text: str) -> str:
        return text if full else ""

    lines = [
        ("Who", target.vitals, trial.fact("background")),
        ("Appearance", target.appearance, ""),
        ("Manner", target.manner, GM_ONLY),
        ("Recognize", in_full(", ".join(recognize)), GM_ONLY),
        ("Background", target.background, trial.fact("background")),
        ("Goals", target.goals, trial.fact("goals")),
        ("Hidden agenda", target.hidden_agenda, trial.fact("agenda")),
        ("Skills and saves", ", ".join(numbers), GM_ONLY),
        ("Discovery", in_full(stat_block.skill_list(target.discovery, rules.cr)), GM_ONLY),
        *stat_block.skill_lines(trial, "Primary skills", lens),
        ("Responds to", " ".join(approaches), GM_ONLY),
        *(
            (t.kind.capitalize(), in_full(f"{t.text} ({t.modifier:+})"), t.key)
            for t in traits(target, trial)
        ),
        (trial.method.capitalize(), in_full(f"{trial.needed} a step"), trial.fact("goal")),
        ("SQ", in_full(stat_block.qualities(trial, lens)), ""),
        ("Benefit", in_full(stat_block.tiers(target.benefit, lens.gm)), "stakes"),
        ("Penalty", in_full(stat_block.tiers(target.penalty, lens.gm)), "stakes"),
        ("Favors", " ".join(map(_favor, target.favors)), trial.fact("favors")),
        *((name, in_full(text), GM_ONLY) for name, text in target.reactions.items()),
        ("Notes", target.notes, GM_ONLY),
    ]
    return stat_block.visible(lines, lens)


def card(s: "Play[Influence]", npc: str, lens: Lens) -> Npc:
    rules, target, trial = s.rules, s.rules.targets[npc], s.rules.trials[npc]
    automatic = {
        trial.fact("biases", bias.text)
        for bias in target.biases
        if lens.gm and s[ACTOR] and bias.when and holds(s, bias.when, s[ACTOR])
    }
    shown = tuple(
        trait._replace(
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
        if s[KNOWN, "party", trial.fact("background")]:
            known.insert(0, "background")
        lines += (Row("The party knows", ", ".join(known) or "nothing yet"),)
    return Npc(npc, lines, shown, standings)
