"""Questions about doubtful matches with the authority list."""

import numpy as np

from namefold.core.base.progress import still_working
from namefold.core.review.questions.question import MOST_OPTIONS, Ask, Option, Question
from namefold.core.review.questions.sides import SideTable
from namefold.core.review.state import State

_MOST_ASKED = 300


def entry_questions(state: State) -> list[Question]:
    """Where an earlier release stored no chances, the entries share theirs evenly with someone else."""
    groups, listed = state.groups, state.listed
    doubtful = sorted(
        (g for g, match in groups.matches.items() if not match.sure), key=lambda g: (-groups.size[g], g)
    )
    if listed is None or not doubtful:
        return []
    sides, found = SideTable.of(state, groups.mentions_of_each(np.array(doubtful[:_MOST_ASKED]))), []
    for side, group in enumerate(doubtful[:_MOST_ASKED]):
        still_working()
        mentions, match = sides.mentions(side), groups.matches[group]
        offered = listed.candidates(mentions, match)[:MOST_OPTIONS]
        options = tuple(
            Option(
                mentions[:0], None, 1 / (len(offered) + 1) if chance is None else chance, entry, about=about
            )
            for entry, chance, about in offered
        )
        if options:
            typical, stake = int(sides.typical[side]), float(sides.size[side])
            found.append(Question(Ask.ENTRY, mentions, typical, options, stake * options[0].chance))
    return found
