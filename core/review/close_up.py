"""One group close up: its spellings, the links that hold it together, and what lies just outside it."""

import heapq
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import run_starts
from namefold.core.base.arrays import Ints
from namefold.core.matching.explaining import Link, Reason, explain, links_among, links_leaving, pair_cost
from namefold.core.matching.links import cost_limit
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.review.authority import Entry
from namefold.core.review.rulings import FREE, Sides, clash
from namefold.core.review.state import State

_MOST_NEAR_MISSES = 6
_MOST_LINKED = 300


@dataclass(frozen=True)
class NearMiss:
    """Another group, and the cheapest link to it: `link.a` is a spelling of ours, `link.b` one of its."""

    group: int
    link: Link


class Evidence:
    def __init__(self, state: State, group: int) -> None:
        self.state, self.group = state, group
        self.mentions = state.groups.mentions_of(group)
        self.best = int(state.groups.best_spelling[group])
        spelling = state.catalogue.mentions.spelling[self.mentions]
        order = np.argsort(spelling, kind="stable")
        starts = run_starts(spelling[order])
        self.mentions_of: dict[int, Ints] = dict(
            zip(spelling[order][starts].tolist(), np.split(self.mentions[order], starts[1:]), strict=True)
        )
        self.spellings = sorted(
            self.mentions_of, key=lambda s: (s != self.best, -len(self.mentions_of[s]), s)
        )

    @property
    def best_mention(self) -> int:
        """A mention by which to find this group again in a later state."""
        return int(self.mentions_of[self.best][0])

    def text(self, spelling: int) -> str:
        return self.state.catalogue.mentions.spellings[spelling]

    def mentions_spelled(self, spellings: list[int]) -> Ints:
        return np.sort(np.concatenate([self.mentions[:0], *(self.mentions_of[s] for s in spellings)]))

    def years(self, mentions: Ints) -> Ints:
        years: Ints = self.state.catalogue.mentions.year[mentions]
        return np.compress(years != UNKNOWN_YEAR, years)

    def is_bound(self, spelling: int) -> bool:
        """Whether the user has said that all of this spelling belongs here."""
        return bool((self.state.rulings.bond[self.mentions_of[spelling]] != FREE).all())

    @property
    def linked(self) -> list[int]:
        """The spellings whose links are looked at: the commonest, where there are too many to draw."""
        return self.spellings[:_MOST_LINKED]

    @cached_property
    def links(self) -> list[Link]:
        return links_among(self.state.links, self.linked)

    @cached_property
    def tree(self) -> dict[int, Link]:
        """For each spelling, the link that brings it in, from `a`, which is nearer the best spelling.

        A spelling that only a decision brings in hangs from the best one at infinite cost.
        """
        tree = self._grow([self.best], {})
        for spelling in self.linked:
            if spelling != self.best and spelling not in tree:
                tree[spelling] = Link(self.best, spelling, np.inf)
                self._grow([self.best, *tree], tree)
        return tree

    @cached_property
    def weakest(self) -> Link | None:
        """The costliest link that the group needs and that no decision confirms."""
        needed = [link for link in self.tree.values() if 0 < link.cost < np.inf]
        open_to_doubt = [link for link in needed if not (self.is_bound(link.a) and self.is_bound(link.b))]
        return max(open_to_doubt, key=lambda link: link.cost, default=None) if len(self.tree) > 1 else None

    def beyond(self, link: Link) -> list[int]:
        """The spellings that leave the best one if this link is cut."""
        side = {link.a: link.a, link.b: link.b}
        for spelling, step in self._grow([link.a, link.b], {}).items():
            side[spelling] = side[step.a]
        staying = side.get(self.best, link.a)
        return [spelling for spelling, end in side.items() if end != staying]

    def _grow(self, reached: list[int], tree: dict[int, Link]) -> dict[int, Link]:
        """Prim's tree from several roots. Of equal links the one nearer a root wins, to keep it flat."""
        depth = dict.fromkeys(reached, 0)
        heap = [(cost, 0, a, b) for a in reached for cost, b in self._adjacent.get(a, ())]
        heapq.heapify(heap)
        while heap:
            cost, steps, a, b = heapq.heappop(heap)
            if b not in depth:
                depth[b], tree[b] = steps + 1, Link(a, b, cost)
                for next_cost, beyond in self._adjacent[b]:
                    heapq.heappush(heap, (next_cost, steps + 1, b, beyond))
        return tree

    @cached_property
    def _adjacent(self) -> dict[int, list[tuple[float, int]]]:
        adjacent: dict[int, list[tuple[float, int]]] = {}
        for link in self.links:
            adjacent.setdefault(link.a, []).append((link.cost, link.b))
            adjacent.setdefault(link.b, []).append((link.cost, link.a))
        return adjacent

    def link_to_explain(self, spelling: int) -> Link | None:
        """A direct link to the best spelling if that is close enough, as it is the easiest to follow."""
        if spelling == self.best:
            return None
        direct = Link(self.best, spelling, pair_cost(self.state.links, self.best, spelling))
        link = direct if direct.cost <= cost_limit(self.state.strictness) else self.tree.get(spelling, direct)
        return link if np.isfinite(link.cost) else None

    def reason(self, link: Link, other_group: int | None = None) -> Reason:
        """Why `link.b` is like `link.a`. Its marks_a are those of `link.b`, the spelling in question."""
        state = self.state
        if other_group is None:
            theirs, ours = self.mentions_of[link.b], self.mentions
            ours = ours[state.catalogue.mentions.spelling[ours] != link.b]
        else:
            theirs, ours = state.groups.mentions_of(other_group), self.mentions_of[link.a]
        years_a, years_b = self.years(theirs).tolist(), self.years(ours).tolist()
        return explain(
            state.links, state.catalogue.mentions, link.b, link.a, years_a=years_a, years_b=years_b
        )

    @cached_property
    def near_misses(self) -> list[NearMiss]:
        """Groups that this one might join, likeliest first. What the user has turned down is not offered."""
        state = self.state
        partly_elsewhere = [
            Link(s, s, 0.0)
            for s in self.linked
            if len(self.mentions_of[s]) < state.catalogue.mentions.counts[s]
        ]
        ours = self._sides(self.mentions)
        seen, found = {self.group}, []
        for link in (*links_leaving(state.links, self.linked), *partly_elsewhere):
            holders, counts = np.unique(
                state.groups.of_mention[state.catalogue.spelled(link.b)], return_counts=True
            )
            # Sharing an initial with another person is no sign of being that person.
            shared = len(holders) > 1 and not state.groups.open[self.group]
            for group in holders[np.argsort(-counts, kind="stable")].tolist():
                if group in seen or (shared and state.groups.best_spelling[group] != link.b):
                    continue
                seen.add(group)
                if not (ours and clash(ours, self._sides(state.groups.mentions_of(group)))):
                    found.append(NearMiss(group, link))
            if len(found) >= _MOST_NEAR_MISSES:
                break
        return found[:_MOST_NEAR_MISSES]

    def _sides(self, mentions: Ints) -> Sides:
        rulings = self.state.rulings
        return {
            c: part
            for side in set(rulings.side[mentions].tolist())
            for c, part in rulings.sides[side].items()
        }

    @cached_property
    def entries(self) -> list[Entry]:
        """The authority list's candidates, other than a match that is already sure."""
        if self.state.listed is None:
            return []
        match = self.state.groups.matches.get(self.group)
        settled = match.entry if match and match.sure else None
        return [entry for entry in self.state.listed.candidates(self.mentions) if entry != settled]
