"""Spellings that differ only in punctuation, capitals or surrounding words, folded into one."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import run_starts
from namefold.core.base.arrays import Ints
from namefold.core.review.rulings import FREE, Seen
from namefold.core.review.state import State


@dataclass(frozen=True, eq=False)
class Fold:
    """`spellings` come best first. `chance` is the mean of the mentions, and `seen` the lowest.

    A mention counts as seen only while a decision holds it in its group.
    """

    spellings: tuple[int, ...]
    mentions: Ints
    chance: float
    seen: Seen

    @classmethod
    def of(cls, state: State, spellings: tuple[int, ...], mentions: Ints) -> "Fold":
        chance = float(state.groups.chance[mentions].mean())
        return cls(spellings, mentions, chance, Seen(vouched(state, mentions).min()))

    @property
    def spelling(self) -> int:
        return self.spellings[0]


def vouched(state: State, mentions: Ints | slice) -> Ints:
    """How the user said that each mention belongs where it is, as a `Seen`."""
    rulings = state.rulings
    return np.where(rulings.bond[mentions] == FREE, Seen.NEVER, rulings.seen[mentions])


def by_spelling(state: State, mentions: Ints) -> dict[int, Ints]:
    spelling = state.catalogue.mentions.spelling[mentions]
    order = np.argsort(spelling, kind="stable")
    starts = run_starts(spelling[order])
    return dict(zip(spelling[order][starts].tolist(), np.split(mentions[order], starts)[1:], strict=True))


def fold_spellings(state: State, mentions: Ints) -> list[Fold]:
    """Most rows first. Until the state is linked, only punctuation and capitals are folded."""
    spelled, merit = by_spelling(state, mentions), state.naming.merit
    texts, form = state.catalogue.mentions.spellings, state.names.form if state.linked else None
    alike: dict[object, list[int]] = {}
    for spelling in sorted(spelled, key=lambda one: (-merit[one], one)):
        key = _letters(texts[spelling]) if form is None else form[spelling]
        alike.setdefault(key, []).append(spelling)
    folds = [
        Fold.of(state, tuple(spellings), np.concatenate([spelled[one] for one in spellings]))
        for spellings in alike.values()
    ]
    return sorted(folds, key=lambda fold: -len(fold.mentions))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold())) or text
