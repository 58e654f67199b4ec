"""Questions about doubtful matches with the authority list."""

import numpy as np

from namefold.core.base.progress import still_working
from namefold.core.review.questions.question import MOST_OPTIONS, Ask, Option, Question
from namefold.core.review.questions.sides import SideTable
from namefold.core.review.state import State

_MOST_ASKED = 300
_PROPOSED, _ANY_OTHER = 0.6, 0.3
"""Rough chances of the entry that was matched in doubt, and of all the others together."""


def entry_questions(state: State) -> list[Question]:
    groups, listed = state.groups, state.listed
    doubtful = sorted(
        (g for g, match in groups.matches.items() if not match.sure), key=lambda g: (-groups.size[g], g)
    )
    if listed is None or not doubtful:
        return []
    sides, found = SideTable.of(state, groups.mentions_of_each(np.array(doubtful[:_MOST_ASKED]))), []
    for side, group in enumerate(doubtful[:_MOST_ASKED]):
        still_working()
        mentions, proposed = sides.mentions(side), groups.matches[group].entry
        others = [entry for entry in listed.candidates(mentions) if entry != proposed][
            : MOST_OPTIONS - bool(proposed)
        ]
        options = [Option(mentions[:0], None, _PROPOSED, proposed)] if proposed else []
        share = (_ANY_OTHER if proposed else _PROPOSED + _ANY_OTHER) / max(len(others), 1)
        options += [Option(mentions[:0], None, share, entry) for entry in others]
        if options:
            typical, stake = int(sides.typical[side]), float(sides.size[side])
            found.append(Question(Ask.ENTRY, mentions, typical, tuple(options), stake * options[0].chance))
    return found
