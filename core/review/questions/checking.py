"""What a sampled row is held against, and mending the mistakes that a sample finds."""

from dataclasses import replace

import numpy as np

from namefold.core.base.arrays import Bools
from namefold.core.matching.placing import likeliest_for_initials
from namefold.core.names.folding import fold, fold_all
from namefold.core.review.decisions import Decision
from namefold.core.review.groups import Status
from namefold.core.review.questions.answers import answer_all
from namefold.core.review.questions.look_alikes import pooled_letters
from namefold.core.review.questions.question import Answer
from namefold.core.review.questions.recalling import Asked, recall
from namefold.core.review.questions.sample import Sample, Unit, Verdict
from namefold.core.review.questions.sides import SideTable
from namefold.core.review.state import State

FROM_THE_SAMPLE = "the sample"
"""In place of a file, in the decision that mends a sample's rows."""
MOST_SHOWN = 8
_LEAST_LIKENESS = 0.12


class Surroundings:
    """The groups of one state, ready to be searched. They take a moment to make."""

    def __init__(self, state: State) -> None:
        self.state, self._sides = state, SideTable.of_groups(state)
        self.typical = self._sides.typical
        """A mention of each group."""
        self._letters = pooled_letters(state.names, self._sides.spellings)
        self._names = fold_all(state.groups.names)

    def serve(self, state: State) -> bool:
        ours, theirs = self.state.groups, state.groups
        same = state.catalogue is self.state.catalogue and np.array_equal(ours.of_mention, theirs.of_mention)
        return same and np.array_equal(ours.status, theirs.status)

    def look_alikes(self, mention: int) -> list[int]:
        """The larger groups most like a mention's, in order of name so as to hint at none."""
        state, sides = self.state, self._sides
        group, forms = int(state.groups.of_mention[mention]), np.diff(sides.forms.indptr)
        alike = self._letters @ self._letters[[group]].toarray()[0]
        alike += np.minimum(
            sides.forms @ sides.reach[[group]].toarray()[0] / np.sqrt(forms * forms[group]), 1
        )
        for other, chance in likeliest_for_initials(
            state.judge, state.groups.of_mention, np.array([mention])
        ):
            alike[other] += 1 + chance
        at = np.flatnonzero(self._larger(group) & (alike >= _LEAST_LIKENESS))
        best = at[np.argsort(-alike[at], kind="stable")[:MOST_SHOWN]]
        return sorted(best.tolist(), key=self._names.__getitem__)

    def search(self, mention: int, text: str) -> list[int]:
        """The largest of the larger groups whose standard name has all these words."""
        groups, words = self.state.groups, fold(text).split()
        larger = np.flatnonzero(self._larger(int(groups.of_mention[mention]))).tolist()
        found = [group for group in larger if all(word in self._names[group] for word in words)]
        return sorted(found, key=lambda group: -groups.size[group])[:MOST_SHOWN]

    def _larger(self, group: int) -> Bools:
        """Of a name's groups, only the largest holds no missed variants. The earlier wins a tie."""
        groups = self.state.groups
        larger: Bools = groups.size + (np.arange(len(groups)) < group) > groups.size[group]
        larger &= groups.status != Status.NOT_A_NAME
        return larger


def mistakes_left(sample: Sample) -> list[tuple[int, int]]:
    """Each wrong row of a sample that is still as it was found, with the mention that it was held against."""
    state, found = sample.state, list[tuple[int, int]]()
    group = state.groups.of_mention
    for check in sample.checks:
        wrong = check.value["verdict"] in (Verdict.WRONG_MERGE, Verdict.MISSED_VARIANT)
        if wrong and sample.unit is not Unit.LINK and len(check.parts) == 2:
            one, other = state.catalogue.locate(np.array([part.ids[0] for part in check.parts])).tolist()
            together = check.value["verdict"] == Verdict.WRONG_MERGE
            if min(one, other) >= 0 and one != other and (group[one] == group[other]) == together:
                found.append((one, other))
    return found


def mend(sample: Sample) -> Decision | None:
    """Take each wrongly merged row's part out of its group, and join each missed variant to its own."""
    state, mistakes = sample.state, mistakes_left(sample)
    questions = recall(state, [Asked(other, one) for one, other in mistakes])
    # A row that was drawn at random, and kept only for being wrong, is no fair lesson.
    questions = [replace(each, options=(replace(each.other, terms={}),)) for each in questions]
    said = [Answer.DIFFERENT if question.ask.together else Answer.SAME for question in questions]
    return answer_all(state, [*zip(questions, said, strict=True)], FROM_THE_SAMPLE) if mistakes else None
