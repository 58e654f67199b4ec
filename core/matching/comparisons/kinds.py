"""Which comparison each kind of column gets."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from namefold.core.base.fit import Fit
from namefold.core.dates.years import read_years
from namefold.core.matching.cases import Cases
from namefold.core.matching.comparisons.comparison import Comparison
from namefold.core.matching.comparisons.identifiers import Identifiers
from namefold.core.matching.comparisons.lives import Lives
from namefold.core.matching.comparisons.names import of_a_body
from namefold.core.matching.comparisons.parents import Parents
from namefold.core.matching.comparisons.partners import Partners
from namefold.core.matching.comparisons.regions import Regions
from namefold.core.matching.comparisons.sorts import Sorts
from namefold.core.matching.comparisons.texts import Texts
from namefold.core.matching.comparisons.years import Years
from namefold.core.mentions.evidence import Evidence, EvidenceColumn
from namefold.core.names.parsing import Names


def _dates(column: EvidenceColumn, cases: Cases, fit: Fit) -> Comparison:
    year = read_years(column.values)[0][column.value[cases.mention]]
    return Years(year, cases, fit, active=False, name=column.name)


_OWN: dict[str, Callable[[EvidenceColumn, Cases, Fit], Comparison]] = {
    "birth": Lives,
    "death": Lives,
    "date": _dates,
    "identifier": Identifiers,
    "parent": Parents,
    "within": Regions,
}


def comparisons_of(evidence: Evidence, cases: Cases, names: Names, fit: Fit) -> list[Comparison]:
    """Someone else's birth or identifier only tells with whom a person was met."""
    own = _OWN | {"kind": partial(Sorts, names=names)}
    kinds = [
        own.get(each.kind, Texts) if each.own or each.kind == "date" else Texts for each in evidence.columns
    ]
    # A firm outlives the people whose dates stand beside it.
    mortal = ~of_a_body(names)[cases.form[cases.of_mention]]
    found = [
        kind(replace(column, value=column.value * mortal) if kind is Lives else column, cases, fit)
        for kind, column in zip(kinds, evidence.columns, strict=True)
    ]
    if cases.year.any():
        found.append(Years(cases.year, cases, fit, active=evidence.active))
    if evidence.record is not None and names.preset.personal:
        found.append(Partners(cases, names, fit))
    return found
