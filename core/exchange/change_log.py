"""One line for every name that an export changes."""

from namefold.core.exchange.plan import Plan
from namefold.core.sheets.numbers import Numbers


def change_log(plan: Plan) -> list[list[str]]:
    """The log's columns, each under its header. Rows are numbered as a spreadsheet shows them."""
    sheet = plan.sheet
    changed = [(row, column) for column, texts in plan.renamed.items() for row in texts]
    changed.sort()
    names = {column: sheet.column_name(column) for column in plan.renamed}
    return [
        Numbers(["row", *(str(sheet.row_number(row)) for row, _ in changed)]),
        ["column", *(names[column] for _, column in changed)],
        ["before", *(sheet.columns[column][row] for row, column in changed)],
        ["after", *(plan.renamed[column][row] for row, column in changed)],
    ]
