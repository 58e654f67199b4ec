"""Every doubt about a field's groups.

A survey takes a second or so to make. It then serves later states of the same catalogue at once, through
their outlooks, until it is worth making another.
"""

import numpy as np
from scipy.sparse import csr_array, vstack

from namefold.core.base.arrays import Floats
from namefold.core.base.progress import Progress, one_step, share, silent
from namefold.core.review.families.finding import Families, has_families
from namefold.core.review.questions.doubts import namesakes_in_groups, pairs_of_groups, parts_of_groups
from namefold.core.review.questions.entries import entry_questions
from namefold.core.review.questions.initials import bare_initials_questions, share_asked
from namefold.core.review.questions.learning import Learner
from namefold.core.review.questions.question import Ask
from namefold.core.review.state import State

_STAGE = "Choosing questions"


class Survey:
    """The arrays have an entry a doubt. `one` and `other` are the typical mentions of its sides."""

    def __init__(self, state: State, progress: Progress = silent) -> None:
        state.stages.judge(share(progress, 0, 0.4))
        self.state, kinds = state, []
        for done, find in enumerate((pairs_of_groups, parts_of_groups, namesakes_in_groups)):
            with one_step(progress, _STAGE, 0.4 + 0.15 * done):
                kinds.append(find(state))
        with one_step(progress, _STAGE, 0.85):
            self.with_options = [*bare_initials_questions(state), *entry_questions(state)]
            if has_families(state):
                Families(state)  # The first takes a moment, which an answer must not wait for.
        self.places = [(doubts, at) for doubts in kinds for at in range(len(doubts))]
        self.asks = np.array([doubts.ask for doubts, _ in self.places], str)
        self.one = np.concatenate([d.sides.typical[d.a] for d in kinds])
        self.other = np.concatenate([d.sides.typical[d.b] for d in kinds])
        self.chance: Floats = np.concatenate([d.chance for d in kinds])
        self.stake: Floats = np.concatenate([d.stake for d in kinds])
        asked = share_asked(state.groups)[state.groups.of_mention]
        self.stake *= np.where(self.asks == Ask.PAIR.value, np.minimum(asked[self.one], asked[self.other]), 1)
        names = {name for d in kinds for name in d.terms}
        terms = {name: np.concatenate([d.terms.get(name, np.zeros(len(d))) for d in kinds]) for name in names}
        self.learner = Learner(state, self.asks.tolist(), self.chance, terms, self.one, self.other)
        smaller = (d.sides.matrix[np.where(d.sides.rows[d.a] < d.sides.rows[d.b], d.a, d.b)] for d in kinds)
        self.moved = vstack(list(smaller), format="csr")
        """A row a doubt: the mentions that a mending answer would give another standard name."""
        self.seconds = vstack(
            [
                d.sides.matrix[d.b] if d.ask.together else csr_array((len(d), self.moved.shape[1]))
                for d in kinds
            ],
            format="csc",
        )
        """The same for the part or the second person, where a doubt lies within a group."""

    def serves(self, state: State) -> bool:
        return state.catalogue is self.state.catalogue
