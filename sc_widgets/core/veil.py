"""A players' view with its progress blurred or taken out."""

from sc_widgets.core.view import SIDES, Meter, Npc, View

_WORDS = ("Barely begun", "Under way", "Well along", "Nearly there")


def _quarters(value: int, goal: int) -> int:
    return max(0, min(len(_WORDS) - 1, len(_WORDS) * value // goal))


def _bar(label: str, meter: Meter) -> Meter:
    quarters = _quarters(meter.value, meter.limit or 1)
    return Meter(label, 2 * quarters + 1, 2 * len(_WORDS), meter.tone, _WORDS[quarters])


def _npc(npc: Npc, true: Npc | None) -> Npc:
    """Levels of sway show in how she behaves; progress toward the next one does not."""
    needed = {each.label: each.needed for each in true.standings} if true else {}
    standings = (
        each._replace(earned=_quarters(each.earned, goal), needed=len(_WORDS))
        if (goal := needed.get(each.label))
        else each._replace(earned=0, needed=None)
        for each in npc.standings
    )
    return npc._replace(standings=tuple(standings))


def veiled(view: View, true: View | None) -> View:
    """Given the GM's `true` view, progress shows to the quarter. Without it, not at all."""
    shown = [meter for meter in view.meters if meter.tone in SIDES]
    real = [meter for meter in true.meters if meter.tone in SIDES] if true else []
    bars = (_bar(seen.label, meter) for seen, meter in zip(shown, real, strict=False))
    others = (meter for meter in view.meters if meter.tone == "danger" or meter.text)
    npcs = {npc.name: npc for npc in true.npcs} if true else {}
    return view._replace(
        meters=(*bars, *(meter for meter in others if meter.tone not in SIDES)),
        race=None,
        boards=(),
        npcs=tuple(_npc(npc, npcs.get(npc.name)) for npc in view.npcs),
    )
