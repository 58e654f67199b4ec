"""What else the rows say of their names, and what it means."""

from dataclasses import dataclass

from namefold.core.base.arrays import Bools, Ints


@dataclass(frozen=True, eq=False)
class EvidenceColumn:
    """`value` has one entry a mention and indexes `values`, which is sorted and begins with the blank.

    A `kind` of "" is yet to be guessed. A column that is not `own` describes someone else in the row.
    """

    name: str
    kind: str
    values: list[str]
    value: Ints
    own: bool = True


@dataclass(frozen=True, eq=False)
class Evidence:
    """`record` numbers each mention's record, or is None where no record holds two names.

    `census` numbers the lists in which nobody is entered twice, with -1 for a mention that is in none. It is
    None where names recur freely, and all 0 where each row is another person.
    `active` is whether the years are those in which the people were alive and at work, not just an object's.
    `second` marks the mentions of the second of two files that are linked, and is None otherwise.
    """

    columns: tuple[EvidenceColumn, ...] = ()
    record: Ints | None = None
    census: Ints | None = None
    active: bool = True
    second: Bools | None = None
