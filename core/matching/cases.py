"""Cases: the mentions that nothing tells apart, in an order that does not depend on the rows'."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from namefold.core.base.array_steps import is_first
from namefold.core.base.arrays import Bools, Ints
from namefold.core.matching.letters.index import hashes, mixed
from namefold.core.matching.short_forms import Attachments
from namefold.core.mentions.evidence import Evidence
from namefold.core.names.mentions import Mentions


@dataclass(frozen=True, eq=False)
class Cases:
    """`of_mention` has an entry a mention, and the rest one a case. `mention` is one of the case's own.

    `name` is the case's group by its name and year alone, and `open` says that it fits several such. `token`
    is a hash of all that it says, which breaks ties the same way whatever else the file holds.
    `record` is its own where there are none, and `census` -1.
    """

    of_mention: Ints
    mention: Ints
    rows: Ints
    form: Ints
    year: Ints
    name: Ints
    open: Bools
    record: Ints
    census: Ints
    token: Ints
    spelling: Ints
    spellings: list[str]

    @classmethod
    def of(cls, mentions: Mentions, evidence: Evidence, form: Ints, placed: Attachments) -> "Cases":
        """`form` has an entry a mention. Those in a census are each a case."""
        everyone, record = np.arange(len(form)), evidence.record
        census = np.full(len(form), -1) if evidence.census is None else evidence.census
        token = mixed(hashes(mentions.spellings)[mentions.spelling] + mentions.year)
        for column in evidence.columns:
            token = token + mixed(hashes(column.values)[column.value] ^ hashes([column.name])[0])
        said = [token]
        if record is not None:
            company = np.zeros(record.max() + 1, np.int64)
            np.add.at(company, record, mixed(token))
            token = token + mixed(company[record])
            said = [token, record]
        if evidence.census is not None:
            said += [census, everyone * (census >= 0)]
        order, number = in_order([form, *said])
        of_mention, one = np.empty(len(form), np.int64), order[is_first(number)]
        of_mention[order] = number
        return cls(
            of_mention, one, np.bincount(number), form[one], mentions.year[one], placed.group[one],
            placed.open[one], np.arange(len(one)) if record is None else record[one], census[one], token[one],
            mentions.spelling[one], mentions.spellings,
        )  # fmt: skip

    def __len__(self) -> int:
        return len(self.mention)


def in_order(columns: Sequence[Ints]) -> tuple[Ints, Ints]:
    """The order by these columns, and in that order a number that is equal where they all are."""
    order = np.lexsort(columns[::-1])
    new = np.logical_or.reduce([is_first(column[order]) for column in columns])
    return order, np.cumsum(new) - 1
