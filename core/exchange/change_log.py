"""One line for everything in which an export differs from its source: edits first, then standard names."""

from collections.abc import Iterator

from namefold.core.edits.differences import Difference
from namefold.core.edits.table import Table
from namefold.core.exchange.plan import Plan
from namefold.core.sheets.numbers import Numbers
from namefold.core.sheets.sheet import column_letter

Line = tuple[int, str, str, str, str]


def change_log(plan: Plan) -> list[list[str]]:
    """The log's columns, each under its header. Rows are numbered as a spreadsheet shows the source's."""
    sheet = plan.sheet
    was = sheet.origin.rows.tolist() if sheet.origin else range(sheet.row_count)
    changed = sorted((row, column) for column, texts in plan.renamed.items() for row in texts)
    names = {column: sheet.column_name(column) for column in plan.renamed}
    lines = list(_edits(Difference.between(Table.of(sheet.as_read), Table.back_from(sheet))))
    lines += [
        (
            sheet.row_number(was[row]),
            names[column],
            sheet.columns[column][row],
            plan.renamed[column][row],
            "standard name",
        )
        for row, column in changed
    ]
    headers = ("column", "before", "after", *(["change"] if sheet.origin else []))
    return [
        Numbers(["row", *(str(line[0] or "") for line in lines)]),
        *([header, *(str(line[at]) for line in lines)] for at, header in enumerate(headers, 1)),
    ]


def _edits(difference: Difference) -> Iterator[Line]:
    before, after = difference.before, difference.after
    number, added = before.source.row_number, set(difference.added.tolist())
    for column in difference.gone_columns:
        yield 0, before.name(column), "", "", "column removed"
    for column in difference.retitled:
        yield 0, after.name(column), before.name(column), after.name(column), "column renamed"
    for column in difference.new_columns:
        yield 0, after.name(column), "", "", "column added"
    for at, column in enumerate(after.column_ids if difference.reordered else ()):
        if column in before.column_ids and column != at:
            yield 0, after.name(column), column_letter(column), column_letter(at), "column moved"
    for row in difference.removed.tolist():
        yield (
            number(row),
            "",
            " | ".join(each.column.cells[row] for each in before.columns),
            "",
            "row removed",
        )
    names = {column: after.name(column) for column in difference.changed}
    cells = ((row, column) for column, rows in difference.changed.items() for row in rows.tolist())
    for row, column in sorted(cells, key=lambda cell: cell[0]):
        texts = difference.text_before(row, column), after[column].cells[row]
        yield number(int(difference.was[row])), names[column], *texts, "split off" if row in added else "edit"
