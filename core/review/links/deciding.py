"""What a user can say of a row's link. The clauses are the ordinary ones, and name single mentions."""

from collections.abc import Sequence

import numpy as np

from namefold.core.mentions.catalogue import LastingMentions
from namefold.core.review import commands
from namefold.core.review.decisions import Clause, Decision, Kind
from namefold.core.review.links.standing import NO_LINK, RowLinks
from namefold.core.review.questions.sample import Sample, Verdict
from namefold.core.review.state import State


def link(state: State, links: RowLinks, mention: int, other: int) -> Decision:
    """It takes the place of any link that the user gave the row or, one to one, the other."""
    given = links.confirmed & (links.partner == other) & state.catalogue.batches[0].once
    given[mention] = links.confirmed[mention] and links.partner[mention] != other
    parted = [_apart(state, each, int(links.partner[each])) for each in np.flatnonzero(given).tolist()]
    same = Clause(Kind.SAME, (_members(state, mention, other),))
    return _decision(state, "link", mention, [*parted, same], other)


def turn_down(state: State, mention: int, other: int) -> Decision:
    """Another candidate may then be linked in its place."""
    return _decision(state, "no such link", mention, [_apart(state, mention, other)], other)


def leave_unlinked(state: State, links: RowLinks, mention: int) -> Decision | None:
    """It is none of its candidates, nor those that others' links have taken; None if it has none."""
    odds = state.results.link_odds
    assert odds
    others = {*odds.second[odds.first == mention].tolist(), int(links.partner[mention])} - {NO_LINK}
    clauses = [_apart(state, mention, other) for other in sorted(others)]
    return _decision(state, "no link", mention, clauses) if clauses else None


def put_aside(state: State, mention: int) -> Decision:
    return _decision(state, "unsure of link", mention, [Clause(Kind.UNSURE, (_members(state, mention),))])


def check(sample: Sample, links: RowLinks, mention: int, truth: int | None) -> Decision:
    """`truth` is what the user takes it for, NO_LINK, or None if they cannot tell. No link changes."""
    if truth is None or truth == links.partner[mention]:
        return sample.check(mention, Verdict.UNSURE if truth is None else Verdict.RIGHT)
    verdict = Verdict.WRONG_MERGE if links.linked[mention] else Verdict.MISSED_VARIANT
    return sample.check(mention, verdict, None if truth == NO_LINK else truth)


def _members(state: State, *mentions: int) -> LastingMentions:
    return LastingMentions(ids=tuple(sorted(state.catalogue.ids[list(mentions)].tolist())))


def _apart(state: State, mention: int, other: int) -> Clause:
    return Clause(Kind.DIFFERENT, (_members(state, mention), _members(state, other)))


def _decision(
    state: State, verb: str, mention: int, clauses: Sequence[Clause], other: int | None = None
) -> Decision:
    known, catalogue = state.catalogue.mentions, state.catalogue
    arguments = {"name": known.spellings[known.spelling[mention]], "row": catalogue.row_number(mention)}
    if other is not None:
        arguments |= {
            "other": known.spellings[known.spelling[other]],
            "other_row": catalogue.row_number(other),
        }
    return commands.decision(state, verb, arguments, clauses)
