"""What the engine makes of a field, before any decision."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.fit import Fit
from namefold.core.matching.grouping import Suggestions
from namefold.core.matching.linking.rivals import LinkOdds
from namefold.core.matching.strictness import StrictnessCurves
from namefold.core.review.authority import AuthorityMatches


@dataclass(frozen=True, eq=False)
class Results:
    """All that the groups need of the engine. A project stores it, so that reopening links nothing.

    `ids`, `spelling` and `namesake_shift` have an entry a mention, and the other arrays one a spelling.
    `worth` says what each evidence column turned out to be worth. `fit_key` is that of the fit's source.
    """

    strictness: int
    curves: StrictnessCurves | None
    ids: Ints
    spelling: Ints
    suggestions: Suggestions
    namesake_shift: Floats
    merit: Floats
    person: Bools
    nameless: Bools
    notes: tuple[str, ...] = ()
    worth: Mapping[str, str] = field(default_factory=dict)
    listed: AuthorityMatches | None = None
    fit: Fit | None = None
    fit_key: str = ""
    link_odds: LinkOdds | None = None
    """Only where two files are linked."""
