"""The cells in which a field's names were found, listed for the user to check."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from namefold.core.mentions.catalogue import Catalogue, Place
from namefold.core.mentions.finding import Stretch


class NameCell(NamedTuple):
    """`copies` counts the field's cells that read the same, this one included."""

    place: Place
    text: str
    copies: int


def list_cells(catalogue: Catalogue, *, only_unclear: bool, search: str = "") -> list[NameCell]:
    """In the order of the sheets. Unclear cells that read the same are listed once, the commonest first."""
    columns = {
        (number, column): batch.name_cells(column)
        for number, batch in enumerate(catalogue.batches)
        for column in batch.name_columns
    }
    copies: Counter[str] = Counter()
    for cells in columns.values():
        copies.update(cells)
    words = search.casefold().split()
    wanted = {text for text in copies if text.strip() and all(word in text.casefold() for word in words)}

    def every() -> Iterator[NameCell]:
        for (number, column), cells in columns.items():
            for row, text in enumerate(cells):
                if text in wanted:
                    yield NameCell(Place(number, row, column), text, copies[text])

    if not only_unclear:
        return list(every())
    first: dict[str, NameCell] = {}
    for place in catalogue.unclear:
        if (text := columns[place.batch, place.column][place.row]) in wanted:
            first.setdefault(text, NameCell(place, text, copies[text]))
    return sorted(first.values(), key=lambda cell: -cell.copies)


def stretches_at(catalogue: Catalogue, place: Place) -> tuple[Stretch, ...]:
    roles = catalogue.role
    return tuple(
        Stretch(int(catalogue.start[at]), int(catalogue.end[at]), roles[at] if roles else "")
        for at in catalogue.mentions_at(place)
    )


def still_reads(catalogue: Catalogue, cell: NameCell) -> bool:
    """Whether a cell that was listed from an earlier catalogue is in the same place in this one."""
    number, row, column = cell.place
    if number >= len(catalogue.batches) or column not in catalogue.batches[number].name_columns:
        return False
    return catalogue.batches[number].name_cells(column)[row : row + 1] == [cell.text]
