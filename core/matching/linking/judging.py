"""The judge's word on the pairs that passed the sieve."""

import numpy as np

from namefold.core.base.arrays import Bools, Ints
from namefold.core.matching.judge import BARRED, Judge
from namefold.core.matching.linking.agreement import unlike_surnames
from namefold.core.matching.linking.rivals import LinkOdds
from namefold.core.matching.linking.rows import TwoFiles
from namefold.core.matching.linking.sifting import Sifted
from namefold.core.matching.sides import Sides

USUAL_STRICTNESS = 45
"""A link is worth making from a little under even odds, where wrong and missed ones count alike."""
_OF_THE_JUDGE = 0.5
"""The judge knows spelling and many files, and the sieve these two. Their errors differ, so both count."""
_RIVALS_LEFT_OUT = 0.5
"""The judge's log-odds allow for namesakes, who here take their share afterwards."""
_MOST_OVERLAP = 0.8
"""Nor does the judge know how far these files overlap. The odds of that are added, up to this share."""


def link_odds(judge: Judge, sifted: Sifted) -> LinkOdds:
    """Without the pairs that a constraint parts."""
    odds, case, sides = sifted.odds, judge.cases.of_mention, Sides.each_alone(judge.cases.rows)
    judged, misread = np.zeros(len(odds.first)), _may_be_misread(sifted.files, odds.first, odds.second)
    for at, spared in ((~misread, BARRED), (misread, np.inf)):
        judged[at] = judge.weigh(sides, case[odds.first[at]], case[odds.second[at]], spared).log_odds
    overlap = min(sifted.overlap, _MOST_OVERLAP)
    both = _OF_THE_JUDGE * judged + (1 - _OF_THE_JUDGE) * odds.log_odds
    both += _RIVALS_LEFT_OUT + np.log(overlap / (1 - overlap))
    # The sieve would link neighbours on their other columns alone, so there it may only lower the odds.
    both = np.where(unlike_surnames(sifted.files, odds.first, odds.second), np.minimum(both, judged), both)
    odds = LinkOdds(odds.first, odds.second, both).only(judged > BARRED)
    housemates = 0 * odds.log_odds
    if sifted.households:
        housemates = sifted.households.log_ratio(odds.shared(sifted.files.one_to_one), judge.fit)
    return LinkOdds(odds.first, odds.second, (odds.log_odds + housemates).astype(np.float32))


def _may_be_misread(files: TwoFiles, a: Ints, b: Ints) -> Bools:
    """Two forenames with one initial, of one surname and born within a year. They do not bar the pair.

    "Jas" is often read as "Jos", and brothers are seldom so close in age.
    """
    born = next((each.year for each in files.columns if each.is_birth), None)
    if born is None:
        return np.zeros(len(a), bool)
    x, y = files.first[a], files.first[b]
    lettered = (files.initial[x] == files.initial[y]) & (files.meant[x] != files.meant[y])
    sound = files.profiles.lexicon.consonant_hash[files.last]
    found: Bools = lettered & (sound[a] == sound[b]) & (born[a] > 0) & (abs(born[a] - born[b]) <= 1)
    return found
