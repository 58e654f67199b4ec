"""One group close up: its spellings, and the links that hold it together."""

import heapq
from dataclasses import replace
from functools import cached_property

import numpy as np

from namefold.core.base.arrays import Bools, Ints
from namefold.core.matching.comparisons.careers import second_career
from namefold.core.matching.dividing import division
from namefold.core.matching.explaining import Link, Reason, explain, links_among, pair_chance
from namefold.core.matching.reasons import reasons
from namefold.core.matching.spelling.links import chance_needed
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.review.authority import Offered
from namefold.core.review.folds import Fold, by_spelling, fold_spellings
from namefold.core.review.rulings import FREE
from namefold.core.review.state import State

DOUBTFUL = 0.8
"""A spelling whose chance is below this is shown before the others."""
_MOST_LINKED = 300
_MOST_FACTS = 3
_SLIGHT = 0.3  # Log-odds too small to be worth the user's reading.


def found_again(mention: int, before: State, after: State) -> int | None:
    """A mention of one state as another has it, or None if it has gone."""
    if before.catalogue is after.catalogue:
        return mention
    at = int(after.catalogue.locate(before.catalogue.ids[[mention]])[0])
    return at if at >= 0 else None


class CloseUp:
    """Links join folds, each by its best spelling. There are none until the state is linked."""

    def __init__(self, state: State, group: int) -> None:
        self.state, self.group, self.linked = state, group, state.linked
        self.mentions = state.groups.mentions_of(group)
        self.best = int(state.groups.best_spelling[group])
        self.mentions_of = by_spelling(state, self.mentions)

    @property
    def best_mention(self) -> int:
        """A mention by which to find this group again in a later state."""
        return int(self.mentions_of[self.best][0])

    def continues(self, earlier: "CloseUp") -> bool:
        """Whether this is what became of that group."""
        mention = found_again(earlier.best_mention, earlier.state, self.state)
        return mention is not None and bool(self.state.groups.of_mention[mention] == self.group)

    @cached_property
    def folds(self) -> list[Fold]:
        """The doubtful ones, most doubtful first; then that of the best spelling; then the rest by rows."""
        folds = fold_spellings(self.state, self.mentions)
        doubtful = sorted(filter(self.is_doubtful, folds), key=lambda fold: round(fold.chance, 2))
        rest = (fold for fold in folds if not self.is_doubtful(fold))
        return [*doubtful, *sorted(rest, key=lambda fold: self.best not in fold.spellings)]

    def is_doubtful(self, fold: Fold) -> bool:
        return fold.chance < DOUBTFUL and self.best not in fold.spellings

    @cached_property
    def fold_of(self) -> dict[int, Fold]:
        return {spelling: fold for fold in self.folds for spelling in fold.spellings}

    def unfolded(self, fold: Fold) -> list[Fold]:
        return [Fold.of(self.state, (one,), self.mentions_of[one]) for one in fold.spellings]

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

    @cached_property
    def heads(self) -> list[int]:
        """The best spelling of each fold whose links are looked at: the commonest, if there are very many."""
        others = sorted(
            (f for f in self.folds if self.best not in f.spellings), key=lambda f: -len(f.mentions)
        )
        return [self.best, *(fold.spelling for fold in others[: _MOST_LINKED - 1])]

    @cached_property
    def tree(self) -> dict[int, Link]:
        """For each head, the link that brings it in, from `a`, which is earlier here or the best spelling.

        A direct link to the best spelling is taken if it is likely enough, as it is the easiest to follow.
        A head with no link hangs from the best spelling at no chance.
        """
        others, tree = self.heads[1:], {}
        direct = dict.fromkeys(others, 0.0)
        if self.linked and others:
            links, form = self.state.links, self.state.names.form
            direct = dict(
                zip(
                    others, links.chances(form[[self.best] * len(others)], form[others]).tolist(), strict=True
                )
            )
            needed = chance_needed(self.state.strictness)
            tree = {
                head: Link(self.best, head, chance) for head, chance in direct.items() if chance >= needed
            }
            if len(tree) < len(others):
                _grow(tree, self.best, links_among(links, self.heads))
        return tree | {head: Link(self.best, head, direct[head]) for head in others if head not in tree}

    @cached_property
    def weakest(self) -> Link | None:
        """The least likely link that the group needs and that no decision confirms."""
        needed = [link for link in self.tree.values() if 0 < link.chance < 1]
        open_to_doubt = [link for link in needed if not (self.is_bound(link.a) and self.is_bound(link.b))]
        return min(open_to_doubt, key=lambda link: link.chance, default=None) if len(self.tree) > 1 else None

    def beyond(self, link: Link) -> list[int]:
        """The spellings that leave the best one if this link of the tree is cut."""
        leaving = {link.b}
        for head, step in self.tree.items():
            if step.a in leaving:
                leaving.add(head)
        return [one for head in sorted(leaving) for one in self.fold_of[head].spellings]

    def link_to_explain(self, spelling: int) -> Link | None:
        if spelling == self.best or not self.linked:
            return None
        head = self.fold_of[spelling].spelling
        if spelling != head:
            return Link(head, spelling, 1)
        link = self.tree.get(head) or Link(self.best, head, pair_chance(self.state.links, self.best, head))
        return link if link.chance else None

    def reason(self, link: Link, other_group: int | None = None) -> Reason:
        """Why `link.b` is like `link.a`, and what the evidence says. Its marks_a are those of `link.b`."""
        state = self.state
        if other_group is not None:
            theirs, ours = state.groups.mentions_of(other_group), self.mentions
        elif (fold := self.fold_of[link.b]) is self.fold_of[link.a]:
            return explain(state.links, state.catalogue.mentions, link.b, link.a)
        else:
            theirs, ours = fold.mentions, np.setdiff1d(self.mentions, fold.mentions)
        reason = explain(state.links, state.catalogue.mentions, link.b, link.a)
        return replace(reason, text="; ".join(filter(None, (reason.text, self.evidence(theirs, ours)))))

    def initials_reason(self, spelling: int) -> Reason | None:
        """Why bare initials, which have no link, are taken for this person."""
        if not (self.linked and self.state.judge.bare_initials[spelling]) or spelling == self.best:
            return None
        own = self.mentions_of[spelling]
        evidence = self.evidence(own, np.setdiff1d(self.mentions, own))
        return Reason("; ".join(filter(None, ("initials", evidence))), (), ())

    def facts(self, these: Ints, those: Ints) -> list[tuple[str, float]]:
        """What weighs most for and against these mentions being the person that those are, with its odds."""
        found = reasons(self.state.judge, these, those) if self.linked else []
        return [(text, odds) for text, odds in found if abs(odds) >= _SLIGHT][:_MOST_FACTS]

    def evidence(self, these: Ints, those: Ints) -> str:
        facts = self.facts(these, those)
        against = "; ".join(text for text, odds in facts if odds < 0)
        return "; ".join([text for text, odds in facts if odds > 0] + [f"but {against}"] * bool(against))

    @cached_property
    def second_person(self) -> Bools:
        """Which of the mentions would go if the group were two people. None, if nothing divides them."""
        if self.linked:
            return division(self.state.judge, self.mentions)
        years = self.state.catalogue.mentions.year[self.mentions]
        second = second_career(years)
        later: Bools = (years != UNKNOWN_YEAR) & (years >= (np.inf if second is None else second))
        return later

    @cached_property
    def second_begins(self) -> int | None:
        """The second person's first year, if that year alone divides the two."""
        first, second = (
            self.years(self.mentions[side]) for side in (~self.second_person, self.second_person)
        )
        return int(second.min()) if len(first) and len(second) and first.max() < second.min() else None

    @cached_property
    def entries(self) -> list[Offered]:
        """The authority list's candidates, other than a match that is already sure."""
        if self.state.listed is None:
            return []
        return self.state.listed.candidates(self.mentions, self.state.groups.matches.get(self.group))


def _grow(tree: dict[int, Link], root: int, links: list[Link]) -> None:
    """Add to the tree whatever the links reach, likeliest first, as Prim's method does."""
    adjacent: dict[int, list[tuple[float, int, int]]] = {}
    for link in links:
        for a, b in ((link.a, link.b), (link.b, link.a)):
            adjacent.setdefault(a, []).append((-link.chance, a, b))
    heap = sorted(step for a in (root, *tree) for step in adjacent.get(a, ()))
    while heap:
        against, a, b = heapq.heappop(heap)
        if b != root and b not in tree:
            tree[b] = Link(a, b, -against)
            for step in adjacent[b]:
                heapq.heappush(heap, step)
