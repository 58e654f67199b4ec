"""People who seem to be entered twice in a family tree, side by side. Their records are never merged."""

import numpy as np

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, silent
from namefold.core.mentions.batch import Batch
from namefold.core.review.groups import Status
from namefold.core.review.state import State
from namefold.core.sheets.numbers import with_numbers
from namefold.core.sheets.outline import NAME

_COMPARED = (
    "id", NAME, "sex", "birth date", "birth place", "death date", "death place", "father", "mother",
    "spouses",
)  # fmt: skip


def can_list_duplicates(batch: Batch) -> bool:
    """Whether the batch is a family tree whose rows are grouped as people, and not only by their spelling."""
    header = batch.sheet.header
    is_tree = batch.sheet.outline is not None and {*_COMPARED} <= {*header}
    return is_tree and batch.once and [header[column] for column in batch.name_columns] == [NAME]


def duplicate_table(state: State, batch: int, progress: Progress = silent) -> list[list[str]]:
    """Columns, each beginning with its header. A row sets a later record beside its group's first."""
    catalogue, groups = state.catalogue, state.groups
    if not can_list_duplicates(catalogue.batches[batch]):
        raise NamefoldError(
            "People entered twice are listed for the column “name” of a GEDCOM file, where each row is "
            "taken for another person.",
            "--guess",
        )
    progress("Listing the people entered twice", 0)
    sheet = catalogue.batches[batch].sheet
    columns = [sheet.columns[sheet.header.index(header)] for header in _COMPARED]
    named = (catalogue.batch == batch) & (groups.status[groups.of_mention] != Status.NOT_A_NAME)
    first: dict[int, int] = {}
    lines = []
    for mention in np.flatnonzero(named & ~groups.open[groups.of_mention]).tolist():
        if (other := first.setdefault(int(groups.of_mention[mention]), mention)) != mention:
            chance = min(groups.chance[mention], groups.chance[other])
            cells = [column[catalogue.row[each]] for column in columns for each in (other, mention)]
            lines.append([f"{chance:.2f}", "yes" if groups.accepted[mention] else "no", *cells])
    headers = [
        "chance",
        "accepted",
        *(f"{other}{header}" for header in _COMPARED for other in ("", "other ")),
    ]
    lines.sort(key=lambda line: line[0], reverse=True)
    return with_numbers([list(column) for column in zip(headers, *lines, strict=True)], ("chance",))
