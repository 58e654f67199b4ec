"""Bare initials, of which the name model says nothing. They stand for someone who is often named then."""

import numpy as np

from namefold.core.base.array_steps import numbered, pack, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.cases import Cases
from namefold.core.matching.comparisons.careers import YEAR_ZERO
from namefold.core.matching.comparisons.names import NameModelTerm
from namefold.core.matching.sides import BLANK, Pairs, Values, totals
from namefold.core.matching.spelling.links import Links
from namefold.core.names.mentions import UNKNOWN_YEAR

ODDS_WITHIN = {0: 0.8, 1: 0.6, 3: 0.4, 7: 0.16, 15: 0.03, 40: 0.004}
"""The odds that one mention in full gives its person against someone who is not in the file, summed over the
windows of years that it falls in. They halve about every four years, as the chance of working on does."""
_UNDATED, _MOST_UNDATED = 0.4, 5
_ONE_LETTER = str.maketrans("jv", "iu")  # Printers had one capital for each pair.
_FIRST_IDEOGRAPH = "\u2e80"  # From here on, one character is a whole name.


def bare_initials(links: Links) -> Bools:
    """For each form, whether even its surname is an initial."""
    profiles, forms = links.judge.profiles, links.names.forms
    bare: Bools = ~profiles.linkable & (profiles.name_size > 1) & profiles.personal
    bare[bare] = [
        len(last := forms[at].words[-1].rstrip(".")) == 1 and last < _FIRST_IDEOGRAPH
        for at in np.flatnonzero(bare).tolist()
    ]
    return bare


class Initials:
    """`letters` has a number a form, equal where their first and last initials and their marks are."""

    def __init__(self, term: NameModelTerm, cases: Cases, bare: Bools, *, active: bool) -> None:
        self._term, self._forms, self.bare = term, term.links.names.forms, bare
        self.letters = numbered(
            (
                (form.words[0][0] + form.words[-1][0]).translate(_ONE_LETTER) + str(form.marks)
                if len(form.words) > 1
                else ""
                for form in self._forms
            ),
            "",
        )[0]
        self.year = np.where((cases.year == UNKNOWN_YEAR) | (not active), BLANK, cases.year + YEAR_ZERO)
        in_full = ~bare[cases.form]
        self._own, self._in_full = Values.single(self.year), Values.single(self.year * in_full)

    def odds(self, pairs: Pairs) -> Floats:
        """For pairs of which a side has only initials. Only mentions in full speak for the other."""
        form = self._term.fullest(pairs.tally(self._term.forms))
        short, full = np.where(self.bare[form[pairs.a]], (pairs.a, pairs.b), (pairs.b, pairs.a))
        own, theirs = pairs.tally(self._own), pairs.tally(self._in_full)
        pair, entry = own.entries(short)
        year, side, near = own.value[entry].astype(np.int64), full[pair], np.zeros(len(pair))
        for width, odds in ODDS_WITHIN.items():
            near += odds * (theirs.below(side, year + width + 1) - theirs.below(side, year - width))
        found = totals(pair, near * own.share[entry], len(pairs))
        undated = (own.size[short] == 0) | (theirs.size[full] == 0)
        found[undated] = _UNDATED * np.minimum(pairs.rows[full[undated]], _MOST_UNDATED)
        fitting: Floats = found * self._fit(form[short], form[full])
        return fitting

    def _fit(self, short: Ints, full: Ints) -> Bools:
        """Whether all that the initials give, as in "Tho. C." or "J. R. T.", is in the name."""
        keys, key = np.unique(pack(short, full), return_inverse=True)
        fitting = []
        for a, b in zip(*(side.tolist() for side in unpack(keys)), strict=True):
            given, whole = self._forms[a].words[:-1], self._forms[b].words[:-1]
            fitting.append(
                len(given) <= len(whole)
                and all(
                    word.translate(_ONE_LETTER).startswith(part.rstrip(".").translate(_ONE_LETTER))
                    for part, word in zip(given, whole, strict=False)
                )
            )
        found: Bools = np.array(fitting, bool)[key] & (self.letters[short] == self.letters[full])
        return found & ~self.bare[full]
