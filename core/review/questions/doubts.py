"""Where the groups may be wrong: pairs of groups that may be one, and groups that may be two."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, eye_array

from namefold.core.base.array_steps import commonest, distinct, pack, pack_unordered, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.spelling.linkage import link_up
from namefold.core.matching.spelling.links import mean_chance
from namefold.core.matching.spelling.model import log_odds_of
from namefold.core.matching.who import doubts as by_evidence
from namefold.core.matching.who.careers import find_careers
from namefold.core.review.groups import Status
from namefold.core.review.questions.clues import GIVEN, Clues, clues_of
from namefold.core.review.questions.likeness import nearest_pairs, pooled_letters, ranks
from namefold.core.review.questions.question import Ask
from namefold.core.review.questions.sides import Sides, dots, holding
from namefold.core.review.rulings import FREE
from namefold.core.review.state import State

_MOST_SEEKERS = 5000
_MOST_PAIRS = 8000
_MOST_PARTS = 3000
_PARTS_OF_A_GROUP = 12
_MOST_DIVIDED = 300
_FLAGGED_CHANCE = 0.4
_IN_DOUBT = 0.7


@dataclass(frozen=True, eq=False)
class Doubts:
    """Possible questions of one kind: is side `a` the same as side `b`?

    `given` holds the chances that come from evidence, and NaN where the clues must tell.
    """

    ask: Ask
    sides: Sides
    a: Ints
    b: Ints
    given: Floats

    def __len__(self) -> int:
        return len(self.a)

    @cached_property
    def clues(self) -> Clues:
        return clues_of(self.sides, self.a, self.b) | {GIVEN: log_odds_of(self.given.clip(0.002, 0.998))}

    def only(self, kept: Ints | Bools) -> "Doubts":
        return Doubts(self.ask, self.sides, self.a[kept], self.b[kept], self.given[kept])

    @cached_property
    def stake(self) -> Floats:
        return _stake(self.sides.size[self.a], self.sides.size[self.b])


def pairs_of_groups(state: State) -> Doubts:
    """The pairs that are linked or look alike, as far as they could matter. `a` has more rows."""
    sides, groups = Sides.of_groups(state), state.groups
    if state.weights.weighed:
        a, b, rough = by_evidence.doubtful_pairs(state.weights, groups.of_mention)
    else:
        a, b, rough = _look_alikes(sides)
    named = (groups.status != Status.NOT_A_NAME) & (sides.total(bare_initials(state)) < sides.rows)
    at = np.flatnonzero(named[a] & named[b])
    worth = rough[at] * _stake(sides.size[a[at]], sides.size[b[at]])
    at = at[np.argsort(-worth, kind="stable")[:_MOST_PAIRS]]
    larger = np.where(sides.rows[a[at]] >= sides.rows[b[at]], a[at], b[at])
    return between_groups(sides, larger, a[at] + b[at] - larger)


def between_groups(sides: Sides, a: Ints, b: Ints) -> Doubts:
    """`sides` are those of all groups."""
    weights, group = sides.state.weights, sides.state.groups.of_mention
    weighed = weights.weighed and len(a)
    given = by_evidence.chances(weights, group, a, b) if weighed else np.full(len(a), np.nan)
    return Doubts(Ask.PAIR, sides, a, b, given)


def _look_alikes(sides: Sides) -> tuple[Ints, Ints, Floats]:
    pooled = pooled_letters(sides.state.names, sides.spellings)
    linked = (sides.reach @ sides.forms.T).tocoo()
    keys = pack_unordered(linked.row, linked.col)[linked.row < linked.col]
    seekers = np.argsort(-sides.size, kind="stable")[:_MOST_SEEKERS]
    a, b = unpack(distinct(np.r_[keys, nearest_pairs(pooled, seekers)]))
    forms = np.diff(sides.forms.indptr)
    by_links = dots(sides.forms, sides.reach, a, b) / np.sqrt(forms[a] * forms[b])
    return a, b, np.minimum(by_links, 1) + 0.5 * dots(pooled, pooled, a, b) ** 3


def parts_of_groups(state: State, within: Bools | None = None) -> Doubts:
    """The parts that may not belong: `b` is the part, and `a` the rest of its group.

    Only the weakest few are given, unless `within` marks the groups of which all are wanted.
    """
    group, weighed = state.groups.of_mention, state.weights.weighed
    form = state.names.form[state.catalogue.mentions.spelling].astype(np.int64)
    kind = 2 * form
    if weighed:
        # Evidence can cast doubt even on some mentions of a group's commonest form.
        kind += (form == commonest(group, form)[1][group]) & (state.groups.chance < _IN_DOUBT)
    keys, node = np.unique(pack(group, kind), return_inverse=True)
    home, nodes = unpack(keys)[0], Sides(state, holding(node, np.arange(len(node)), (len(keys), len(node))))
    firmness: Floats
    if weighed:
        branches, firmness = eye_array(len(keys), format="csr"), nodes.total(state.groups.chance) / nodes.rows
    else:
        branches, firmness = _branches(nodes, home)
    size, whole = branches @ nodes.size, np.bincount(home, nodes.size)[home]
    # The trunk is no part, and neither is a branch that a decision holds in place.
    passed_over = ranks(home, size + firmness * 1e-3) == 0
    if within is None:
        bound = nodes.total(state.rulings.bond != FREE)
        within_part = branches @ bound
        passed_over |= (within_part > 0) & (within_part < np.bincount(home, bound)[home])
        rough = np.where(passed_over, -1, (1.02 - firmness) * _stake(size, whole - size))
        best = np.flatnonzero(~passed_over & (ranks(home, rough) < _PARTS_OF_A_GROUP))
        best = best[np.argsort(-rough[best], kind="stable")[:_MOST_PARTS]]
    else:
        best = np.flatnonzero(~passed_over & within[home])
    parts = Sides(state, branches[best] @ nodes.matrix)
    placed = (parts.total(bare_initials(state)) == parts.rows) | bool(weighed)
    given = np.where(placed, parts.total(state.suggestions.chance) / parts.rows, np.nan)
    return against_the_rest(Ask.PART, parts, home[best], given)


def _branches(nodes: Sides, home: Ints) -> tuple[csr_array, Floats]:
    """Each group's own tree of links: the nodes that hang from each node, and how firmly it is joined."""
    count, between = len(nodes), (nodes.reach @ nodes.forms.T).tocoo()
    inside = (home[between.row] == home[between.col]) & (between.row < between.col)
    ends = between.row[inside], between.col[inside]
    tree = link_up(*ends, between.data[inside], np.ones(count), 1e-4, mean_chance)
    above, below = [np.arange(count)], [np.arange(count)]
    while (climbing := tree.parent[above[-1]] != above[-1]).any():
        below.append(below[-1][climbing])
        above.append(tree.parent[above[-1][climbing]])
    return holding(np.concatenate(above), np.concatenate(below), (count, count)), tree.height


def namesakes_in_groups(state: State, within: Bools | None = None) -> Doubts:
    """Each person's mentions, cut where they fall apart most: `b` has the second person's."""
    mentions, groups = state.catalogue.mentions, state.groups
    if state.weights.weighed:
        flagged = np.flatnonzero(groups.namesakes if within is None else within)
        flagged = flagged[np.argsort(-groups.size[flagged], kind="stable")[:_MOST_DIVIDED]]
        whole = groups.mentions_of_each(flagged)
        second = [these[by_evidence.division(state.weights, these)] for these in whole]
        kept = [at for at, these in enumerate(second) if 0 < len(these) < len(whole[at])]
        parts = Sides.of(state, [second[at] for at in kept])
        return against_the_rest(Ask.NAMESAKES, parts, flagged[kept], np.full(len(kept), _FLAGGED_CHANCE))
    group = groups.of_mention
    careers = find_careers(mentions.year * state.results.person[mentions.spelling], group, len(groups))
    rough = (careers.chance + (groups.spans.last - groups.spans.first) / 100) * np.sqrt(groups.spelling_count)
    divided = np.flatnonzero(careers.second if within is None else careers.second * within)
    divided = np.sort(divided[np.argsort(-rough[divided], kind="stable")[:_MOST_PARTS]])
    later = np.flatnonzero(np.isin(group, divided) & (mentions.year >= careers.second[group]))
    parts = Sides(state, holding(np.searchsorted(divided, group[later]), later, (len(divided), len(group))))
    given = np.where(groups.namesakes[divided], 1 - careers.chance[divided].clip(max=0.9), np.nan)
    return against_the_rest(Ask.NAMESAKES, parts, divided, given)


def against_the_rest(ask: Ask, parts: Sides, group: Ints, given: Floats) -> Doubts:
    each = np.arange(len(group))
    return Doubts(ask, parts.with_rests(group), each + len(group), each, given)


def bare_initials(state: State) -> Bools:
    """For each mention, whether even its surname is an initial."""
    bare: Bools = state.weights.bare_initials[state.catalogue.mentions.spelling]
    return bare


def _stake(one: Floats, other: Floats) -> Floats:
    """What joining or parting two sides is worth, by the B-cubed measure."""
    return 2 * one * other / (one + other)
