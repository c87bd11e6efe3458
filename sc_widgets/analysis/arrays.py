"""One cycle of the exact odds with NumPy, for when there are many positions at once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sc_widgets.analysis.budget import OverBudgetError
from sc_widgets.analysis.memo import Memo, Programme
from sc_widgets.analysis.packing import STEP, WORD
from sc_widgets.analysis.passage import NEGLIGIBLE, Passage, Spread
from sc_widgets.analysis.trees import BUSY, CHOOSING, NEW_CYCLE, OVER, Effect, Plan
from sc_widgets.core.play import OUTCOME
from sc_widgets.core.rules import TIER
from sc_widgets.core.turns import CYCLE

Words = NDArray[np.uint64]
Places = NDArray[np.intp]

#: The most words in one batch, at 8 bytes each.
MAX_WORDS = 6_000_000
#: The work of a step: so much, and 1 more for so many words handled.
STEP_COST, WORDS_PER_UNIT = 120, 150
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
_HALF_WORD = np.uint64(WORD // 2)


def to_words(numbers: Iterable[int], width: int) -> Words:
    """A column for each number, with its lowest word on top."""
    data = b"".join([number.to_bytes(width * 8, "little") for number in numbers])
    return np.frombuffer(data, "<u8").reshape(-1, width).T.copy()


def to_numbers(words: Words) -> list[int]:
    data, size = words.T.astype("<u8").tobytes(), len(words) * 8
    return [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]


def group(rows: Iterable[Words], count: int) -> tuple[Places, Places]:
    """One column of each distinct kind, and for every column the number of its kind.

    Columns are compared by a 64-bit hash, which is put in a table to avoid sorting.
    """
    hashes = np.zeros(count, np.uint64)
    for row in rows:
        hashes ^= row
        hashes ^= hashes >> _HALF_WORD
        hashes *= _SCRAMBLE
    bits = count.bit_length() + 1
    slots = (hashes >> np.uint64(WORD - bits)).astype(np.intp)
    columns = np.arange(count)
    table = np.empty(1 << bits, np.intp)
    table[slots] = columns
    examples = table[slots]
    if len(clashes := np.flatnonzero(hashes[examples] != hashes)):
        _, first, kinds = np.unique(hashes[clashes], return_index=True, return_inverse=True)
        examples[clashes] = clashes[first][kinds]
    distinct = np.flatnonzero(examples == columns)
    columns[distinct] = np.arange(len(distinct))
    return distinct, columns[examples]


class Batch(NamedTuple):
    """Positions as columns of words, with their chances."""

    words: Words
    weights: NDArray[np.float64]

    @classmethod
    def joined(cls, batches: Sequence[Self], width: int) -> Self:
        if len(batches) == 1:
            return batches[0]
        words = [batch.widened(width).words for batch in batches]
        return cls(np.hstack(words), np.hstack([batch.weights for batch in batches]))

    def widened(self, width: int) -> "Batch":
        missing = width - len(self.words)
        return Batch(np.pad(self.words, ((0, missing), (0, 0))), self.weights) if missing else self

    def merged(self) -> "Batch":
        distinct, kinds = group(self.words, len(self.weights))
        weights = np.bincount(kinds, self.weights).astype(np.float64, copy=False)
        return Batch(self.words.take(distinct, axis=1), weights)

    def spread(self) -> Spread:
        return dict(zip(to_numbers(self.words), self.weights.tolist(), strict=True))


def _width(memo: Memo) -> int:
    return -(-memo.layout.size // WORD)


def cycle(memo: Memo, programme: Programme, start: Spread) -> Passage:
    """Fields that no rule has read are dropped: see `Memo.dropped`."""
    batch = Batch(to_words(start, _width(memo)), np.array(list(start.values())))
    targets: list[list[Batch]] = [[], [], [], []]
    taken: dict[Effect, float] = defaultdict(float)
    while True:
        _advance(memo, programme, batch.widened(_width(memo)), targets, taken)
        kind = BUSY if targets[BUSY] else CHOOSING
        if not targets[kind]:
            break
        batch, targets[kind] = Batch.joined(targets[kind], _width(memo)), []
        if kind == CHOOSING:
            batch = batch.merged()
            if batch.weights.sum() < NEGLIGIBLE:
                break
    going, ended = (
        Batch.joined(batches, _width(memo)).merged().spread() if batches else {}
        for batches in (targets[NEW_CYCLE], targets[OVER])
    )
    memo.budget.spend(len(going) + len(ended))
    return Passage(sum(going.values()), going.copy, ended, taken)


def _plans(memo: Memo, programme: Programme, words: Words) -> tuple[list[Plan], Places]:
    """The distinct plans of some positions, and the number of each position's plan."""
    width, count = words.shape
    steps = words[0] & np.uint64(STEP)
    if (steps == steps[0]).all():
        examples, numbers = np.zeros(1, np.intp), np.zeros(1, np.intp)
    else:
        examples, numbers = group([steps], count)
    trees = [programme[step] for step in steps[examples].tolist()]
    while True:
        masks = [tree.mask for tree in trees]
        mask_words = to_words([mask | STEP for mask in masks], _width(memo))[:width]
        read = np.flatnonzero(mask_words.any(axis=1))
        examples, kinds = group((words[w] & mask_words[w][numbers] for w in read), count)
        positions = to_numbers(words.take(examples, axis=1))
        plans = [memo.spread(programme[position & STEP], position) for position in positions]
        memo.budget.spend(len(plans))
        # An example may have shown that a rule reads more than was thought.
        if masks == [tree.mask for tree in trees]:
            return plans, kinds


def _advance(
    memo: Memo,
    programme: Programme,
    batch: Batch,
    targets: list[list[Batch]],
    taken: dict[Effect, float],
) -> None:
    """Take one step from each position, into the target for where that leaves the game."""
    plans, picks = _plans(memo, programme, batch.words)
    width = _width(memo)
    words, weights = batch.widened(width)
    numbering: dict[Effect, int] = {}
    branches = [numbering.setdefault(e, len(numbering)) for plan in plans for e, _ in plan]
    effects = list(numbering)

    forks = len(branches) > len(plans)
    if forks:
        sizes = np.array([len(plan) for plan in plans])
        repeats = sizes[picks]
        ends = repeats.cumsum()
        if ends[-1] * width > MAX_WORDS:
            raise OverBudgetError
        picks = np.repeat(sizes.cumsum()[picks] - ends, repeats) + np.arange(ends[-1])
        shares = np.array([share for plan in plans for _, share in plan])
        words, weights = words.repeat(repeats, axis=1), weights.repeat(repeats) * shares[picks]
    memo.budget.spend(STEP_COST + len(branches) + words.size // WORDS_PER_UNIT)
    picks = np.array(branches)[picks]

    layout = memo.layout
    kept = memo.live | layout.mask(OUTCOME, TIER, CYCLE)
    memo.dropped = layout.used & ~kept
    clears = to_words([effect.clears for effect in effects], width)
    bits = to_words([effect.offset + effect.clears for effect in effects], width)
    for row, cleared, added, keep in zip(words, clears, bits, to_words([kept], width), strict=True):
        if cleared.any():
            row &= (~cleared)[picks]
        if added.any():
            row += added[picks]
        row &= keep
    if any(effect.gains for effect in effects):
        for effect, weight in zip(effects, np.bincount(picks, weights).tolist(), strict=True):
            taken[effect] += weight

    kinds = {effect.leaves for effect in effects}
    leaves = np.array([effect.leaves for effect in effects], np.int8)
    for kind in kinds:
        part = Batch(words, weights)
        if len(kinds) > 1:
            chosen = np.flatnonzero(leaves[picks] == kind)
            part = Batch(words.take(chosen, axis=1), weights[chosen])
        targets[kind].append(part.merged() if forks else part)
