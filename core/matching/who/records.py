"""Names that stand in one record: they are evidence for each other, and seldom one person."""

import numpy as np

from namefold.core.base.array_steps import cheapest, count_pairs, distinct, join, pack, unpack
from namefold.core.base.arrays import Ints
from namefold.core.matching.who.profiles import BLANK, Profiles
from namefold.core.matching.who.traits import Trait
from namefold.core.names.parsing import Names

MOST_PARTNERS = 30
"""A record with more names is a list, and being on it together says little."""
_SELDOM, _OFTEN = 0.004, 0.2
_ENOUGH_NAMES = 10


def partner_trait(record: Ints, form: Ints, name_of_form: Ints, names: Names) -> Trait:
    """`name_of_form` gives each form the one that stands for its name. A value is such a form, plus one."""
    name = name_of_form[form]
    in_record, member = unpack(distinct(pack(record, name)))
    few = np.bincount(in_record)[in_record] <= MOST_PARTNERS
    mention, at = join(record, in_record[few])
    partner = member[few][at]
    held = Profiles.of_sets(pack(mention, partner + 1)[partner != name[mention]], len(record))
    best = names.best_spelling.copy()
    chief = cheapest(name_of_form, -names.merit[best])
    best[name_of_form[chief]] = best[chief]
    shown = ["", *map(names.spellings.__getitem__, best.tolist())]
    return Trait(
        "Partners", "partners", _contents(held.keys >> 32, held.value, len(record)), held, shown, shown
    )


def companies(record: Ints, form: Ints) -> Ints:
    """A number for each mention that is equal where the records hold the same forms; BLANK for a lone name.

    It stands in for the record, whose own number depends on the order of the rows.
    """
    company = _contents(record, form + 1, int(record.max()) + 1)[record]
    return np.where(np.bincount(record)[record] > 1, company, BLANK)


def in_one_record(record: Ints, name: Ints) -> float:
    """The log-odds against two names of one record being one. None if records often repeat a name."""
    _, named, times = count_pairs(record, name)
    repeats = (times - 1).sum() / (len(record) - record.max())
    # That two or three names are repeated may only show a few look-alikes who work together.
    repeats *= min(max(len(distinct(named[times > 1])) - 3, 0) / _ENOUGH_NAMES, 1)
    return float(np.log(min((repeats + _SELDOM) / _OFTEN, 1)))


def _contents(owner: Ints, value: Ints, count: int) -> Ints:
    """Number the owners by their values, in whatever order. One without any is BLANK."""
    mark = np.random.default_rng(0).integers(1, 1 << 63, value.max(initial=0) + 1, np.uint64)
    total = np.zeros(count + 1, np.uint64)
    np.add.at(total, owner, mark[value])
    return np.unique(total, return_inverse=True)[1][:-1]
