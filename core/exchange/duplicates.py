"""People who seem to be entered twice in a family tree, side by side. Their records are never merged."""

import numpy as np

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, silent
from namefold.core.mentions.batch import Batch
from namefold.core.review.groups import Status
from namefold.core.review.state import State
from namefold.core.sheets.outline import NAME

_COMPARED = (
    "id", NAME, "sex", "birth date", "birth place", "death date", "death place", "father", "mother",
    "spouses",
)  # fmt: skip


def can_list_duplicates(batch: Batch) -> bool:
    """Whether the batch is a family tree whose rows are grouped as people, and not only by their spelling."""
    outline, headers = batch.sheet.outline, [batch.sheet.header[column] for column in batch.name_columns]
    return bool(outline and outline.of_people and batch.evidence and headers == [NAME])


def duplicate_table(state: State, batch: int, progress: Progress = silent) -> list[list[str]]:
    """Columns, each beginning with its header. A row sets a later record beside its group's first."""
    catalogue, groups = state.catalogue, state.groups
    if not can_list_duplicates(catalogue.batches[batch]):
        raise NamefoldError(
            "People entered twice are listed for the column “name” of a GEDCOM file, with its other columns "
            "as evidence.",
            "--guess",
        )
    progress("Listing the people entered twice", 0)
    sheet = catalogue.batches[batch].sheet
    columns = [sheet.columns[sheet.header.index(header)] for header in _COMPARED]
    named = (catalogue.batch == batch) & (groups.status[groups.of_mention] != Status.NOT_A_NAME)
    # Infants who died unnamed have only a surname, and the same parents.
    names, surnames = (
        np.array(sheet.columns[sheet.header.index(each)], object) for each in (NAME, "surname")
    )
    named[named] = (names != surnames)[catalogue.row[named]]
    first: dict[int, int] = {}
    lines = []
    for mention in np.flatnonzero(named & ~groups.open[groups.of_mention]).tolist():
        if (other := first.setdefault(int(groups.of_mention[mention]), mention)) != mention:
            cells = [column[catalogue.row[each]] for column in columns for each in (other, mention)]
            lines.append(
                [*cells, "yes" if groups.status[groups.of_mention[mention]] == Status.SAME else "no"]
            )
    headers = [*(f"{other}{header}" for header in _COMPARED for other in ("", "other ")), "accepted"]
    return [list(column) for column in zip(headers, *lines, strict=True)]
