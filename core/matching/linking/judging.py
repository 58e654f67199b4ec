"""The judge's word on the pairs that passed the sieve."""

import numpy as np

from namefold.core.matching.judge import Judge
from namefold.core.matching.linking.agreement import unlike_surnames
from namefold.core.matching.linking.overlap import at_fitted_prior
from namefold.core.matching.linking.rivals import LinkOdds
from namefold.core.matching.linking.sifting import Sifted
from namefold.core.matching.sides import Sides

USUAL_STRICTNESS = 45
"""A link is worth making from a little under even odds, where wrong and missed ones count alike."""
_OF_THE_JUDGE = 0.5
"""The judge knows spelling and many files, and the sieve these two. Their errors differ, so both count."""


def link_odds(judge: Judge, sifted: Sifted) -> LinkOdds:
    """Without the pairs that a constraint parts."""
    files, case, sides = sifted.files, judge.cases.of_mention, Sides.each_alone(judge.cases.rows)
    verdicts = judge.weigh(sides, case[sifted.odds.first], case[sifted.odds.second])
    sieve, judged = sifted.odds.only(~verdicts.barred), verdicts.log_odds[~verdicts.barred]
    a, b = sieve.first, sieve.second
    both = _OF_THE_JUDGE * judged + (1 - _OF_THE_JUDGE) * sieve.log_odds
    # The sieve would link neighbours on their other columns alone, so there it may only lower the odds.
    most = np.where(unlike_surnames(files, a, b), judged, np.inf)
    odds = at_fitted_prior(
        files, lambda prior: LinkOdds(a, b, np.minimum(both + prior, most + min(prior, 0))), judge.fit
    )
    housemates = 0 * odds.log_odds
    if sifted.households:
        housemates = sifted.households.log_ratio(odds.shared(files.one_to_one), judge.fit)
    return LinkOdds(a, b, (odds.log_odds + housemates).astype(np.float32))
