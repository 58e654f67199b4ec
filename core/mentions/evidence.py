"""What else the rows say of their names."""

from dataclasses import dataclass

from namefold.core.base.arrays import Ints


@dataclass(frozen=True, eq=False)
class EvidenceColumn:
    """`value` has one entry a mention and indexes `values`, which is sorted and begins with the blank.

    A `kind` of "" is yet to be guessed.
    """

    name: str
    kind: str
    values: list[str]
    value: Ints


@dataclass(frozen=True, eq=False)
class Evidence:
    """`record` numbers each mention's record, or is None where no record holds two names."""

    columns: tuple[EvidenceColumn, ...] = ()
    record: Ints | None = None
