"""What the user said, as plain data, and the history that undo and redo walk through."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from functools import cached_property
from typing import Any

from namefold.core.mentions.catalogue import Members


class Kind(StrEnum):
    """The values are stored in projects."""

    SAME = "same"
    DIFFERENT = "different"
    UNSURE = "unsure"
    RENAME = "rename"
    NOTE = "note"
    MATCH = "match"
    THEMES = "themes"


@dataclass(frozen=True, eq=False)
class Clause:
    """One statement.

    DIFFERENT keeps its parts apart; the other kinds have one part, except THEMES, which has none.
    `value` is the name of RENAME, the text of NOTE, `[name, id]` or None of MATCH, the edit of THEMES.
    """

    kind: Kind
    parts: tuple[Members, ...] = ()
    value: Any = None


@dataclass(frozen=True, eq=False)
class Decision:
    """One step of undo. `withdraws` holds the positions of earlier decisions that it takes back."""

    label: str
    clauses: tuple[Clause, ...] = ()
    withdraws: tuple[int, ...] = ()
    made: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))


@dataclass(frozen=True, eq=False)
class History:
    """The first `done` decisions have been made; the rest were undone and can be redone."""

    decisions: tuple[Decision, ...] = ()
    done: int = 0

    def then(self, decision: Decision) -> "History":
        return History((*self.decisions[: self.done], decision), self.done + 1)

    def undone(self) -> "History":
        return History(self.decisions, max(self.done - 1, 0))

    def redone(self) -> "History":
        return History(self.decisions, min(self.done + 1, len(self.decisions)))

    @cached_property
    def withdrawn(self) -> frozenset[int]:
        found: set[int] = set()
        # Backwards, because taking back a taking-back restores the decision.
        for position in reversed(range(self.done)):
            if position not in found:
                found.update(self.decisions[position].withdraws)
        return frozenset(found)

    @cached_property
    def standing(self) -> tuple[Decision, ...]:
        """The decisions in force, oldest first."""
        made, withdrawn = self.decisions[: self.done], self.withdrawn
        return tuple(each for at, each in enumerate(made) if at not in withdrawn) if withdrawn else made
