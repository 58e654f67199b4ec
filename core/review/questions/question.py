"""A question, and the answers that it can have."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from namefold.core.base.arrays import Ints
from namefold.core.review.authority import Entry


class Ask(StrEnum):
    """The kinds of question. The values are stored in projects, and written in tables of questions."""

    PAIR = "two groups"
    PART = "part of a group"
    NAMESAKES = "two people"
    INITIAL = "initial"
    ENTRY = "authority entry"

    @property
    def together(self) -> bool:
        """Whether the two sides are in one group as things stand, so that Different is what mends."""
        return self in (Ask.PART, Ask.NAMESAKES)


class Answer(StrEnum):
    SAME = "same"
    DIFFERENT = "different"
    UNSURE = "unsure"


@dataclass(frozen=True, eq=False)
class Option:
    """The second side: some mentions with one that is typical of them, or else an authority entry.

    `chance` is that it is the same as the first side.
    """

    mentions: Ints
    typical: int | None
    chance: float
    entry: Entry | None = None


@dataclass(frozen=True, eq=False)
class Question:
    """Are `mentions` the same as the first of `options`? Only initials and entries have more options.

    For a PART the option is the part, and for NAMESAKES the second person. `stake` is how much would be
    mended if the groups are wrong here, and `clues` are what the chance was worked out from.
    """

    ask: Ask
    mentions: Ints
    typical: int
    options: tuple[Option, ...]
    stake: float = 0.0
    clues: Mapping[str, float] = field(default_factory=dict)

    @property
    def other(self) -> Option:
        return self.options[0]

    @property
    def chance(self) -> float:
        return self.other.chance

    @property
    def worth(self) -> float:
        """How much the answer is expected to mend."""
        return self.stake * (1 - self.chance if self.ask.together else self.chance)
