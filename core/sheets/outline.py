"""Files that are no tables, such as MARC, shown as one: what their columns mean, and how cells go back."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, silent

NAME = "name"
"""The header of the names, in every such table."""
IMPRINT, KIND = "imprint", "kind"
PERSON, FAMILY, BODY, PLACE = "person", "family", "body", "place"
"""The kinds."""
SEVERAL = " | "
"""Between the values of one cell."""
_BLANKS = re.compile("[ \t\n\v\f\r\x1c-\x1f\x85\u2028\u2029]+")
_MOST_LISTED = 10


class Standard(NamedTuple):
    """What cleaning says of the name in a cell. `name` is "" if the cell itself is replaced."""

    row: int
    column: int
    name: str
    id: str


class Imprinted(NamedTuple):
    """Someone found in a row's imprint. A person's `name` has the surname first."""

    row: int
    name: str
    id: str
    roles: tuple[str, ...]
    is_body: bool


@dataclass(frozen=True)
class Findings:
    """What a spreadsheet would get in added columns. `id_source` is the code of whoever issued the ids."""

    standards: Sequence[Standard] = ()
    imprinted: Sequence[Imprinted] = ()
    id_source: str = ""


@dataclass(frozen=True)
class Revision:
    """`cells` maps row to header to text. A `trial` only asks whether the format can hold them."""

    cells: Mapping[int, Mapping[str, str]]
    findings: Findings = Findings()
    trial: bool = False
    progress: Progress = silent


@dataclass
class Rewritten:
    """`cells` are those that now read otherwise than the revision has them, or change along with them."""

    data: bytes = b""
    cells: dict[tuple[int, str], str] = field(default_factory=dict)
    added_names: int = 0
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Outline:
    """What a format says of its table. Columns go by their headers."""

    title: str
    """As in "a MARC file"."""
    suffix: str
    row: str
    """A sentence on what a row is."""
    export: str
    """A sentence on what an export in this format changes."""
    rewrite: Callable[[Revision], Rewritten]
    """Raises CannotHold or NeedsUtf8."""
    editable: Collection[str]
    meanings: Mapping[str, Mapping[str, str]]
    """For a column of names, the MEANINGS of the others."""
    of_the_name: Collection[str] = ()
    """Columns that the format counts as part of the name. They are evidence even if none is asked for."""
    derived: Collection[str] = ()
    """Columns that repeat other rows' names, and so change with them."""
    year: str | None = None
    record: str | None = None
    of_people: bool = False
    """Whether each row is a person's own record, with their dates and kin."""
    keeps_spellings: bool = False
    """Whether a standard name has a place beside its spelling."""
    in_utf8: Callable[[], bytes] | None = None
    """The whole file converted, unless it is in UTF-8 already."""
    id_source: str = ""


class CannotHold(NamefoldError):
    def __init__(self, text: str, why: str) -> None:
        super().__init__(f"“{text[:60]}{'…' * (len(text) > 60)}” cannot go into the file: {why}.")


def as_cell(text: str) -> str:
    """On one line, and with accents composed. None of these formats means anything by the difference."""
    return unicodedata.normalize("NFC", _BLANKS.sub(" ", text).strip())


def listed(items: Sequence[str]) -> str:
    more = f" and {len(items) - _MOST_LISTED:,} more" if len(items) > _MOST_LISTED else ""
    return ", ".join(items[:_MOST_LISTED]) + more


def damage_notes(records: Sequence[str]) -> list[str]:
    """`records` each begin with their number."""
    one = f"Record {listed(records)} is damaged. It is not shown, and an export keeps it as it is."
    many = f"Records {listed(records)} are damaged. They are not shown, and an export keeps them as they are."
    return [one if len(records) == 1 else many] if records else []


def distinct(keys: Sequence[str], numbers: Sequence[int]) -> list[str]:
    """Records' own ids, with their number in the file for any that is missing or was used before."""
    seen, found = {""}, []
    for key, number in zip(keys, numbers, strict=True):
        found.append(f"{key} #{number}".strip() if key in seen else key)
        seen.add(key)
    return found
