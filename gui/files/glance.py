"""What the preview shows of a batch beyond its cells. It is worked out in the background."""

from collections.abc import Sequence
from dataclasses import dataclass

from namefold.core.mentions.batch import Batch
from namefold.core.names.dittos import fill_dittos
from namefold.core.sheets.changes import Changes
from namefold.gui.files.marked_names import PreviewMarks


@dataclass(frozen=True, eq=False)
class PreviewGlance:
    """`changes` has the ditto marks filled in if the batch reads them so. The lists are of rows.

    `accented` is empty where the encoding cannot be wrong. `whole_name` is an example of a name in parts.
    """

    changes: Changes
    marks: PreviewMarks
    split: Sequence[int]
    dittos: Sequence[int]
    accented: Sequence[int]
    whole_name: str
    people: dict[str, str]
    """One row's names by role, where it has several."""


def glance_at(batch: Batch) -> PreviewGlance:
    sheet = batch.sheet
    parts = batch.columns_of_names
    others = (batch.year_column, batch.record_column, *(column for column, _ in batch.evidence))
    filled = {column: _dittos(sheet.columns[column]) for column in (*parts, *others) if column is not None}
    split = {
        row
        for separator in batch.finding.separators
        for column in batch.name_columns
        for row, cell in enumerate(batch.cells(column))
        if separator in cell and separator in cell.strip().removeprefix(separator).removesuffix(separator)
    }
    in_doubt = sheet.format == "text" and not (sheet.options.encoding or "").startswith("utf")
    accented = {
        row
        for column in (parts if in_doubt else ())
        for row, cell in enumerate(sheet.columns[column])
        if not cell.isascii()
    }
    marks = PreviewMarks(batch)
    for column in batch.name_columns if sheet.row_count else ():
        marks(range(sheet.row_count), 0, column)  # The first use loads the formulas.
    rows = zip(
        *(sheet.columns[column][:100] for column in parts[: len(batch.forename_columns) + 1]), strict=True
    )
    fullest = max(rows, key=lambda cells: sum(map(bool, cells)), default=()) if batch.forename_columns else ()
    people = {
        batch.name_header(column): batch.name_cells(column)[:100]
        for column in batch.name_columns
        if batch.roles
    }
    row = max(zip(*people.values(), strict=True), key=lambda names: sum(map(bool, names)), default=())
    return PreviewGlance(
        Changes(sheet, filled if batch.dittos else {}, ()),
        marks,
        sorted(split),
        sorted({row for rows in filled.values() for row in rows}),
        sorted(accented),
        " ".join(fullest),
        dict(zip(people, row, strict=False)),
    )


def _dittos(cells: list[str]) -> dict[int, str]:
    filled = fill_dittos(cells)
    return {} if filled == cells else {row: text for row, text in enumerate(filled) if text != cells[row]}
