"""A question, and the answers that it can have."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from namefold.core.authority.entries import Entry
from namefold.core.base.arrays import Ints

MOST_OPTIONS = 9
"""Each has a digit for its key."""


class Ask(StrEnum):
    """The kinds of question. The values are stored in projects, and written in tables of questions."""

    PAIR = "two groups"
    PART = "part of a group"
    NAMESAKES = "two people"
    INITIAL = "initial"
    ENTRY = "authority entry"
    FAMILY = "family"

    @property
    def together(self) -> bool:
        """Whether the groups stay as they are after Same, so that Different is what mends."""
        return self in (Ask.PART, Ask.NAMESAKES, Ask.FAMILY)


class Answer(StrEnum):
    SAME = "same"
    DIFFERENT = "different"
    UNSURE = "unsure"
    MIXTURE = "mixture"
    """The first side is itself more than one."""
    OTHER_MIXTURE = "other mixture"


@dataclass(frozen=True, eq=False)
class Option:
    """The second side: some mentions with one that is typical of them, or else an authority entry.

    `chance` is the judge's, that it is the same as the first side, and `terms` are what answers learn from.
    """

    mentions: Ints
    typical: int | None
    chance: float
    entry: Entry | None = None
    terms: Mapping[str, float] = field(default_factory=dict)
    about: str = ""
    """What tells the entry from its namesakes."""


@dataclass(frozen=True, eq=False)
class Question:
    """Are `mentions` the same as an option? Of initials and entries, one option at most is.

    The options of a PART are all the doubtful parts of a group, and `mentions` its trunk. That of NAMESAKES
    is the second person. Those of a FAMILY are its people. `worth` is what the answer should mend.
    """

    ask: Ask
    mentions: Ints
    typical: int
    options: tuple[Option, ...]
    worth: float = 0.0

    @property
    def other(self) -> Option:
        return self.options[0]

    @property
    def chance(self) -> float:
        return self.other.chance

    def may_be_mixed(self, option: int) -> tuple[bool, bool]:
        """Which sides are whole groups of several rows, and so could be divided first."""
        ours, theirs = (len(side) > 1 for side in (self.mentions, self.options[option].mentions))
        return ours and self.ask in (Ask.PAIR, Ask.ENTRY), theirs and self.ask in (Ask.PAIR, Ask.INITIAL)

    def held_against(self, option: Option) -> Ints:
        """The mentions that an option's chance is about: for a part, all the rest."""
        others = (each.mentions for each in self.options if each is not option and self.ask is Ask.PART)
        return np.sort(np.concatenate([self.mentions, *others]))
