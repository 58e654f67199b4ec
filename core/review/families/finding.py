"""Which groups make a family, and the order in which they stand on its timeline."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np
from rapidfuzz.fuzz import ratio

from namefold.core.base.array_steps import cheapest, count_pairs, numbered
from namefold.core.base.arrays import Ints
from namefold.core.matching.comparisons.names import of_a_body
from namefold.core.matching.letters.skeletons import FINE, skeletons
from namefold.core.matching.spelling.links import Links
from namefold.core.names.forms import Form
from namefold.core.review.close_up import DOUBTFUL
from namefold.core.review.groups import Status
from namefold.core.review.state import State

NO_FAMILY = -1
_ALIKE = 0.3
"""Two surnames are alike if names that bear them are one with this chance: enough to want both in view."""
_SHARED_LETTERS = 60
"""In percent. Names that are linked with their words in another order have unlike last words."""
_known: WeakKeyDictionary[Links, Ints] = WeakKeyDictionary()


def has_families(state: State) -> bool:
    """Whether the field holds people and years, without which there is no timeline."""
    return bool(state.results.person.any() and state.groups.spans.first.any())


class Families:
    """The families of a linked state. `of_group` numbers them alike in every state with the same links."""

    def __init__(self, state: State) -> None:
        self.state, groups, links = state, state.groups, state.links
        if links not in _known:
            _known[links] = _family_of_forms(state)
        family = _known[links][state.names.form[groups.best_spelling]]
        self.of_group: Ints = np.where(groups.status == Status.NOT_A_NAME, NO_FAMILY, family)

    @cached_property
    def leaders(self) -> Ints:
        """The largest group of each family, those of the families with most rows first."""
        size, held = self.state.groups.size, np.flatnonzero(self.of_group != NO_FAMILY)
        family = self.of_group[held]
        leaders: Ints = held[cheapest(family, -size[held])]
        return leaders[np.argsort(-np.bincount(family, size[held])[self.of_group[leaders]], kind="stable")]

    def around(self, group: int) -> "Family":
        """A group with no surname is a family by itself."""
        family = self.of_group[group]
        members = [group] if family == NO_FAMILY else np.flatnonzero(self.of_group == family).tolist()
        return Family.of(self.state, members)


@dataclass(frozen=True, eq=False)
class Family:
    """`groups` are in order of initial, forename and time. Rows that are not placed follow their initial."""

    state: State
    groups: list[int]

    @classmethod
    def of(cls, state: State, members: list[int]) -> "Family":
        groups, forename = state.groups, {group: _forename(form_of(state, group)) for group in members}
        rows = Counter[tuple[int, str]]()
        for group, name in forename.items():
            rows.update({(0, name[:1]): int(groups.size[group]), (1, name): int(groups.size[group])})

        def place(group: int) -> tuple[object, ...]:
            name = forename[group]
            initial = not name, -rows[0, name[:1]], name[:1]
            return *initial, groups.open[group], -rows[1, name], name, groups.spans.first[group], group

        return cls(state, sorted(members, key=place))

    @cached_property
    def mentions(self) -> dict[int, Ints]:
        each = self.state.groups.mentions_of_each(np.array(self.groups))
        return dict(zip(self.groups, each, strict=True))

    @property
    def people(self) -> list[int]:
        return [group for group in self.groups if not self.state.groups.open[group]]

    @property
    def surname(self) -> str:
        return surname_of(self.state, max(self.groups, key=self.state.groups.size.__getitem__))

    def with_initials(self) -> "Family":
        """With the bare initials that are not placed, and would fit one of the people."""
        state = self.state
        wanted = {_initials(form_of(state, group)) for group in self.people}
        bare = [
            group
            for group in np.flatnonzero(state.groups.open).tolist()
            if _is_bare(form := form_of(state, group)) and _initials(form) in wanted
        ]
        return Family.of(state, list(dict.fromkeys([*self.groups, *bare])))


def form_of(state: State, group: int) -> Form:
    form: Form = state.names.forms[state.names.form[state.groups.best_spelling[group]]]
    return form


def surname_of(state: State, group: int) -> str:
    form = form_of(state, group)
    return " ".join((form.particle, *form.words[-1:])).strip().title() or state.groups.name(group)


def odd_spellings(state: State, mentions: Ints) -> list[str]:
    """The doubtful spellings of one group that are not just shorter, since a timeline would hide those."""
    groups, forms = state.groups, state.names.forms
    usual = form_of(state, groups.of_mention[mentions[0]]).words
    spellings, spelling = np.unique(groups.mentions.spelling[mentions], return_inverse=True)
    doubtful = np.bincount(spelling, groups.chance[mentions] - DOUBTFUL) < 0
    odd = {}
    for each in spellings[doubtful & state.results.person[spellings]].tolist():
        words = forms[state.names.form[each]].words
        shorter = len(words[0].rstrip(".")) == 1 or "".join(usual[:1]).startswith(words[0].rstrip("."))
        if not (shorter and words[-1:] == usual[-1:]):
            odd[words] = groups.mentions.spellings[each]
    return list(odd.values())


def _forename(form: Form) -> str:
    return form.words[0] if len(form.words) > 1 else ""


def _initials(form: Form) -> tuple[str, ...]:
    return tuple(word[0] for word in (*form.words[:1], *form.words[1:][-1:]))


def _is_bare(form: Form) -> bool:
    return not form.words or len(form.words[-1].rstrip(".")) < 2


def _family_of_forms(state: State) -> Ints:
    """Each surname, from the commonest down, claims those like it. So no chain of likenesses forms."""
    names, links = state.names, state.links
    if not names.preset.personal:
        return np.full(len(names.forms), NO_FAMILY)
    firms = of_a_body(names).tolist()
    last = [
        "" if firm or _is_bare(form) else form.words[-1]
        for form, firm in zip(names.forms, firms, strict=True)
    ]
    word, words = numbered(last, *sorted({"", *last}))
    surname, plain = numbered(skeletons(words, state.inputs.settings.costs, FINE), "")
    surname = surname[word]
    rows = np.bincount(surname, names.count)
    a, b = (surname[end[links.chance >= _ALIKE]] for end in (links.a, links.b))
    rank = np.argsort(np.argsort(-rows, kind="stable"))
    named = (a != b) & (a > 0) & (b > 0)
    order, head = np.argsort(rank), list(range(len(rows)))
    upper, lower, _ = count_pairs(np.minimum(rank[a], rank[b])[named], np.maximum(rank[a], rank[b])[named])
    for one, other in zip(order[upper].tolist(), order[lower].tolist(), strict=True):
        if head[one] == one and head[other] == other and ratio(plain[one], plain[other]) >= _SHARED_LETTERS:
            head[other] = one
    return np.where(surname > 0, np.take(head, surname), NO_FAMILY)
