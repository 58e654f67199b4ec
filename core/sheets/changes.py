"""What a set of edits really changes in a sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from namefold.core.sheets.earlier_columns import free_headers
from namefold.core.sheets.sheet import Edits, Sheet, column_letter, plain


@dataclass(frozen=True, eq=False)
class Changes:
    """Edits without the cells that already hold their text and those that must be left alone."""

    sheet: Sheet
    replaced: Mapping[int, Mapping[int, str]]
    added: Sequence[tuple[str, Sequence[str]]]
    notes: tuple[str, ...] = ()

    @property
    def header(self) -> tuple[str, ...]:
        return (*self.sheet.header, *(header for header, _ in self.added))

    def cell(self, row: int, column: int) -> str:
        """A cell as it will be exported."""
        width = len(self.sheet.columns)
        if column >= width:
            return self.added[column - width][1][row]
        return self.replaced.get(column, {}).get(row, self.sheet.columns[column][row])

    def replaced_in(self, row: int) -> dict[int, str]:
        """A row's new texts, by column."""
        return {column: texts[row] for column, texts in self.replaced.items() if row in texts}

    def whole_columns(self) -> list[list[str]]:
        """Every column as it will be exported, from row 1: titles, header and all."""
        sheet, start = self.sheet, len(self.sheet.top)
        columns = []
        for index in range(max([len(self.header), *map(len, sheet.top)])):
            column = [row[index] if index < len(row) else "" for row in sheet.top]
            if index < len(sheet.columns):
                column += sheet.columns[index]
            elif index < len(self.header):
                header, cells = self.added[index - len(sheet.columns)]
                if sheet.options.header_row:
                    column[-1] = header
                column += cells
            else:
                column += [""] * sheet.row_count
            for row, text in self.replaced.get(index, {}).items():
                column[start + row] = text
            columns.append(column)
        return columns


def plan_changes(sheet: Sheet, edits: Edits, *, keep_locked: bool = True) -> Changes:
    """A column that an earlier export added is filled afresh, so that cleaning twice adds it once."""
    wanted = dict(edits.replaced)
    added: list[tuple[str, Sequence[str]]] = []
    notes = []
    headers = list(map(plain, sheet.header))
    for header, cells in edits.added:
        if len(cells) != sheet.row_count:
            raise ValueError(f"{header} has {len(cells)} cells for {sheet.row_count} rows")
    free = free_headers(sheet, edits)
    for usual, cells in edits.added:
        if (header := free[usual]) != usual and plain(usual) in headers:
            notes.append(f"The file's own column “{usual}” is kept, and the export's is “{header}”.")
        earlier = [
            index for index, name in enumerate(headers) if name == plain(header) and index not in wanted
        ]
        if earlier:
            wanted[earlier[0]] = dict(enumerate(cells))
            notes.append(f"The file already has a column “{header}”; the export fills it afresh.")
        else:
            added.append((header, cells))

    locked = sheet.locked if keep_locked else {}
    replaced, skipped = {}, []
    for column, texts in wanted.items():
        before = sheet.columns[column]
        changed = {row: text for row, text in texts.items() if text != before[row]}
        for row in changed.keys() & locked.get(column, ()):
            del changed[row]
            skipped.append((row, column))
        if changed:
            replaced[column] = changed
    for index, (header, cells) in enumerate(added):
        column = len(sheet.columns) + index
        if covered := {row for row in locked.get(column, ()) if cells[row]}:
            added[index] = header, ["" if row in covered else cell for row, cell in enumerate(cells)]
            skipped += [(row, column) for row in covered]
    if skipped:
        notes.append(_skipped_note(sheet, sorted(skipped)))
    return Changes(sheet, replaced, added, tuple(notes))


def _skipped_note(sheet: Sheet, skipped: list[tuple[int, int]]) -> str:
    listed = ", ".join(f"{column_letter(column)}{sheet.row_number(row)}" for row, column in skipped[:20])
    more = f" and {len(skipped) - 20:,} more" if len(skipped) > 20 else ""
    return (
        "Cells that hold a formula or an error, label a table, or lie under a merged cell are skipped: "
        f"{listed}{more}."
    )
