"""What the user said, as plain data."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from functools import cached_property
from typing import Any

from namefold.core.mentions.catalogue import LastingMentions
from namefold.core.review.wording import in_words

FIRST_FIELD = "first"
OTHER_YEARS = "other years"
"""The value of a DIFFERENT clause that only sets some years aside. Nothing counts as contradicting it."""


class Kind(StrEnum):
    """The values are stored in projects."""

    SAME = "same"
    DIFFERENT = "different"
    UNSURE = "unsure"
    RENAME = "rename"
    NOTE = "note"
    MATCH = "match"
    NOT_A_NAME = "not a name"
    ONE_PERSON = "one person"
    DIED = "died"
    GENERATION = "generation"
    WIDOW_OF = "widow of"
    SUCCEEDED_BY = "succeeded by"
    THEMES = "themes"
    ASKED = "asked"
    CHECKED = "checked"


@dataclass(frozen=True, eq=False)
class Clause:
    """One statement about mentions.

    DIFFERENT keeps its parts apart. THEMES has no part. ASKED and CHECKED change no group: they remember an
    answer, with any number of parts. WIDOW_OF and SUCCEEDED_BY have the other person as a second part, or
    else take the relation back. The other kinds have one part.
    `value` is the name of RENAME, the text of NOTE, `[name, id]` or None of MATCH, the edit of THEMES, the
    year of DIED and the word of GENERATION or None, and of SUCCEEDED_BY whether the two bear one name.
    """

    kind: Kind
    parts: tuple[LastingMentions, ...] = ()
    value: Any = None


def timestamp(moment: datetime | None = None) -> str:
    """Timestamps sort as text in the order of time."""
    return (moment or datetime.now(UTC)).isoformat(timespec="microseconds")


def later_than(made: str) -> str:
    """Now, unless the clock is behind that of whoever decided at `made`."""
    return max(timestamp(), timestamp(datetime.fromisoformat(made) + timedelta(microseconds=1)))


@dataclass(frozen=True, eq=False)
class Decision:
    """One step of undo. `verb` and `arguments` say what the user did, and the rest what follows from it.

    `clauses` are about the mentions of `field_id`. `sets` changes the project's setup: its batches, fields
    and settings, with any large values in `files`. `withdraws` holds the ids of decisions that this takes
    back, or `id/n` for one clause. `brought` holds a colleague's decisions.
    """

    verb: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    clauses: tuple[Clause, ...] = ()
    field_id: str = FIRST_FIELD
    bulk: bool = False
    sets: Mapping[str, Any] = field(default_factory=dict)
    files: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    withdraws: tuple[str, ...] = ()
    brought: tuple["Decision", ...] = ()
    author: str = ""
    made: str = field(default_factory=timestamp)
    id: str = field(default_factory=lambda: os.urandom(10).hex())

    @cached_property
    def label(self) -> str:
        return in_words(self.verb, self.arguments)
