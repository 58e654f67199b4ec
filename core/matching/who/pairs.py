"""The pairs of mentions that are worth comparing: a few for each, however many share a name."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

import numpy as np

from namefold.core.base.array_steps import distinct, pack, pack_unordered, run_starts, spread, unpack
from namefold.core.base.arrays import Ints
from namefold.core.matching.threads import in_parallel
from namefold.core.matching.who.name_parts import FORENAME, SURNAME
from namefold.core.matching.who.odds import Odds, People

_TRAITS_USED = 4
_LEAST_LINK = 0.1
_MOST_A_LINK = 3


def likely_pairs(odds: Odds, people: People, name: Ints) -> tuple[Ints, Ints]:
    """Each of `people` has one form and one cell a trait, and they are sorted by those.

    They are sorted again in several ways, and each is paired with the next few that share what the sorting
    begins with. `name` is equal for forms that are linked closely.
    """
    found = list(in_parallel(lambda search: pack_unordered(*search()), list(_passes(odds, people, name))))
    a, b = unpack(distinct(np.concatenate(found)))
    return a.astype(np.int32), b.astype(np.int32)


def pairs_by_name(odds: Odds, people: People) -> Ints:
    """Packed pairs, in no order and perhaps repeated, of those whose commonest forms are equal or linked."""
    form = people.forms.lead - 1
    order = np.lexsort((-people.forms.rows, form))
    by_size = np.argsort(-people.forms.rows, kind="stable")
    found = [
        _neighbours(by_size, odds.names.parts.cluster[form] + 1, 4),
        [order[side] for side in _linked(odds, form[order])],
    ]
    return np.concatenate([pack_unordered(a, b) for a, b in found])


def _passes(odds: Odds, people: People, name: Ints) -> Iterator[Callable[[], tuple[Ints, Ints]]]:
    parts, form = odds.names.parts, people.forms.lead - 1
    alphabetical = np.argsort(np.argsort(parts.words.texts, kind="stable"))
    surname, forename = (alphabetical[parts.word[part][form]] for part in (SURNAME, FORENAME))
    by_surname = np.argsort(pack(surname, forename), kind="stable")
    by_forename = np.argsort(pack(forename, surname), kind="stable")
    ranked = sorted(zip(odds.scales, people.traits, strict=True), key=lambda each: -each[0].worth)
    values = [(scale.trait, held.lead) for scale, held in ranked[:_TRAITS_USED]]
    everyone = np.arange(len(form))
    yield partial(_neighbours, everyone, name + 1, 4)
    yield partial(_neighbours, by_surname, surname, 2)
    yield partial(_linked, odds, form)
    for trait, value in values:
        by_value = np.argsort(value if trait.year is None else pack(trait.year[value], value), kind="stable")
        yield partial(_neighbours, by_value, name + 1, 2)
        if trait.year is not None:
            yield partial(
                _neighbours, by_value, pack(surname, parts.words.initial[parts.word[FORENAME][form]]), 2
            )
        if trait.kind != "year":
            yield partial(_neighbours, by_surname, value, 2)
            yield partial(_neighbours, by_forename, value, 1)
    for (one, first), (other, second) in combinations(values[:3], 2):
        if "year" not in (one.kind, other.kind):
            both = pack(first, second) * (first > 0) * (second > 0)
            yield partial(_neighbours, by_surname, both, 1)
            yield partial(_neighbours, by_forename, both, 1)


def _neighbours(order: Ints, key: Ints, reach: int) -> tuple[Ints, Ints]:
    """Among those with one key, other than 0, each with the next few in this order."""
    order = order[key[order] != 0]
    order = order[np.argsort(key[order], kind="stable")]
    key = key[order]
    firsts = [np.flatnonzero(key[step:] == key[:-step]) for step in range(1, reach + 1)]
    seconds = [first + step for step, first in enumerate(firsts, 1)]
    return order[np.concatenate(seconds)], order[np.concatenate(firsts)]


def _linked(odds: Odds, form: Ints) -> tuple[Ints, Ints]:
    """For each link, a few bearers of one form with a few of the other, spread evenly."""
    links, starts = odds.names.parts.links, run_starts(form)
    first, count = np.zeros((2, len(links.names.forms)), np.int64)
    first[form[starts]], count[form[starts]] = starts, np.diff(np.r_[starts, len(form)])
    likely = links.chance >= _LEAST_LINK
    a, b = links.a[likely], links.b[likely]
    across, down = np.minimum(count[a], _MOST_A_LINK), np.minimum(count[b], _MOST_A_LINK)
    link, turn = spread(np.zeros(len(a), np.int64), across * down)
    a, b, across, down = a[link], b[link], across[link], down[link]
    return first[a] + turn % across * count[a] // across, first[b] + turn // across * count[b] // down
