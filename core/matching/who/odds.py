"""The odds that two sets of mentions are one person, from their names and all their traits."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import find, pack_unordered
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import still_working
from namefold.core.matching.links import Links
from namefold.core.matching.who.name_parts import FORENAME, INITIAL, MIDDLE, MISSING, SAME, SURNAME, NameScale
from namefold.core.matching.who.profiles import Profiles
from namefold.core.matching.who.scales import Scale

SUREST_NAME = 30
"""The odds that a name alone can give. However rare it is, a son may bear it."""
_FORMS_COMPARED = 3
_CONFLICT = -12
_OFTEN = 0.25
_WELL_ATTESTED = 0.3
_IN_ONE_CLUSTER = 0.6
_TRUST_IN_LINKS = 0.3
_UNLINKED = 0.008
_PAIRS_AT_ONCE = 200_000


def chance_of(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-log_odds.clip(-40, 40)))


def log_odds_of(chance: Floats) -> Floats:
    chance = chance.clip(1e-4, 1 - 1e-4)
    return np.log(chance / (1 - chance))


def capped(name_odds: Floats) -> Floats:
    return name_odds / (1 + name_odds / SUREST_NAME)


@dataclass(frozen=True, eq=False)
class People:
    """Sets of mentions that are each taken for one person. A value of `forms` is a form, plus one."""

    forms: Profiles
    companies: Profiles
    traits: tuple[Profiles, ...]

    def __len__(self) -> int:
        return len(self.forms.rows)

    @cached_property
    def chief_forms(self) -> Profiles:
        return self.forms.commonest(_FORMS_COMPARED)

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

    links: Links
    names: NameScale
    scales: tuple[Scale, ...]
    same: float
    in_one_record: float
    kin: float = 0
    colleagues: float = 0

    @cached_property
    def _links(self) -> tuple[Ints, Floats]:
        keys = pack_unordered(self.links.a, self.links.b)
        order = np.argsort(keys)
        return keys[order], np.append(self.links.chance[order], np.float32(0))

    def between(self, people: People, a: Ints, b: Ints) -> Floats:
        """The log-odds for each pair."""
        found = np.empty(len(a), np.float32)
        for start in range(0, len(a), _PAIRS_AT_ONCE):
            still_working()
            some = slice(start, start + _PAIRS_AT_ONCE)
            found[some] = self._between(people, a[some], b[some])
        return found

    def _between(self, people: People, a: Ints, b: Ints) -> Floats:
        name, surname, most = self._of_names(people, a, b)
        own, shared = self.of_traits(people, a, b)
        total: Floats = name + own - np.logaddexp(-shared, np.log(self.kin * surname + self.colleagues))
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

    def _of_names(self, people: People, a: Ints, b: Ints) -> tuple[Floats, Floats, Floats]:
        """The log-odds by the names alone, the ratio by the surname, and the log-odds by the best link."""
        pair, x, y, share = people.chief_forms.crossed(a, b)
        x, y, parts = x - 1, y - 1, self.names.parts

        def mean(values: Floats, weight: Floats, otherwise: float) -> Floats:
            total = np.bincount(pair, weight, len(a))
            found = np.full(len(a), otherwise, np.float64)
            return np.divide(np.bincount(pair, weight * values, len(a)), total, found, where=total > 0)

        ratios, alike = [], np.full(len(x), self.same)
        for part in (SURNAME, FORENAME, MIDDLE):
            level, by_chance = self.names.compare(part, x, y)
            # Someone who has a part in full is judged by that, or "J. Bill" would lead from John to James.
            weight = share * np.where(level == MISSING, 0, np.where(level == INITIAL, 0.01, 1))
            ratios.append(mean(self.names.ratios(part, level, by_chance), weight, 1))
            if part != MIDDLE:
                word, frequency = parts.word[part], self.names.frequency.word[part]
                common = np.maximum(frequency[word[x]], frequency[word[y]])
                short = parts.is_initial[word[x]] | parts.is_initial[word[y]]
                common = np.where(short, self.names.frequency.letter[part][word[x]], common)
                alike *= np.where(level == MISSING, 1, self.names.same[part, SAME] / common)
        odds = capped(self.same * ratios[SURNAME] * ratios[FORENAME] * ratios[MIDDLE])
        # The links know more of spelling than the parts do, so they bound what the parts may say.
        keys, chances = self._links
        at, linked = find(keys, pack_unordered(x, y))
        link = np.where(x == y, 1, np.where(linked, chances[at], 0))
        link = np.maximum(link, _IN_ONE_CLUSTER * (parts.cluster[x] == parts.cluster[y]))
        least = mean(link * capped(alike), share, 0) * np.minimum(ratios[MIDDLE], 1) * _TRUST_IN_LINKS
        best = np.zeros(len(a))
        np.maximum.at(best, pair, link)
        usual = (best + mean(link, share, 0)) / 2
        most = (usual + _UNLINKED) / (1.001 - usual)
        # Someone who is often named is the likelier to be named again.
        size = people.forms.rows
        lopsided = np.maximum(size[a] / size[b], size[b] / size[a])
        odds = np.minimum(np.maximum(odds, least) * lopsided**_WELL_ATTESTED, most)
        plainly_one = np.bincount(pair, parts.plain[x] == parts.plain[y], len(a)) > 0
        most[plainly_one & (best > 0.5)] = 1000
        detailed = (parts.details[x] > 0) & (parts.details[y] > 0)
        conflict = mean(1.0 * parts.conflict(x, y), share * np.where(detailed, 100, 1), 0) > 0.6
        return np.log(odds) + _CONFLICT * conflict, ratios[SURNAME], np.log(most)
