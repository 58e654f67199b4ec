"""What the evidence of one file is worth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from namefold.core.base.array_steps import cheapest, tops
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.progress import Progress, one_step, silent
from namefold.core.matching.spelling.links import Links
from namefold.core.matching.who.answers import lesson_from, taught
from namefold.core.matching.who.copies import idle_traits, without_own_name
from namefold.core.matching.who.gathering import HOPELESS
from namefold.core.matching.who.learning import learn_names, learn_traits
from namefold.core.matching.who.name_parts import LINKED, SURNAME, NameParts, bare_initials
from namefold.core.matching.who.odds import Odds, People
from namefold.core.matching.who.pairs import likely_pairs
from namefold.core.matching.who.profiles import Profiles
from namefold.core.matching.who.records import companies, in_one_record, partner_trait
from namefold.core.matching.who.traits import read_trait, year_trait
from namefold.core.matching.who.worth import worth_of
from namefold.core.mentions.evidence import Evidence
from namefold.core.names.mentions import Mentions
from namefold.core.names.parsing import Names

_STAGE = "Weighing the evidence"


@dataclass(frozen=True, eq=False)
class Cases:
    """A case is the mentions that nothing tells apart. `of_mention` is -1 for bare initials and non-names.

    `a` and `b` are the pairs of cases that may be one person, and `score` has their log-odds.
    """

    of_mention: Ints
    people: People
    a: Ints
    b: Ints
    score: Floats


@dataclass(frozen=True, eq=False)
class Weighed:
    """The odds, each mention as a person of its own, and the cases."""

    odds: Odds
    singly: People
    cases: Cases


@dataclass(frozen=True, eq=False)
class Weights:
    """`worth` has a sentence for each column, by its name. `weighed` is None unless some evidence tells."""

    mentions: Mentions
    links: Links
    worth: dict[str, str]
    weighed: Weighed | None = None

    @cached_property
    def one_person(self) -> Bools:
        """One entry a spelling."""
        return names_one_person(self.links.names)

    @cached_property
    def bare_initials(self) -> Bools:
        """For each spelling, whether even its surname is an initial."""
        return bare_initials(self.links)[self.links.names.form]


def weigh_evidence(
    mentions: Mentions,
    evidence: Evidence,
    links: Links,
    lesson: Mapping[str, Any] | None = None,
    progress: Progress = silent,
) -> Weights:
    """Learn how much each column counts, from the file itself and from the user's `lesson`."""
    if not evidence.columns and evidence.record is None:
        return Weights(mentions, links, {})
    with one_step(progress, _STAGE, 0):
        parts, form = NameParts(links), links.names.form[mentions.spelling]
        name_of_form, record = _close_names(links, parts), evidence.record
        name = name_of_form[form]
        traits = [without_own_name(read_trait(column), mentions) for column in evidence.columns]
        if mentions.year.any():
            traits.append(year_trait(mentions.year))
        if record is not None:
            traits.append(partner_trait(record, form, name_of_form, links.names))
        company = np.zeros(len(form), np.int64) if record is None else companies(record, form)
        idle = idle_traits(traits, mentions, record)
        useful = [trait for trait in traits if trait not in idle]
        named = np.flatnonzero(((parts.word[SURNAME] > 0) & ~parts.bare_initials)[form])
    # Whenever some prove to be noise the rest are learned afresh, so that noise leaves no trace.
    while True:
        if not len(named) or all(trait.kind == "year" for trait in useful):
            return Weights(mentions, links, worth_of(traits, idle, ()))
        with one_step(progress, _STAGE, 0.2):
            order, case = in_order(named, [form, *(trait.cell for trait in useful), company])
            names, scales, same = learn_traits(parts, useful, order, form, name, company)
        if len(scales) == len(useful):
            break
        useful = [scale.trait for scale in scales]
    with one_step(progress, _STAGE, 0.4):
        of_mention = np.full(len(form), -1)
        of_mention[order] = case
        held = tuple(scale.trait.held for scale in scales)
        singly = People(Profiles.of_values(form + 1), Profiles.of_values(company), held)
        people = singly.pooled(of_mention, int(case[-1]) + 1)
        name_of_case = np.empty(len(people), np.int64)
        name_of_case[case] = name[order]
        odds = Odds(
            names, tuple(scales), same, 0 if record is None else in_one_record(record, parts.cluster[form])
        )
        a, b = likely_pairs(odds, people, name_of_case)
        odds = taught(learn_names(odds, people, a, b), lesson or {})
    with one_step(progress, _STAGE, 0.6):
        score = odds.between(people, a, b, HOPELESS)
    kept = score > HOPELESS
    cases = Cases(of_mention, people, a[kept], b[kept], score[kept])
    return Weights(mentions, links, worth_of(traits, idle, odds.scales), Weighed(odds, singly, cases))


def _close_names(links: Links, parts: NameParts) -> Ints:
    """For each form, one that stands for all its variants. A short form goes with its likeliest."""
    close = (links.chance >= LINKED) & ~parts.bare_initials[links.a] & ~parts.bare_initials[links.b]
    close &= links.waiting
    a, b, level = parts.cluster[links.a[close]], parts.cluster[links.b[close]], links.judge.profiles.level
    short, full = np.where(level[a] < level[b], (a, b), (b, a))
    best = cheapest(short, -links.chance[close])
    parent = parts.cluster.copy()
    parent[short[best]] = full[best]
    return tops(parent)


def in_order(mentions: Ints, columns: Sequence[Ints]) -> tuple[Ints, Ints]:
    """The mentions in order of these columns, and a number for each that is equal where they all are."""
    key = np.zeros(len(mentions), np.int64)
    for column in columns:
        width = int(column.max()) + 1
        if int(key.max()) * width >= 1 << 62:
            key = np.unique(key, return_inverse=True)[1]
        key = key * width + column[mentions]
    order = np.argsort(key)
    return mentions[order], np.cumsum(np.diff(key[order], prepend=key[order[0]]) > 0)


def learn_evidence(
    weights: Weights, same_pairs: Sequence[tuple[int, int]], different_pairs: Sequence[tuple[int, int]]
) -> dict[str, Any]:
    """A lesson for `weigh_evidence`, fit for JSON, from all the pairs of mentions that the user decided."""
    weighed = weights.weighed
    return lesson_from(weighed.odds, weighed.singly, same_pairs, different_pairs) if weighed else {}


def names_one_person(names: Names) -> Bools:
    """For each spelling, whether it can be one person's name: not a body's, a description or initials."""
    plain = [len(form.words) > 1 and len(form.words[-1]) > 1 and not form.marks for form in names.forms]
    one: Bools = np.take(plain, names.form) & names.preset.personal
    return one
