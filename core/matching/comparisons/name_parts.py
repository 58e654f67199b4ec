"""People's names part by part, and how many may bear such a name."""

import numpy as np
from rapidfuzz.distance import JaroWinkler

from namefold.core.base.array_steps import cheapest, distinct, pack, pack_unordered, unpack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.fit import Fit
from namefold.core.matching.cases import Cases
from namefold.core.matching.comparisons.comparison import beyond_chance, frequencies
from namefold.core.matching.comparisons.names import NameModelTerm
from namefold.core.matching.letters.lexicon import measure
from namefold.core.matching.sides import Pairs, Values
from namefold.core.matching.spelling.forenames import COUNTERPARTS, ONE_NAME, SHORTENED
from namefold.core.matching.spelling.model import log_odds_of

_NEAR_SURNAME, _NEAR_FORENAME, _UNLIKE = 4.5, 2.0, -4.0
"""log(m/u) of a part that is a slip away, and of one that is wholly unlike: about one row in fifty is."""
_SLIP, _HARDLY, _WHOLLY = 0.33, 0.42, 0.6
"""How unlike those two are, and parts that are hardly alike: the root of the Jaro-Winkler distance."""
_UNSEEN_SURNAMES, _UNSEEN_FORENAMES, _UNSEEN_PEOPLE = 2000, 50, 200
"""A short table is a glimpse of a larger world, in which its names are rarer."""


class NameParts:
    """People's names part by part, so that strong evidence can join what no link does, or part namesakes."""

    def __init__(self, term: NameModelTerm, cases: Cases, fit: Fit) -> None:
        self.term, profiles, form = term, term.profiles, cases.form
        self.names, self.given = term.names, term.given
        family = np.where(profiles.lexicon.length > 0, profiles.family + 1, 0)
        self.surnames = Values.single(family[profiles.last][form])
        self.words = Values.of_sets(form, profiles.form, family[profiles.word])
        self._middle, second = (
            np.zeros(profiles.form_count, np.int64),
            profiles.is_given & (profiles.place == 1),
        )
        self._middle[profiles.form[second]] = profiles.word[second]
        self._letter = np.array([ord(word[:1] or " ") for word in profiles.lexicon.fine.tolist()])
        self._surname_share = frequencies(self.surnames, cases, fit, "surnames", _UNSEEN_SURNAMES)
        self._given_share = frequencies(self.given, cases, fit, "forenames", _UNSEEN_FORENAMES)
        self._word_share = frequencies(self.words, cases, fit, "words", _UNSEEN_SURNAMES)
        self.name_rows = np.r_[0, np.bincount(cases.name, cases.rows)]
        self._open = np.r_[0, np.bincount(cases.name, cases.open * cases.rows)] / self.name_rows.clip(1)
        self.name_forms = np.r_[0, np.bincount(unpack(distinct(pack(cases.name, form)))[0])]
        people = fit.figure("judge: names", int(np.count_nonzero(self.name_rows)))
        self._anyone = -np.log(people + _UNSEEN_PEOPLE)
        at, value, _ = self.given.held(np.arange(len(cases)))
        rarest, forename = cheapest(at, self._given_share[value]), np.full(len(cases), 0.1)
        forename[at[rarest]] = self._given_share[value[rarest]]
        forename[profiles.name_size[form] < 2] = 1
        self.namesakes = np.zeros(profiles.form_count)
        """For each form, how many others in the file should bear such a name by chance."""
        self.namesakes[form] = people * forename * self._surname_share[self.surnames.cell]

    def features(self, pairs: Pairs) -> dict[str, Floats]:
        a, b, profiles = pairs.a, pairs.b, self.term.profiles
        forms, names = pairs.tally(self.term.forms), pairs.tally(self.names)
        full, usual = self.term.fullest(forms), forms.lead - 1
        keys, key = np.unique(pack_unordered(full[a], full[b]), return_inverse=True)
        found = {name: values[key] for name, values in self._of_forms(*unpack(keys)).items()}
        best, at = found["link"].copy(), np.flatnonzero((usual != full)[a] | (usual != full)[b])
        for x, y in ((usual, usual), (usual, full), (full, usual)):
            best[at] = np.maximum(best[at], self.term.linked(x[a[at]], y[b[at]]))
        same_form, same_name = forms.agreement(a, b), names.agreement(a, b)
        rows = self.name_rows[names.lead]
        held = np.minimum(pairs.rows / rows.clip(1), 1)
        short = ~profiles.linkable[full] | (profiles.level[full] < ONE_NAME)
        surname, forename, words = (
            np.log1p(beyond_chance(pairs, values, share))
            for values, share in (
                (self.surnames, self._surname_share),
                (self.given, self._given_share),
                (self.words, self._word_share),
            )
        )
        by_parts = np.where(surname > 0, surname, _by_likeness(found["surnames unlike"], _NEAR_SURNAME))
        by_parts += np.where(forename > 0, forename, _by_likeness(found["forenames unlike"], _NEAR_FORENAME))
        by_parts = np.where(
            found["one word"], words + _UNLIKE / 2 * (words == 0), np.maximum(by_parts, words + _UNLIKE)
        )
        return found | {
            "any likeness": (words > 0) | (found["nearest parts"] < _HARDLY),
            "odds by the parts": by_parts + self._anyone,
            "fewer rows": np.log(np.minimum(pairs.rows[a], pairs.rows[b])),
            "more rows": np.log(np.maximum(pairs.rows[a], pairs.rows[b])),
            "link odds": log_odds_of(best.clip(0.01, 0.995)) + 4.6,
            "best link": best,
            "share of one form": same_form,
            "a form shared": same_form > 0,
            "share of one name": same_name,
            "a name shared": same_name > 0,
            "surname shared": surname,
            "forename shared": forename,
            "words shared": words,
            "fewer rows of the name": np.log(np.minimum(rows[a], rows[b])),
            "more rows of the name": np.log(np.maximum(rows[a], rows[b])),
            "forms of the name": np.log(np.maximum(*self.name_forms[names.lead[np.array([a, b])]])),
            "least of its name held": np.minimum(held[a], held[b]),
            "most of its name held": np.maximum(held[a], held[b]),
            "a short form": short[a] | short[b],
            "two short forms": short[a] & short[b],
            "fits several": np.maximum(self._open[names.lead[a]], self._open[names.lead[b]]),
        }

    def _of_forms(self, x: Ints, y: Ints) -> dict[str, Floats]:
        profiles, middle = self.term.profiles, self._middle
        lexicon, first, last, size = profiles.lexicon, profiles.first, profiles.last, profiles.name_size

        def unlike(p: Ints, q: Ints) -> Floats:
            found, at = np.zeros(len(p), np.float32), np.flatnonzero((p != q) & (p > 0) & (q > 0))
            found[at] = measure(lexicon.fine, p[at], q[at], JaroWinkler.distance)
            return found

        relation = profiles.forenames.relation(profiles.forename[first[x]], profiles.forename[first[y]])
        forenames, middles = (first[x] > 0) & (first[y] > 0), (middle[x] > 0) & (middle[y] > 0)
        fitting = (relation >= COUNTERPARTS) | (first[x] == first[y])
        initials = self._letter[middle[x]] == self._letter[middle[y]]
        surnames = unlike(last[x], last[y])
        forenames_unlike = np.where(forenames, unlike(first[x], first[y]), 1)
        crossed = [np.where(first[q] > 0, unlike(last[p], first[q]), 1) for p, q in ((x, y), (y, x))]
        one_word = np.minimum(size[x], size[y]) < 2
        return {
            "link": self.term.linked(x, y),
            "surnames unlike": np.sqrt(surnames) * ~one_word,
            "nearest parts": np.where(
                forenames & fitting, 0, np.sqrt(np.minimum.reduce([surnames, *crossed, forenames_unlike]))
            ),
            "surnames sound alike": lexicon.consonant_hash[last[x]] == lexicon.consonant_hash[last[y]],
            "forenames unlike": np.sqrt(forenames_unlike) * (forenames & ~fitting),
            "forenames fit": forenames & fitting,
            "forename shortened": forenames & (relation == SHORTENED),
            "other initials": forenames & ~fitting & (self._letter[first[x]] != self._letter[first[y]]),
            "two known forenames": profiles.is_forename[first[x]] & profiles.is_forename[first[y]] & ~fitting,
            "middle names agree": middles & initials,
            "middle names differ": middles & ~initials,
            "one middle name": (middle[x] > 0) != (middle[y] > 0),
            "one word": one_word,
            "one word each": np.maximum(size[x], size[y]) < 2,
            "a forename last": profiles.is_forename[last[x]] | profiles.is_forename[last[y]],
            "life dates in both": ((profiles.born | profiles.died)[x] != 0)
            & ((profiles.born | profiles.died)[y] != 0),
            "life dates in one": ((profiles.born | profiles.died)[x] != 0)
            != ((profiles.born | profiles.died)[y] != 0),
            "other details": profiles.details[x] != profiles.details[y],
            "fewest namesakes": np.log(np.minimum(self.namesakes[x], self.namesakes[y]) + 1e-3) + 7,
            "most namesakes": np.log(np.maximum(self.namesakes[x], self.namesakes[y]) + 1e-3) + 7,
        }


def _by_likeness(unlike: Floats, near: float) -> Floats:
    return np.interp(unlike, (_SLIP, _WHOLLY), (near, _UNLIKE))
