"""Where the groups may be wrong: pairs of groups that may be one, and groups that may be two."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, eye_array

from namefold.core.base.array_steps import cheapest, distinct, pack, pack_unordered, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.spelling.linkage import link_up
from namefold.core.matching.spelling.links import mean_chance
from namefold.core.matching.spelling.model import chance_of, log_odds_of
from namefold.core.review.close_up import DOUBTFUL
from namefold.core.review.groups import Status
from namefold.core.review.questions.look_alikes import nearest_pairs, pooled_letters, ranks
from namefold.core.review.questions.question import Ask, Option
from namefold.core.review.questions.sides import SideTable, dots, holding
from namefold.core.review.questions.weighing import (
    bare_initials,
    likely_groups,
    second_people,
    weigh,
    with_the_list,
)
from namefold.core.review.rulings import FREE
from namefold.core.review.state import State

LIKENESS, COLUMN_CUT = "alike in letters", "cut by a column"
"""Terms by which doubts are put in order, besides the judge's."""
COLUMN_CUT_ODDS = 1.0
_MOST_SEEKERS, _MOST_PAIRS, _MOST_PARTS, _PARTS_OF_A_GROUP = 5000, 8000, 3000, 12
"""These keep a survey to a second or two. Other doubts take the place of those that are settled."""
_FLAGGED_FIRST = 10


@dataclass(frozen=True, eq=False)
class Doubts:
    """Possible questions of one kind: is side `a` the same as side `b`? The arrays have an entry a doubt."""

    ask: Ask
    sides: SideTable
    a: Ints
    b: Ints
    chance: Floats
    terms: Mapping[str, Floats]

    @classmethod
    def weighed(cls, ask: Ask, sides: SideTable, a: Ints, b: Ints) -> "Doubts":
        chance, terms = weigh(sides, a, b)
        chance = with_the_list(sides, a, b, chance)
        letters = pooled_letters(sides.state.names, sides.spellings)
        return cls(ask, sides, a, b, chance, {**terms, LIKENESS: dots(letters, letters, a, b)})

    def __len__(self) -> int:
        return len(self.a)

    def option(self, at: int) -> Option:
        terms = {name: float(values[at]) for name, values in self.terms.items()}
        side = self.b[at]
        return Option(
            self.sides.mentions(side), int(self.sides.typical[side]), float(self.chance[at]), None, terms
        )

    @cached_property
    def stake(self) -> Floats:
        return _stake(self.sides.size[self.a], self.sides.size[self.b])


def pairs_of_groups(state: State) -> Doubts:
    """The pairs that are linked or look alike, as far as they could matter. `a` has more rows."""
    sides, groups = SideTable.of_groups(state), state.groups
    letters = pooled_letters(state.names, sides.spellings)
    linked, (x, y) = (sides.reach @ sides.forms.T).tocoo(), likely_groups(state)
    seekers = np.argsort(-sides.size, kind="stable")[:_MOST_SEEKERS]
    keys = pack_unordered(np.r_[linked.row, x], np.r_[linked.col, y])
    a, b = unpack(distinct(np.r_[keys, nearest_pairs(letters, seekers)]))
    named = (groups.status != Status.NOT_A_NAME) & (sides.total(bare_initials(state)) < sides.rows)
    a, b = (each[named[a] & named[b] & (a != b)] for each in (a, b))
    forms = np.diff(sides.forms.indptr)
    by_links = dots(sides.forms, sides.reach, a, b) / np.sqrt(forms[a] * forms[b])
    rough = np.minimum(by_links, 1) + 0.5 * dots(letters, letters, a, b) ** 3
    rough += np.isin(pack(a, b), pack_unordered(x, y))
    at = np.argsort(-rough * _stake(sides.size[a], sides.size[b]), kind="stable")[:_MOST_PAIRS]
    larger = np.where(sides.rows[a[at]] >= sides.rows[b[at]], a[at], b[at])
    return Doubts.weighed(Ask.PAIR, sides, larger, a[at] + b[at] - larger)


def parts_of_groups(state: State, within: Bools | None = None) -> Doubts:
    """The parts that may not belong: `b` is the part, and `a` the rest of its group.

    Only the weakest few are given, unless `within` marks the groups of which all are wanted.
    """
    group, sure = state.groups.of_mention, state.groups.chance
    form = state.names.form[state.catalogue.mentions.spelling].astype(np.int64)
    at = np.arange(len(group)) if within is None else np.flatnonzero(within[group])
    # Where evidence joined the rows, those that came in by one weak join have one chance.
    doubted = state.judge.weighs & (sure < DOUBTFUL)
    kind = np.where(doubted, form.max() + 1 + np.unique(sure, return_inverse=True)[1], form)
    keys, node = np.unique(pack(group, kind)[at], return_inverse=True)
    home, nodes = unpack(keys)[0], SideTable(state, holding(node, at, (len(keys), len(group))))
    branches, firmness = (
        (eye_array(len(keys), format="csr"), np.ones(len(keys)))
        if state.judge.weighs
        else _branches(nodes, home)
    )
    size, whole = branches @ nodes.size, np.bincount(home, nodes.size)[home]
    firmness = np.minimum(firmness, branches @ nodes.total(sure) / (branches @ nodes.rows))
    # The trunk is no part.
    best = np.flatnonzero(
        ranks(home, size * (nodes.total(bare_initials(state)) < nodes.rows) + firmness * 1e-3) > 0
    )
    if within is None:
        best = best[(branches @ nodes.total(state.rulings.bond == FREE))[best] > 0]
        rough = ((1.02 - firmness) * _stake(size, whole - size))[best]
        order = np.argsort(-rough, kind="stable")
        best = best[order[ranks(home[best], rough)[order] < _PARTS_OF_A_GROUP][:_MOST_PARTS]]
    parts = SideTable(state, branches[best] @ nodes.matrix)
    doubts = _against_the_rest(Ask.PART, parts, home[best])
    # One form or join has its chance already, which the Names tab shows, unless it is the standard name's.
    shown = parts.total(state.suggestions.chance) / parts.rows
    alone = (np.diff(branches.indptr)[best] == 1) & (shown < 1)
    doubts.chance[alone] = with_the_list(doubts.sides, doubts.a, doubts.b, shown)[alone]
    return doubts


def _branches(nodes: SideTable, home: Ints) -> tuple[csr_array, Floats]:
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
    groups = state.groups
    if within is None:
        people = np.bincount(groups.of_mention, state.results.person[groups.mentions.spelling]) > 1
        stake = np.where(people & ~groups.open, groups.size * (1 + _FLAGGED_FIRST * groups.namesakes), 0)
        within = stake > np.sort(stake)[-_MOST_PARTS - 1 :][0] * (len(stake) > _MOST_PARTS)
    tables, homes = [], []
    for cut in second_people(state, within):
        at = np.flatnonzero(cut)
        divided, side = np.unique(groups.of_mention[at], return_inverse=True)
        tables.append(SideTable(state, holding(side, at, (len(divided), len(cut)))))
        homes.append(divided)
    seconds, home = tables[0].then(*tables[1:]), np.concatenate(homes)
    each = _against_the_rest(Ask.NAMESAKES, seconds, home)
    # A column's cut is the worst of several, and a career passes through many shops and partners.
    by_column = (np.arange(len(home)) >= len(homes[0])) * state.judge.evidence.active * 1.0
    best = cheapest(
        home, (chance_of(log_odds_of(each.chance) + COLUMN_CUT_ODDS * by_column) - 1) * each.stake
    )
    found = _against_the_rest(Ask.NAMESAKES, SideTable(state, seconds.matrix[best]), home[best])
    return replace(found, terms={**found.terms, COLUMN_CUT: COLUMN_CUT_ODDS * by_column[best]})


def _against_the_rest(ask: Ask, parts: SideTable, group: Ints) -> Doubts:
    each = np.arange(len(group))
    return Doubts.weighed(ask, parts.then(parts.rests(group)), each + len(group), each)


def _stake(one: Floats, other: Floats) -> Floats:
    """What joining or parting two sides is worth, by the B-cubed measure."""
    return 2 * one * other / (one + other)
