"""Columns that only say again what the name or another column says, and would count twice."""

from collections.abc import Sequence

import numpy as np

from namefold.core.base.array_steps import distinct, pack
from namefold.core.base.fit import Fit
from namefold.core.matching.cases import Cases
from namefold.core.matching.comparisons.comparison import Comparison
from namefold.core.matching.comparisons.texts import Texts
from namefold.core.names.folding import fold_all

_NEARLY_ALL = 0.9
_SAMPLE = 500
_ENOUGH_RECURRING = 20
"""Two columns may agree in fewer repeated values than this by chance."""


def repeats(comparisons: Sequence[Comparison], cases: Cases, fit: Fit) -> dict[Comparison, str]:
    """Each such column, with what it repeats."""
    sample = np.argsort(cases.token, kind="stable")[:_SAMPLE]
    names = fold_all([cases.spellings[at] for at in cases.spelling[sample].tolist()])
    found, earlier = dict[Comparison, str](), list[Texts]()
    for each in comparisons:
        if isinstance(each, Texts) and not each.parts_names:
            texts = each.texts_of(sample)
            within = [text in name for text, name in zip(texts, names, strict=True) if len(text) > 1]
            twin = next((f"“{other.name}”" for other in earlier if _one_to_one(each, other)), "")
            said = "the name" if sum(within) > _NEARLY_ALL * len(within) else twin
            if said := fit.figure(f"judge: {each.key} repeats", said):
                found[each] = said
            earlier.append(each)
    return found


def _one_to_one(one: Comparison, other: Comparison) -> bool:
    """Whether rows that agree in either agree in both."""
    x, y = one.stated(), other.stated()
    kinds = len(distinct(pack(x, y)))
    enough = np.count_nonzero(x) - kinds >= _ENOUGH_RECURRING
    return bool(enough and min(len(distinct(x)), len(distinct(y))) >= kinds - kinds // 50)
