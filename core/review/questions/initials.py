"""Questions about who bare initials stand for."""

from collections.abc import Iterator

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.progress import still_working
from namefold.core.matching.who.doubts import candidates
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.review.questions.doubts import bare_initials
from namefold.core.review.questions.question import Ask, Option, Question
from namefold.core.review.questions.sides import Sides
from namefold.core.review.rulings import FREE
from namefold.core.review.state import State

MOST_OPTIONS = 4
_YEARS_AROUND = 2
_MOST_ASKED = 150


def around(state: State, mention: int) -> Ints:
    """The undecided mentions of a group of initials that are near enough in time to be asked about as one."""
    year, these = state.catalogue.mentions.year, state.groups.mentions_of(state.groups.of_mention[mention])
    near = abs(year[these] - year[mention]) <= _YEARS_AROUND
    return np.compress(near & (state.rulings.bond[these] == state.rulings.bond[mention]), these)


def bare_initials_questions(state: State) -> list[Question]:
    """About the busiest few years of each group of initials that stand for nobody yet."""
    groups, year = state.groups, state.catalogue.mentions.year
    waiting = np.flatnonzero(
        bare_initials(state) & groups.open[groups.of_mention] & (state.rulings.bond == FREE)
    )
    if not len(waiting):
        return []
    rows = np.bincount(groups.of_mention[waiting])
    largest = np.argsort(-rows, kind="stable")[: min(_MOST_ASKED, np.count_nonzero(rows))]
    spells = [
        spell for group in largest for spell in _spells(state, waiting[groups.of_mention[waiting] == group])
    ]
    spells = sorted(spells, key=lambda spell: -len(spell[1]))[:_MOST_ASKED]
    everyone, found = Sides.of_groups(state), []
    sizes = Sides.of(state, [these for _, these in spells]).size
    for (middle, these), size in zip(spells, sizes.tolist(), strict=True):
        still_working()
        options = [
            Option(everyone.mentions(group), int(everyone.typical[group]), chance)
            for group, chance in candidates(state.weights, groups.of_mention, these)[:MOST_OPTIONS]
        ]
        if options:
            # Without years, one answer is as likely to misplace some of the rows as to place them.
            stake = size / 2 if year[middle] == UNKNOWN_YEAR else size
            found.append(Question(Ask.INITIAL, these, middle, tuple(options), stake))
    return found


def _spells(state: State, mentions: Ints) -> Iterator[tuple[int, Ints]]:
    """The mentions in spells of a few years, the busiest first, each with one from its middle year."""
    catalogue = state.catalogue
    common = catalogue.mentions.counts[catalogue.mentions.spelling[mentions]]
    mentions = mentions[np.lexsort((catalogue.ids[mentions], -common, catalogue.mentions.year[mentions]))]
    while len(mentions):
        years = catalogue.mentions.year[mentions]
        start, end = np.searchsorted(years, [years - _YEARS_AROUND, years + _YEARS_AROUND + 1])
        at = int((end - start).argmax())
        yield int(mentions[at]), np.sort(mentions[start[at] : end[at]])
        mentions = np.delete(mentions, slice(start[at], end[at]))


def is_undecided(state: State, mentions: Ints) -> bool:
    rulings = state.rulings
    return bool(
        state.groups.open[state.groups.of_mention[mentions]].all() and (rulings.bond[mentions] == FREE).all()
    )
