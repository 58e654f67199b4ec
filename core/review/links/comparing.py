"""A row of the first file beside some of the second, line by line."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from namefold.core.base.plurals import counted
from namefold.core.matching.judge import Judge
from namefold.core.matching.reasons import reasons
from namefold.core.matching.sides import Pairs
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.mentions.pairing import Pairing
from namefold.core.names.folding import fold
from namefold.core.review.links.standing import RowLinks

_MOST_LINES, _MOST_HOUSEMATES = 80, 12


class Line(NamedTuple):
    """`cells` begins with the first file's. `compared` says that like cells would read the same."""

    title: str
    cells: list[str]
    compared: bool = False

    def differs(self, at: int) -> bool:
        one, other = (fold(self.cells[each]).split() for each in (0, at))
        return self.compared and bool(one and other) and one != other


def side_by_side(links: RowLinks, mention: int, others: Sequence[int]) -> list[Line]:
    """The names, the paired columns, any households, and then each file's other columns, unless blank."""
    catalogue, shown = links.catalogue, [mention, *others]
    pairing = Pairing.of(catalogue.batches)

    def cells(columns: Sequence[int | None]) -> list[str]:
        places = ((int(catalogue.batch[each]), int(catalogue.row[each])) for each in shown)
        return [
            "" if (at := columns[side]) is None else pairing.files[side].sheet.columns[at][row]
            for side, row in places
        ]

    lines = [Line("Name", [_name(catalogue, each) for each in shown], True)]
    years = [file.year_column for file in pairing.files]
    lines.append(Line("Dated", cells(years)))
    lines += [
        Line(
            pairing.name_of(pair),
            cells(pair.columns),
            "age" not in pair.meanings and len({*pair.meanings}) == 1,
        )
        for pair in pairing.pairs
    ]
    if (record := catalogue.evidence.record) is not None:
        mates = (np.flatnonzero(record == record[each])[:_MOST_HOUSEMATES].tolist() for each in shown)
        listed = [
            [_name(catalogue, m) for m in found if m != each]
            for each, found in zip(shown, mates, strict=True)
        ]
        lines.append(Line("Living with", ["\u2028".join(names) for names in listed]))
    rest: dict[str, list[int | None]] = {}
    for side, file in enumerate(pairing.files):
        used = {*file.name, file.year_column, *(pair.columns[side] for pair in pairing.pairs)}
        for at in (at for at in range(len(file.sheet.header)) if at not in used):
            rest.setdefault(file.sheet.column_name(at), [None, None])[side] = at
    lines += [Line(title, cells(columns)) for title, columns in rest.items()]
    return [line for line in lines if any(map(str.strip, line.cells))][:_MOST_LINES]


def link_reasons(judge: Judge, links: RowLinks, mention: int, other: int) -> list[tuple[str, float]]:
    """Each with its weight, negative if against. The years between two files are the same for every pair."""
    one, two = np.array([mention]), np.array([other])
    pair = Pairs.of(judge.sides_of([one, two]), np.array([0]), np.array([1]))
    dated = (each for each in judge.comparisons if each.kind == "year" and len(np.unique(each.stated())) <= 2)
    idle = {
        text
        for each in dated
        if each.stated()[judge.cases.of_mention[[mention, other]]].all()
        for text in each.words(pair)
    }
    found = [each for each in reasons(judge, one, two) if each[0] not in idle]
    if mates := _housemates_linked(links, mention, other):
        found.insert(0, (f"{counted(mates, 'housemate is', 'housemates are')} linked to this household", 1))
    return found


def _housemates_linked(links: RowLinks, mention: int, other: int) -> int:
    """How many others of its household are linked to others of that one's."""
    if (record := links.catalogue.evidence.record) is None:
        return 0
    mates = np.flatnonzero((record[: len(links.partner)] == record[mention]) & links.linked)
    partners = links.partner[mates[mates != mention]]
    return int(np.count_nonzero((record[partners] == record[other]) & (partners != other)))


def _name(catalogue: Catalogue, mention: int) -> str:
    return catalogue.mentions.spellings[int(catalogue.mentions.spelling[mention])]
