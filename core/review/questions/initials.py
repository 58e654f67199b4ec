"""Questions about who bare initials stand for."""

from collections.abc import Iterator

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.review.groups import Groups
from namefold.core.review.questions.question import MOST_OPTIONS, Ask, Option, Question
from namefold.core.review.questions.sides import SideTable
from namefold.core.review.questions.weighing import bare_initials, guesses_for
from namefold.core.review.rulings import FREE
from namefold.core.review.state import State

_YEARS_AROUND = 2
_MOST_ASKED = 300
_LEAST_CHANCE = 0.01
_OPEN_ROW = 0.5
"""Unplaced initials mislead nobody, and often nobody can place them, so they count half as a wrong row."""


def around(state: State, mention: int) -> Ints:
    """The undecided mentions of a group of initials that are near enough in time to be asked about as one."""
    year, these = state.catalogue.mentions.year, state.groups.mentions_of(state.groups.of_mention[mention])
    near = abs(year[these] - year[mention]) <= _YEARS_AROUND
    return np.compress(near & (state.rulings.bond[these] == state.rulings.bond[mention]), these)


def share_asked(groups: Groups) -> Floats:
    """For each group, about what share of it one question is about: less than all, for initials."""
    years = groups.spans.last - groups.spans.first + 1
    return np.where(groups.open, np.minimum((2 * _YEARS_AROUND + 1) / years, 1) ** 0.5, 1)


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
    everyone, sides, found = (
        SideTable.of_groups(state),
        SideTable.of(state, [these for _, these in spells]),
        [],
    )
    guessed = sides.matrix @ guesses_for(state, np.sort(sides.matrix.indices))
    for side, ((middle, these), size) in enumerate(zip(spells, sides.size.tolist(), strict=True)):
        own = slice(*guessed.indptr[side : side + 2])
        likeliest = sorted(zip((-guessed.data[own]).tolist(), guessed.indices[own].tolist(), strict=True))
        options = [
            Option(everyone.mentions(group), int(everyone.typical[group]), -total / len(these))
            for total, group in likeliest[:MOST_OPTIONS]
            if -total / len(these) >= _LEAST_CHANCE
        ]
        if options:
            # Without years, one answer is as likely to misplace some of the rows as to place them.
            stake = _OPEN_ROW * (size / 2 if year[middle] == UNKNOWN_YEAR else size)
            found.append(Question(Ask.INITIAL, these, middle, tuple(options), stake * options[0].chance))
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
