"""The pairs of cases that are worth judging: a few for each, however many share a name."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations

import numpy as np

from namefold.core.base.array_steps import (
    distinct,
    pack,
    pack_unordered,
    run_starts,
    spread,
    unpack,
)
from namefold.core.base.arrays import Floats, Ints
from namefold.core.matching.cases import Cases
from namefold.core.matching.comparisons.comparison import Comparison
from namefold.core.matching.fitting import Worth
from namefold.core.matching.sides import Values
from namefold.core.matching.spelling.links import Links
from namefold.core.matching.threads import in_parallel

_LEAST_LINK = 0.05
_MOST_A_LINK = 3
_VERY_FEW, _SIDES_OF_A_NAME = 5, 5
_FEW = 40
"""A value that more cases have brings together only those with one initial."""
_COLUMNS_USED = 8
_STEADY, _STEADY_USED = 0.3, 3
"""So many of the steadiest columns also bring together names that no link does."""
_COMMONEST_SORTED = 0.05
"""A word or partner that more of the cases have brings none together."""


def likely_cases(cases: Cases, links: Links, telling: Mapping[Comparison, Worth]) -> Ints:
    """Packed pairs. The cases are sorted in several ways, and each is paired with its next few neighbours.

    `telling` has the best comparisons first.
    """
    sorted_by = [values for each in list(telling)[:_COLUMNS_USED] for values in each.sorted_by()]
    passes = list(_passes(cases, links, sorted_by, _steady(telling)))
    return distinct(np.concatenate(list(in_parallel(lambda search: distinct(search()), passes))))


def likely_sides(
    cases: Cases, links: Links, leader: Ints, rows: Floats | Ints, telling: Mapping[Comparison, Worth]
) -> Ints:
    """Packed pairs of leaders whose sides hold one name or linked forms, or are among the very few with a
    value. `leader` has an entry a case, and -1 for one that is in no side."""
    inside, found = leader >= 0, []
    order = np.lexsort((cases.token, -rows))
    rank = np.argsort(order)[leader[inside]]

    def holders(key: Ints) -> tuple[Ints, Ints]:
        """Each key with the sides that hold it, the largest first."""
        key, side = unpack(distinct(pack(key[inside], rank)))
        return order[side], key

    side, name = holders(cases.name + 1)
    largest = np.searchsorted(name, name)
    found += [neighbours(side, name, _SIDES_OF_A_NAME), _linked(links, *holders(cases.form))]
    found += [pack_unordered(side, side[largest])]
    for key in _identifying(_steady(telling)):
        side, value = holders(np.unique(np.r_[0, key], return_inverse=True)[1][1:])
        found.append(neighbours(side, value * (np.bincount(value)[value] <= _VERY_FEW), _VERY_FEW - 1))
    return np.concatenate(found)


def _steady(telling: Mapping[Comparison, Worth]) -> list[Values]:
    steady = [each for each, worth in telling.items() if worth.steadiness > _STEADY and each.kind != "year"]
    return [each.sorted_by()[0] for each in steady[:_STEADY_USED]]


def _identifying(steady: Sequence[Values]) -> list[Ints]:
    """For each case its value in these columns, and in each two of them together; 0 for none."""
    single = [values.cell.astype(np.int64) for values in steady if not values.several]
    return [*single, *(pack(one, other) * (one > 0) * (other > 0) for one, other in combinations(single, 2))]


def neighbours(item: Ints, key: Ints, reach: int, census: Ints | None = None) -> Ints:
    """Among the items with one key, other than 0, each with the next few. In a census, those of another."""
    order = np.flatnonzero(key)
    order = order[np.argsort(key[order], kind="stable")]
    item, key, found = item[order], key[order], []
    for step in range(1, reach + 1):
        at = np.flatnonzero(key[step:] == key[:-step])
        found.append(pack_unordered(item[at], item[at + step]))
    if census is not None and (census[item] >= 0).any():
        starts = run_starts(census[item])
        run = np.repeat(np.arange(len(starts)), np.diff(np.r_[starts, len(item)]))
        for other in (np.r_[starts[1:], len(item) - 1][run], (starts - 1).clip(0)[run]):
            found.append(pack_unordered(item, item[other])[key == key[other]])
    a, b = unpack(keys := np.concatenate(found))
    return keys.compress((a != b) & (census is None or (census[a] != census[b]) | (census[a] < 0)))


def _passes(
    cases: Cases, links: Links, telling: Sequence[Values], steady: Sequence[Values]
) -> Iterator[Callable[[], Ints]]:
    profiles, near = links.judge.profiles, partial(neighbours, census=cases.census)
    alphabetical = np.argsort(np.argsort(profiles.lexicon.fine, kind="stable"))
    surname, forename = (alphabetical[word[cases.form]] for word in (profiles.last, profiles.first))
    by_surname, by_forename = (
        np.lexsort((cases.token, second, first))
        for first, second in ((surname, forename), (forename, surname))
    )
    name = cases.name + 1
    yield partial(near, by_surname, name[by_surname], 3)
    by_form = np.lexsort((cases.token, cases.form))
    yield partial(_linked, links, by_form, cases.form[by_form])
    initial = np.array([ord(word[:1] or " ") for word in profiles.lexicon.fine.tolist()])[profiles.first]
    sound = np.unique(profiles.lexicon.consonant_hash, return_inverse=True)[1][profiles.last]
    like = pack(sound + 1, initial)[cases.form]

    def by_value(values: Values, within: Ints, reach: int) -> Ints:
        at, value, _ = values.held(by_surname)
        if values.several:
            rare = np.bincount(value)[value] <= max(_COMMONEST_SORTED * len(cases), 50)
            key = pack(np.unique(within, return_inverse=True)[1][by_surname[at]], value) * rare
            return near(by_surname[at], key, 1)
        order = by_surname[at[np.argsort(value, kind="stable")]]
        return near(order, within[order], reach)

    for values in telling:
        yield partial(by_value, values, name, 2)
        yield partial(by_value, values, like, 1 if values not in steady else 2)
    for key in _identifying(steady):
        key = np.unique(np.r_[0, key], return_inverse=True)[1][1:]
        rare = np.bincount(key)[key] <= _FEW
        yield partial(near, by_surname, pack(key, initial[cases.form] * (~rare & (key > 0)))[by_surname], 1)
        yield partial(near, by_forename, (key * rare)[by_forename], 1)


def _linked(links: Links, item: Ints, form: Ints) -> Ints:
    """For each link, the first few bearers of one form with those of the other. `form` is sorted."""
    starts, (first, count) = run_starts(form), np.zeros((2, len(links.names.forms)), np.int64)
    first[form[starts]], count[form[starts]] = starts, np.diff(np.r_[starts, len(form)])
    a, b = (side[links.chance >= _LEAST_LINK] for side in (links.a, links.b))
    across, down = np.minimum(count[a], _MOST_A_LINK), np.minimum(count[b], _MOST_A_LINK)
    link, turn = spread(np.zeros(len(a), np.int64), across * down)
    return pack_unordered(
        item[first[a[link]] + turn % across[link]], item[first[b[link]] + turn // across[link]]
    )
