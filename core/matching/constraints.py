"""The facts that keep two sides apart, whatever the judge says. Every path to a join asks here."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import numbered, pack, pack_unordered, unpack
from namefold.core.base.arrays import Bools, Ints
from namefold.core.matching.cases import Cases
from namefold.core.matching.comparisons.careers import YEAR_ZERO
from namefold.core.matching.comparisons.comparison import Comparison
from namefold.core.matching.comparisons.lives import Lives
from namefold.core.matching.comparisons.names import NameModelTerm
from namefold.core.matching.comparisons.years import Years
from namefold.core.matching.sides import Pairs, Values
from namefold.core.matching.spelling.features import compare_forms
from namefold.core.matching.spelling.forenames import COUNTERPARTS, ONE_NAME
from namefold.core.matching.spelling.profiles import Profiles
from namefold.core.matching.spelling.tuning import FEW_WORDS
from namefold.core.matching.spelling.vetoes import plain_vetoes

_MARKED, _SEXES = "a number or a word that marks another name", "a man and a woman"
_FORENAMES, _GENDERED = "different forenames", "a man's and a woman's form of a name"
_BY_SPELLING_ALONE = (
    "one is no name, or only initials",
    "an initial that does not fit",
    "one's surname is the other's middle name",
    "two surnames that others in the file bear",
)
"""Vetoes of the name model that a slip can set off, so that strong evidence may overrule them."""
_PET_NAME = 4
"""Forenames that begin with so many of the same letters may be one: Fred and Freddy, Horace and Horatio."""
_UNLIKE = 0.4
"""A Jaro-Winkler distance that no misreading of one forename reaches."""
_FAINT_LINK = 0.1
"""A link with less chance than this does not excuse two forenames that are so unlike."""
_AFTER_DEATH = 2
"""Years after a death in which someone is still named: the will, the estate, the books in the press."""

Barring = Iterator[tuple[str | Comparison, Bools]]


class Constraints:
    def __init__(self, term: NameModelTerm, cases: Cases, comparisons: Sequence[Comparison]) -> None:
        self._term, self._cases, profiles = term, cases, term.profiles
        self._parting = [each for each in comparisons if each.parts_names]
        self._census = Values.single(cases.census + 1)
        self._sternness = np.r_[0, profiles.sternness]
        # "The 3rd Earl" may go without his number, but "the heirs of" not without those words.
        marks = [
            term.links.names.forms[at].marks
            for at in np.unique(profiles.marks, return_index=True)[1].tolist()
        ]
        marked = np.unique(profiles.marks, return_inverse=True)[1][cases.form]
        numbers = [tuple(mark for mark in each if mark[:1].isdigit() and profiles.personal) for each in marks]
        words = (
            tuple(mark for mark in each if mark not in own) for each, own in zip(marks, numbers, strict=True)
        )
        self._numbers = Values.single(numbered(numbers, ())[0][marked])
        self._relations = Values.single(numbered(words)[0][marked] + 1)
        self._sex_by_name = Values.single(profiles.sex[cases.form] * profiles.personal)
        self._stated_sex = next((each.values for each in comparisons if each.kind == "sex"), None)
        lives = [each for each in comparisons if isinstance(each, Lives) and each.has_century]
        self._births, self._deaths = (
            [each for each in lives if each.kind == kind] for kind in ("birth", "death")
        )
        self._in_life: list[tuple[str, Comparison, int]] = [
            *(("one was born after the other's death", each, 0) for each in self._births),
            *(
                ("one is named only after the other's death", each, _AFTER_DEATH)
                for each in comparisons
                if isinstance(each, Years) and each.active
            ),
        ]

    @cached_property
    def stated(self) -> Ints:
        """For each case, a number that is equal where the columns state the same, and 0 where nothing."""
        found = np.arange(1, len(self._cases) + 1) * (self._cases.census >= 0)
        for each in self._parting:
            found = np.unique(np.r_[0, pack(found, each.stated())], return_inverse=True)[1][1:]
        return found

    @cached_property
    def known(self) -> Ints:
        """For each case, a bit for each kind of fact that it states. It is negative in a census."""
        profiles, form = self._term.profiles, self._cases.form
        of_name = (
            profiles.first > 0,
            profiles.level >= ONE_NAME,
            profiles.details > 0,
            profiles.born | profiles.died,
        )
        facts = [
            *(has[form] for has in of_name),
            self._numbers.cell,
            *(each.stated() for each in self._parting),
        ]
        bits: Ints = np.sum(
            [(has != 0).astype(np.int64) << min(bit, 60) for bit, has in enumerate(facts)], axis=0
        )
        return bits | (self._cases.census >= 0).astype(np.int64) << 63

    def by_columns(self, pairs: Pairs) -> Bools:
        return _any(self._columns(pairs), len(pairs))

    def by_facts(self, pairs: Pairs) -> Bools:
        """By the columns, and what names say besides their words."""
        return _any([*self._columns(pairs), *self._facts(pairs)], len(pairs))

    def by_words(self, pairs: Pairs) -> Bools:
        """The rest, which take as long as comparing two names does."""
        return _any(self._words(pairs), len(pairs))

    def reasons(self, pair: Pairs) -> list[str]:
        found = [*self._columns(pair), *self._facts(pair), *self._words(pair)]
        said = (why if isinstance(why, str) else why.words(pair)[1] for why, barred in found if barred[0])
        return list(dict.fromkeys(said))

    def _columns(self, pairs: Pairs) -> Barring:
        if self._census.count > 1:
            listed = pairs.tally(self._census).agreement(pairs.a, pairs.b) > 0
            yield "both are in one list, which has nobody twice", listed
        for each in self._parting:
            yield each, each.conflicts(pairs)
        for death in self._deaths:
            for why, dated, slack in self._in_life:
                years, died = pairs.tally(dated.values), pairs.tally(death.values)
                latest = np.where(died.size > 0, died.quantile(1) - YEAR_ZERO, death.bounds(pairs)[1]) + slack
                first, last = (years.quantile(share) - YEAR_ZERO for share in (0.1, 0.9))
                # A side whose own years contradict its date cannot hold that against another.
                holds = (years.size == 0) | (last <= latest)
                for dead, other in ((pairs.a, pairs.b), (pairs.b, pairs.a)):
                    yield why, holds[dead] & (years.size[other] > 0) & (first[other] > latest[dead])

    def _facts(self, pairs: Pairs) -> Barring:
        a, b, term = pairs.a, pairs.b, self._term
        yield _MARKED, pairs.disjoint(self._numbers) | pairs.disjoint(self._relations)
        yield _SEXES, pairs.disjoint(self._sex_by_name) & ~self._of_one_sex(pairs)
        if self._stated_sex:
            # One of the two cells is a slip, unless the forenames or the births differ too.
            unlike = [pairs.disjoint(term.given), *(each.differ(pairs) for each in self._births)]
            yield _SEXES, pairs.disjoint(self._stated_sex) & np.logical_or.reduce(unlike)
        forms = pairs.tally(term.forms)
        sternest = forms.best(self._sternness[forms.value] * 1e7 + forms.weight.astype(np.float64)) - 1
        for why, barred in plain_vetoes(term.profiles, sternest[a], sternest[b]).items():
            if why not in (*_BY_SPELLING_ALONE, _MARKED, _SEXES):
                yield why, barred

    def _of_one_sex(self, pairs: Pairs) -> Bools:
        """What a column says outranks what a forename suggests."""
        if not self._stated_sex:
            return np.zeros(len(pairs), bool)
        sex = pairs.tally(self._stated_sex).lead
        same: Bools = (sex[pairs.a] == sex[pairs.b]) & (sex[pairs.a] > 0)
        return same

    def _words(self, pairs: Pairs) -> Barring:
        term, profiles, forms = self._term, self._term.profiles, pairs.tally(self._term.forms)
        form = term.fullest(forms)
        at = np.flatnonzero(term.linked(form[pairs.a], form[pairs.b]) < _FAINT_LINK)
        # A short form that both hold is no bridge: "G. Calvert" may be Giles in one and George in the other.
        a, b = pairs.a[at], pairs.b[at]
        at = at[~(forms.holds(a, form[b] + 1) | forms.holds(b, form[a] + 1))]
        if not len(at):
            return
        unlinked, a, b = pairs.only(at), pairs.a[at], pairs.b[at]
        keys, key = np.unique(pack_unordered(form[a], form[b]), return_inverse=True)
        x, y = unpack(keys)
        # Someone who has two forenames may go by either. Mary Ann and Sarah Ann are still sisters.
        given, called = pairs.tally(term.given), term.meant[profiles.first[form]]
        either = given.holds(a, called[b]) | given.holds(b, called[a])
        likeness, one_sex = (
            profiles.lexicon.likeness(profiles.first[x], profiles.first[y]),
            self._of_one_sex(unlinked),
        )
        pet = (likeness.start >= _PET_NAME)[key] & (one_sex | ~unlinked.disjoint(self._sex_by_name))
        slip = (likeness.fine_edits <= 1)[key] & one_sex
        excused = {_FORENAMES: either | pet | slip, _GENDERED: either | one_sex}
        compared, no_link = compare_forms(profiles, x, y, term.links.costs), term.linked(x, y) == 0
        vetoes = {why: holds & no_link for why, holds in compared.vetoes.items()}
        if profiles.personal:
            vetoes[_FORENAMES] |= _kin_with_unlike_forenames(profiles, x, y)
        for why, holds in vetoes.items():
            if why not in (*_BY_SPELLING_ALONE, _MARKED, _SEXES):
                barred = np.zeros(len(pairs), bool)
                barred[at] = holds[key] & ~excused.get(why, np.False_)
                yield why, barred


def _kin_with_unlike_forenames(profiles: Profiles, x: Ints, y: Ints) -> Bools:
    """One surname, after two forenames in full that have little in common, though no pack has them."""
    one, other, lexicon = profiles.first[x], profiles.first[y], profiles.lexicon
    in_full = np.minimum(lexicon.length[one], lexicon.length[other]) >= _PET_NAME
    in_full &= np.minimum(profiles.level[x], profiles.level[y]) >= ONE_NAME
    related = profiles.forenames.relation(profiles.forename[one], profiles.forename[other]) >= COUNTERPARTS
    plain = np.maximum(profiles.name_size[x], profiles.name_size[y]) <= FEW_WORDS
    kin = profiles.family[profiles.last[x]] == profiles.family[profiles.last[y]]
    found: Bools = in_full & plain & kin & ~related & (lexicon.jaro_winkler(one, other) > _UNLIKE)
    return found


def _any(barring: Iterable[tuple[str | Comparison, Bools]], count: int) -> Bools:
    found: Bools = np.logical_or.reduce([np.zeros(count, bool), *(barred for _, barred in barring)])
    return found
