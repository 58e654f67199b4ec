"""The odds that two sets of mentions are one person, from their names and all their traits."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import pack_unordered, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import still_working
from namefold.core.matching.threads import in_parallel
from namefold.core.matching.who.name_parts import (
    FORENAME,
    MIDDLE,
    SURNAME,
    NameScale,
    compare_names,
)
from namefold.core.matching.who.profiles import Profiles
from namefold.core.matching.who.scales import Scale

SUREST_NAME = 30
"""The odds that a name alone can give. However rare it is, a son may bear it."""
_FORMS_COMPARED = 3
_CONFLICT = -12
_OFTEN = 0.25
_USUALLY_SHARED = 2
_ESTABLISHED = 1
_WELL_ATTESTED = 0.3
_TRUST_IN_LINKS = 0.3
_UNLINKED, _SUREST_LINK = 0.008, 1.001
_PAIRS_AT_ONCE = 50_000


def chance_of(log_odds: Floats) -> Floats:
    chance: Floats = 1 / (1 + np.exp(-log_odds.clip(-40, 40)))
    return chance


def log_odds_of(chance: Floats) -> Floats:
    chance = chance.clip(1e-4, 1 - 1e-4)
    return np.log(chance / (1 - chance))


def capped(name_odds: Floats) -> Floats:
    return name_odds / (1 + name_odds / SUREST_NAME)


def _by_link(chance: Floats) -> Floats:
    """The most that the odds by name can be. Strong evidence can overcome even the lack of a link."""
    return (chance + _UNLINKED) / (_SUREST_LINK - chance)


@dataclass(frozen=True, eq=False)
class People:
    """Sets of mentions that are each taken for one person. A value of `forms` is a form, plus one."""

    forms: Profiles
    companies: Profiles
    traits: tuple[Profiles, ...]

    def __len__(self) -> int:
        return len(self.forms.rows)

    def pooled(self, person: Ints, count: int) -> "People":
        """Each joined into `person[it]`, or left out where that is negative."""
        still_working()
        traits = tuple(held.pooled(person, count) for held in self.traits)
        return People(self.forms.pooled(person, count), self.companies.pooled(person, count), traits)

    def of(self, members: Ints, person: Ints, count: int) -> "People":
        """Each of `members` joined into its `person`."""
        forms, companies, *traits = (
            held.of(members, person, count) for held in (self.forms, self.companies, *self.traits)
        )
        return People(forms, companies, tuple(traits))


@dataclass(frozen=True, eq=False)
class Odds:
    """`same`, `kin` and `colleagues` are the shares of all pairs of mentions that are such.

    Kin share a surname, and like colleagues they share places and partners as one person's mentions do.
    Allowing for them keeps a household, or columns that go together, from passing for one person.
    """

    names: NameScale
    scales: tuple[Scale, ...]
    same: float
    in_one_record: float
    kin: float = 0
    colleagues: float = 0

    def between(self, people: People, a: Ints, b: Ints, least: float = -np.inf) -> Floats:
        """The log-odds for each pair. Those below `least` may be given as -inf, which saves time."""
        forms = people.forms.commonest(_FORMS_COMPARED, self.names.parts.in_full[people.forms.value - 1])

        def score(some: slice) -> Floats:
            x, y = a[some], b[some]
            own, shared = self.of_traits(people, x, y)
            link = self.names.parts.link(forms.lead[x] - 1, forms.lead[y] - 1)
            at_most = np.log(_by_link(link)) + own + shared.clip(min=0)
            at = np.flatnonzero((at_most >= least) | (forms.sizes[x] > 1) | (forms.sizes[y] > 1))
            found = np.full(len(x), -np.inf, np.float32)
            found[at] = self._between(people, forms, x[at], y[at], own[at], shared[at])
            return found

        lots = [slice(start, start + _PAIRS_AT_ONCE) for start in range(0, len(a) + 1, _PAIRS_AT_ONCE)]
        return np.concatenate(list(in_parallel(score, lots)))

    def _between(
        self, people: People, forms: Profiles, a: Ints, b: Ints, own: Floats, shared: Floats
    ) -> Floats:
        name, close, most, other_surname = self._of_names(forms, a, b)
        total: Floats = name + own + np.log1p(close) - np.logaddexp(-shared, np.log(close))
        # Look-alikes tend to share the file's usual years and places, so that much lifts no other surname.
        lifted = most + (total - name - _USUALLY_SHARED).clip(min=0)
        total = np.where(other_surname, np.minimum(total, lifted), total)
        # What two names of one record have in common is the record's, and no sign that they are one.
        together = np.minimum(name, most + self.in_one_record) + np.minimum(own + np.minimum(shared, 0), 0)
        return np.where(self.together(people, a, b), together, total)

    def of_traits(self, people: People, a: Ints, b: Ints) -> tuple[Floats, Floats]:
        """The log-odds by the traits that are a person's own, and by those that others may share."""
        own, shared = np.zeros((2, len(a)), np.float32)
        for scale, held in zip(self.scales, people.traits, strict=True):
            side = own if scale.trait.lifelong else shared
            side += scale.log_odds(held, a, b)
        return own, shared

    def together(self, people: People, a: Ints, b: Ints) -> Bools:
        """Which pairs often stand in one record, in a file where that speaks against them."""
        held = people.companies
        if not (self.in_one_record and len(held.keys)):
            return np.zeros(len(a), bool)
        pair, _, both = held.shared(a, b)
        often = np.bincount(pair, np.sqrt(both * held.rows[a[pair]] * held.rows[b[pair]]), len(a))
        return np.greater_equal(often, _OFTEN * np.minimum(people.forms.rows[a], people.forms.rows[b]))

    def known(self, people: People) -> Ints:
        """For each, a bit for every part of a name and every trait that it has."""
        known, forms = np.zeros(len(people), np.int64), people.forms
        np.bitwise_or.at(known, forms.keys >> 32, self.names.parts.known[forms.value - 1])
        for bit, held in zip(range(8, 63), people.traits, strict=False):
            known |= (held.rows > 0).astype(np.int64) << bit
        return known

    def _of_names(self, forms: Profiles, a: Ints, b: Ints) -> tuple[Floats, Floats, Floats, Bools]:
        """The log-odds by the names alone, the odds of kin or colleagues, and the links' log-odds."""
        pair, x, y, share = forms.crossed(a, b)
        x, y, parts = x - 1, y - 1, self.names.parts
        # Two who have names in full are judged by those, or "J. Bill" would lead from John to James.
        keys, which = np.unique(pack_unordered(x, y), return_inverse=True)
        alike = compare_names(self.names, self.same, *unpack(keys))
        in_full = parts.in_full[x] & parts.in_full[y] & (alike.ratio[SURNAME] > 1)[which]
        kept = in_full | (np.bincount(pair[in_full], minlength=len(a)) == 0)[pair]
        pair, x, y, share, which = pair[kept], x[kept], y[kept], share[kept], which[kept]

        def mean(values: Floats | Bools, weight: Floats, otherwise: float) -> Floats:
            total = np.bincount(pair, weight, len(a))
            found = np.full(len(a), otherwise, np.float64)
            return np.divide(np.bincount(pair, weight * values, len(a)), total, found, where=total > 0)

        ratios = [
            mean(ratio[which], share * say[which], 1)
            for ratio, say in zip(alike.ratio, alike.say, strict=True)
        ]
        close = self.kin * ratios[SURNAME] + self.colleagues
        odds = capped(self.same * ratios[SURNAME] * ratios[FORENAME] * ratios[MIDDLE] / (1 + close))
        # The links know more of spelling than the parts do, so they bound what the parts may say.
        link, best = alike.link[which], np.zeros(len(a), np.float32)
        np.maximum.at(best, pair, link)
        least = mean(link * capped(alike.if_equal[which] / (1 + close[pair])), share, 0) * np.minimum(
            ratios[MIDDLE], 1
        )
        most = _by_link((best + mean(link, share, 0)) / 2)
        other_surname = np.bincount(pair, parts.word[SURNAME][x] == parts.word[SURNAME][y], len(a)) == 0
        # A slip is seldom made many times over, so two that are each well attested need a better link.
        most /= np.minimum(forms.rows[a], forms.rows[b]) ** (_ESTABLISHED * other_surname * (1 - best))
        # Someone who is often named is the likelier to be named again.
        lopsided = np.maximum(forms.rows[a] / forms.rows[b], forms.rows[b] / forms.rows[a])
        odds = np.minimum(np.maximum(odds, _TRUST_IN_LINKS * least) * lopsided**_WELL_ATTESTED, most)
        most[pair[alike.plainly_one[which]]] = 1 / (_SUREST_LINK - 1)
        detailed = (parts.details[x] > 0) & (parts.details[y] > 0)
        conflict = mean(alike.conflict[which], share * np.where(detailed, 100, 1), 0) > 0.6
        return np.log(odds) + _CONFLICT * conflict, close, np.log(most), other_surname
