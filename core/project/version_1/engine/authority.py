"""Authority lists. Their names are grouped together with the catalogue's, by the same engine."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import cheapest, commonest, dense, join, pack, unpack
from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share
from namefold.core.matching.settings import Settings
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions
from namefold.core.project.version_1.engine.grouping import suggest_groups
from namefold.core.project.version_1.engine.links import Links, cost_limit, find_links, score_pairs
from namefold.core.project.version_1.engine.parsing import parse_names
from namefold.core.review.authority import Authority, AuthorityMatches, Entry

NO_ENTRY = -1
_SURE_CONFIDENCE = 0.8
_MOST_CANDIDATES = 8
_TIE = 1e-6
_CLEAR_LEAD = 0.15
_FAR = 10.0


@dataclass(frozen=True, eq=False)
class Pool:
    """The catalogue's mentions followed by one for each entry, and the links among them all."""

    entries: list[Entry]
    mentions: Mentions
    links: Links

    @classmethod
    def of(cls, mentions: Mentions, authority: Authority, settings: Settings, progress: Progress) -> "Pool":
        entries = authority.entries
        if not entries:
            raise NamefoldError(f"{authority.sheet.source.name} holds no names. Choose another list.")
        texts = [*map(mentions.spellings.__getitem__, mentions.spelling.tolist()), *(e.name for e in entries)]
        pooled = Mentions.of(texts, np.r_[mentions.year, np.full(len(entries), UNKNOWN_YEAR)])
        names = parse_names(pooled, settings, share(progress, 0, 0.4))
        return cls(entries, pooled, find_links(names, settings.costs, share(progress, 0.4, 1)))

    @property
    def size(self) -> int:
        """How many of the mentions are the catalogue's."""
        return len(self.mentions) - len(self.entries)

    @cached_property
    def _entry_forms(self) -> Ints:
        return np.take(self.links.names.form, self.mentions.spelling[self.size :])

    def costs(self, spelling: Ints, entry: Ints) -> Floats:
        """Between each spelling and each entry. The very same text is cheapest of all."""
        names = self.links.names
        ours, theirs = names.form[spelling], self._entry_forms[entry]
        cost, differ = np.zeros(len(ours)), ours != theirs
        cost[differ] = score_pairs(names, self.links.scorer, ours[differ], theirs[differ])[2]
        return np.where(spelling == self.mentions.spelling[self.size + entry], -1, cost.clip(max=_FAR))

    def entries_linked(self, spelling: Ints, limit: float) -> tuple[Ints, Ints]:
        """Positions in `spelling`, each with an entry that has its form or a link to it this cheap."""
        links, listed = self.links, self._entry_forms
        close = links.cost <= limit
        a, b = links.a[close], links.b[close]
        ours, theirs = np.r_[a, b, listed], np.r_[b, a, listed]
        wanted = np.isin(theirs, listed)
        link, entry = _pairs(theirs[wanted], listed)
        position, pair = _pairs(links.names.form[spelling], ours[wanted][link])
        return position, entry[pair]

    def shortlists(self) -> Ints:
        """For each spelling its linked entries, cheapest first, padded with NO_ENTRY."""
        count = len(self.mentions.spellings)
        spelling, entry = unpack(np.unique(pack(*self.entries_linked(np.arange(count), np.inf))))
        order = np.lexsort((self.costs(spelling, entry), spelling))
        rank = np.arange(len(order)) - np.searchsorted(spelling, spelling)
        listed, wanted = np.full((count, _MOST_CANDIDATES), NO_ENTRY), rank < _MOST_CANDIDATES
        listed[spelling[wanted], rank[wanted]] = entry[order][wanted]
        return listed


def match_authority(pool: Pool, suggested: Ints, strictness: int, progress: Progress) -> AuthorityMatches:
    found = suggest_groups(pool.mentions, pool.links, strictness, False, share(progress, 0, 0.5))
    progress("Matching the authority list", 0.5)
    size = pool.size
    # A case is one spelling within one group of the pool.
    cases, case_of = np.unique(pack(found.group[:size], pool.mentions.spelling[:size]), return_inverse=True)
    group, spelling = unpack(cases)
    grouped = pack(*_pairs(group, found.group[size:]))
    pairs = np.union1d(grouped, pack(*pool.entries_linked(spelling, cost_limit(strictness))))
    case, option = unpack(pairs)
    cost = pool.costs(spelling[case], option)
    fitting = np.isin(pairs, grouped) | (cost < _TIE)

    best, least = np.full(len(cases), NO_ENTRY), np.full(len(cases), np.inf)
    first = np.flatnonzero(fitting)[cheapest(case[fitting], cost[fitting])]
    best[case[first]], least[case[first]] = option[first], cost[first]
    rival = np.full(len(cases), np.inf)
    np.minimum.at(rival, case[option != best[case]], cost[option != best[case]])
    entry, least, rival = best[case_of], least[case_of], rival[case_of]
    tied = np.isfinite(rival) & np.where(entry == NO_ENTRY, found.open[:size], rival < least + _TIE)
    entry[tied] = NO_ENTRY
    confident = np.minimum(found.confidence[:size], found.confidence[size + entry]) >= _SURE_CONFIDENCE
    sure = (entry != NO_ENTRY) & ((least < _TIE) | confident) & (rival >= least + _CLEAR_LEAD)

    # A mention with no entry of its own follows the others of its suggested group.
    count = int(suggested.max()) + 1
    matched = entry != NO_ENTRY
    label = np.arange(count)
    groups, entries_of_groups = commonest(suggested[matched], entry[matched])
    label[groups] = count + entries_of_groups
    regrouped = dense(np.where(matched, count + entry, label[suggested]))
    return AuthorityMatches(
        pool.entries, entry, sure, tied, regrouped, pool.mentions.spelling[:size], pool.shortlists()
    )


def _pairs(keys: Ints, others: Ints) -> tuple[Ints, Ints]:
    """Every (i, j) with keys[i] == others[j]."""
    order = np.argsort(others, kind="stable")
    mine, theirs = join(keys, others[order])
    return mine, order[theirs]
