"""What the evidence of one file is worth."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from namefold.core.base.arrays import Bools
from namefold.core.base.progress import Progress, silent
from namefold.core.matching.links import Links
from namefold.core.mentions.evidence import Evidence
from namefold.core.names.mentions import Mentions
from namefold.core.names.parsing import Names


@dataclass(frozen=True, eq=False)
class Weights:
    """`worth` has a sentence for each column, by the column's name."""

    mentions: Mentions
    links: Links
    worth: dict[str, str]


def weigh_evidence(
    mentions: Mentions,
    evidence: Evidence,
    links: Links,
    lesson: Mapping[str, Any] | None = None,
    progress: Progress = silent,
) -> Weights:
    """Learn how much each column counts, from the file itself and from the user's `lesson`."""
    return Weights(mentions, links, {column.name: "Not weighed." for column in evidence.columns})


def learn_evidence(
    weights: Weights, same_pairs: Sequence[tuple[int, int]], different_pairs: Sequence[tuple[int, int]]
) -> dict[str, Any]:
    """A lesson for `weigh_evidence`, fit for JSON, from all the pairs of mentions that the user decided."""
    return {}


def names_one_person(names: Names) -> Bools:
    """For each spelling, whether it can be one person's name: not a body's, a description or initials."""
    plain = [len(form.words) > 1 and len(form.words[-1]) > 1 and not form.marks for form in names.forms]
    return np.take(plain, names.form) & names.preset.personal
