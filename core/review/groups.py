"""The groups as shown and exported: suggestions with the decisions laid over them, summed up."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from namefold.core.authority.entries import Entry
from namefold.core.base.array_steps import count_pairs, dense, run_starts
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.comparisons.careers import FLAGGED, namesake_chances
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions
from namefold.core.review.authority import Match
from namefold.core.review.decisions import Kind
from namefold.core.review.facts import Facts, after_deaths, posthumous, stated
from namefold.core.review.ids import Pins, assign_ids
from namefold.core.review.namesakes import Spans
from namefold.core.review.naming import Marks, Naming, told_apart
from namefold.core.review.overlay import overlay
from namefold.core.review.results import Results
from namefold.core.review.rulings import FREE, Rulings
from namefold.core.review.shown import group_keys
from namefold.core.sheets.outline import NAME


class Status(IntEnum):
    TO_REVIEW = 0
    UNSURE = 1
    SAME = 2
    DIFFERENT = 3
    """One spelling, which the user took away from its look-alikes."""
    ALONE = 4
    """One spelling with no variants, so nothing to review."""
    NOT_A_NAME = 5


@dataclass(frozen=True, eq=False)
class Groups:
    """`of_mention`, `accepted` and `chance` have an entry a mention; the other arrays and dicts go by group.

    A group's index here changes from state to state. Its `id` lasts. `chance` is that a mention belongs
    with its group's standard name, and `confidence` the lowest in a group. `given_names` holds the standard
    names that are not simply the best spelling, as `written` has it, and `decided_names` those that the user
    or the authority list gave.
    """

    mentions: Mentions
    written: list[str]
    of_mention: Ints
    accepted: Bools
    chance: Floats
    id: Ints
    pins: Pins
    anchors: Ints
    best_spelling: Ints
    spelling_count: Ints
    size: Ints
    spans: Spans
    confidence: Floats
    status: Ints
    open: Bools
    namesakes: Bools
    decided_names: dict[int, str]
    given_names: dict[int, str]
    notes: dict[int, str]
    matches: dict[int, Match]
    facts: dict[int, Facts]
    posthumous: Bools
    """For each mention, whether it is dated after a stated death. `spans` leave out those, and strays."""

    def __len__(self) -> int:
        return len(self.id)

    def name(self, group: int) -> str:
        """The standard name."""
        return self.given_names.get(group) or self.written[self.best_spelling[group]]

    def unlabelled_name(self, group: int) -> str:
        """Without what is added to tell namesakes apart."""
        return self.decided_names.get(group) or self.written[self.best_spelling[group]]

    @cached_property
    def names(self) -> list[str]:
        names = list(map(self.written.__getitem__, self.best_spelling.tolist()))
        for group, name in self.given_names.items():
            names[group] = name
        return names

    def mentions_of(self, group: int) -> Ints:
        return np.flatnonzero(self.of_mention == group)

    def mentions_of_each(self, groups: Ints) -> list[Ints]:
        if len(groups) < 20:
            return [self.mentions_of(group) for group in groups]
        order = np.argsort(self.of_mention, kind="stable")
        starts = np.r_[0, np.cumsum(self.size)]
        return [order[starts[group] : starts[group + 1]] for group in groups]


def make_groups(
    results: Results, rulings: Rulings, naming: Naming, pins: Pins, anchors: Ints, listed_since: str
) -> Groups:
    """`listed_since` is when the authority list was chosen. `anchors` are those of `pins`."""
    suggestions, listed, shift = results.suggestions, results.listed, results.namesake_shift
    mentions = rulings.catalogue.mentions
    bound = rulings.bond != FREE
    suggested = suggestions.group if listed is None else listed.suggested
    laid = after_deaths(overlay(suggested, rulings), rulings, naming.merit)
    nameless = (rulings.marked(Kind.NOT_A_NAME) != FREE) | (naming.nameless[mentions.spelling] & ~bound)
    if nameless.any():
        laid = dense(np.where(nameless, len(mentions) + mentions.spelling, laid))
    group, best, spelling_count = _in_order_of_spelling(laid, mentions, naming)
    count = len(best)
    rows = np.bincount(group, minlength=count)

    def rows_of(flags: Bools) -> Ints:
        return np.bincount(group[np.flatnonzero(flags)], minlength=count)

    mention_ids = rulings.catalogue.ids
    ids, pins, anchors = assign_ids(
        group, bound, mentions.spelling == best[group], mention_ids, pins, anchors
    )

    confidence = np.ones(count, np.float32)
    proposed = np.flatnonzero(~bound & (spelling_count > 1)[group])
    chance = np.where(bound | nameless, 1, suggestions.chance).astype(np.float32)
    np.minimum.at(confidence, group[proposed], chance[proposed])

    renames = rulings.marks_by_group(group, Kind.RENAME)
    proposed_matches = {} if listed is None else listed.of_groups(group)
    offers = {}
    if proposed_matches:
        for g in _accepted(group, rulings, listed_since):
            if (
                (match := proposed_matches.get(g))
                and match.entry
                and match.gives_its_name
                and match.entry.name != naming.written[best[g]]
            ):
                offers[g] = proposed_matches.pop(g)._replace(sure=False)
    matches, decided_names = _matches_and_names(group, rulings, proposed_matches, renames)
    matches = offers | matches
    joins = (spelling_count > 1) | (rows_of(_are_records(rulings.catalogue)) > 1)
    status = np.where(joins, Status.TO_REVIEW, Status.ALONE)
    status[(spelling_count == 1) & (rows_of(rulings.side > 0) > 0)] = Status.DIFFERENT
    bound_rows = rows_of(bound)
    partly_bound = bound_rows > 0
    status[partly_bound] = Status.TO_REVIEW
    status[bound_rows == rows] = Status.SAME
    doubtful = np.array([g for g, match in matches.items() if not match.sure], np.int64)
    status[doubtful] = Status.TO_REVIEW
    status[list(rulings.marks_by_group(group, Kind.UNSURE))] = Status.UNSURE

    status[group[nameless]] = Status.NOT_A_NAME

    accepted = nameless | bound | ((spelling_count == 1) & ~partly_bound)[group]
    undecided = status == Status.UNSURE
    undecided[np.setdiff1d(doubtful, list(offers)).astype(int)] = True
    accepted &= ~undecided[group]
    notes = {
        g: "; ".join(dict.fromkeys(filter(None, (rulings.clauses[n][1].value for n in numbers))))
        for g, numbers in rulings.marks_by_group(group, Kind.NOTE).items()
    }
    facts = stated(group, rulings)
    late = posthumous(mentions, group, facts)
    spans = Spans.of_careers(group, np.where(late, UNKNOWN_YEAR, mentions.year), count, results.person[best])
    is_open = rows_of(suggestions.open & ~bound) == rows
    people = ~is_open & (status != Status.NOT_A_NAME)
    marks = Marks(rulings.catalogue, group, spans, ids, naming.places)
    given_names = decided_names | told_apart(naming, best, decided_names, marks, people)
    if naming.earlier:
        given_names |= naming.earlier.of_groups(group_keys(group, mention_ids, decided_names))
    years = np.where(results.person[mentions.spelling] & ~late, mentions.year, UNKNOWN_YEAR)
    settled = rows_of(nameless | (rulings.marked(Kind.ONE_PERSON) != FREE)) * 2 > rows
    return Groups(
        mentions=mentions,
        written=naming.written,
        chance=chance,
        of_mention=group,
        accepted=accepted,
        id=ids,
        pins=pins,
        anchors=anchors,
        best_spelling=best,
        spelling_count=spelling_count,
        size=rows,
        spans=spans,
        confidence=confidence,
        status=status,
        open=is_open,
        namesakes=(
            namesake_chances(years, group, count, np.where(bound, shift.clip(max=0), shift)) >= FLAGGED
        )
        & ~settled,
        decided_names=decided_names,
        given_names=given_names,
        notes={g: note for g, note in notes.items() if note},
        matches=matches,
        facts=facts,
        posthumous=late,
    )


def _are_records(catalogue: Catalogue) -> Bools:
    """The mentions that are people’s own records, as in a family tree. Any two that join need review."""
    found = np.zeros(len(catalogue.ids), bool)
    for number, batch in enumerate(catalogue.batches):
        sheet = batch.sheet
        if (
            sheet.outline
            and sheet.outline.of_people
            and [sheet.header[c] for c in batch.name_columns] == [NAME]
        ):
            found |= catalogue.batch == number
    return found


def _in_order_of_spelling(group: Ints, mentions: Mentions, naming: Naming) -> tuple[Ints, Ints, Ints]:
    """Renumber groups by their best spelling, so that ids do not depend on the order of the rows.

    Returns each mention's group, and each group's best spelling and number of spellings.
    """
    key, spelling, rows = count_pairs(group, mentions.spelling)
    merit = naming.merit_within(key, spelling, rows, mentions.counts)
    starts = run_starts(key)
    top = np.flatnonzero(merit == np.maximum.reduceat(merit, starts)[key])
    best = spelling[top[run_starts(key[top])]]
    earliest = np.full(len(best), np.iinfo(np.int32).max, mentions.year.dtype)
    np.minimum.at(earliest, group, mentions.year)
    order = np.argsort(best << 32 | earliest, kind="stable")
    number = np.empty_like(order)
    number[order] = np.arange(len(order))
    return number[group], best[order], np.diff(np.r_[starts, len(key)])[order]


def _accepted(group: Ints, rulings: Rulings, since: str) -> list[int]:
    """The groups that the user accepted as they were named, or bound together before `since`."""
    bound = np.flatnonzero(rulings.bond != FREE)
    return [
        int(group[mention])
        for mention in bound[np.unique(rulings.bond[bound], return_index=True)[1]].tolist()
        for decision, _ in map(rulings.clauses.__getitem__, rulings.binding(mention))
        if decision.verb == "accept" or decision.made < since
    ]


def _matches_and_names(
    group: Ints, rulings: Rulings, matches: dict[int, Match], renames: dict[int, list[int]]
) -> tuple[dict[int, Match], dict[int, str]]:
    """A match gives its form as the standard name, unless the user named the group after making it."""
    names = {g: rulings.clauses[numbers[-1]][1].value for g, numbers in renames.items()}
    for g, numbers in rulings.marks_by_group(group, Kind.MATCH).items():
        value = rulings.clauses[numbers[-1]][1].value
        matches[g] = Match(None if value is None else Entry(*value), sure=True, decided=True)
        if value is not None and g in renames and renames[g][-1] < numbers[-1]:
            del names[g]
    given = {g: match.entry.name for g, match in matches.items() if match.entry and match.gives_its_name}
    return matches, given | names
