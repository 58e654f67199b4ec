"""How many rows are still wrong, and whether more answers are worth giving."""

from dataclasses import dataclass

import numpy as np

from namefold.core.base.plurals import counted
from namefold.core.review.groups import Status
from namefold.core.review.questions.outlook import Outlook
from namefold.core.review.questions.sample import Sample

AHEAD = 20
_UNFORESEEN = 0.04
"""Wrong rows in a group that no doubt foresees, such as a wholly unlike name for the same thing."""
_WORTH_GOING_ON = 0.02
"""The share of the wrong rows that the next AHEAD answers should mend, and at least _FEWEST_ROWS."""
_FEWEST_ROWS = 3
_TRUST = 3
"""Against a sample, the model's own estimate counts as much as this many wrong rows found."""


@dataclass(frozen=True)
class Estimate:
    """A row is wrong if it is in another name's group, or apart from the largest group of its own name.

    `foreseen` is `wrong` before any checked sample corrected it. `mendable` is what the next AHEAD answers
    are expected to mend.
    """

    rows: int
    wrong: float
    foreseen: float
    mendable: float

    @property
    def may_stop(self) -> bool:
        return self.mendable < max(_FEWEST_ROWS, _WORTH_GOING_ON * self.wrong)

    def __str__(self) -> str:
        if self.wrong < 0.5:
            return "no row seems to be wrong"
        return f"about {counted(roughly(self.wrong), 'row')} may still be wrong"

    @property
    def advice(self) -> str:
        rows = "less than a row" if self.mendable < 1 else f"about {counted(roughly(self.mendable), 'row')}"
        mend = f"The next {AHEAD} answers should mend {rows}."
        return f"You may stop here: more answers would mend little. {mend}" if self.may_stop else mend


def estimate(outlook: Outlook) -> Estimate:
    """Each row counts by the likeliest doubt that would move it."""
    moved, state = outlook.survey.moved, outlook.state
    groups = state.groups
    risk = (_UNFORESEEN / groups.size * (groups.status != Status.NOT_A_NAME))[groups.of_mention]
    # Answers are about the largest doubts, and say only so much about the many small ones.
    chance = (outlook.wrong + outlook.wrong_at_first) / 2
    np.maximum.at(risk, moved.indices, np.repeat(chance, np.diff(moved.indptr)))
    foreseen = float(risk.sum())
    found, expected = Sample.of(state).against_the_estimate()
    correction = (found + _TRUST) / (expected + _TRUST)
    wrong = min(foreseen * correction, len(risk))
    return Estimate(len(risk), wrong, foreseen, min(outlook.mendable(AHEAD), wrong))


def roughly(count: float) -> int:
    """To two figures."""
    return int(float(f"{round(count):.2g}"))
