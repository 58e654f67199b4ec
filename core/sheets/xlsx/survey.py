"""What a workbook's sheet holds that calamine does not tell."""

from dataclasses import dataclass, field

Cell = tuple[int, int]
"""Row and column, both from 0."""
Area = tuple[Cell, Cell]

STAGE = "Looking over the sheet"


class ErrorValue(str):
    """A cell's #N/A or the like, as opposed to a text that reads so."""


@dataclass
class WorkbookSurvey:
    rows: int = 0
    columns: int = 0
    filled: int = 0
    formulas: list[Area] = field(default_factory=list)
    merged: list[Area] = field(default_factory=list)
    table_labels: list[Area] = field(default_factory=list)
    """The header and totals rows of tables. Excel may refuse a file in which one was rewritten."""
    shown: dict[Cell, str] = field(default_factory=dict)
    """Error values, early dates, and numbers with the leading zeros that their format gives them."""
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    """Of an xls or ods, whose export is a new workbook."""
    complete: bool = True
    """False where the file's early dates cannot be found."""

    @property
    def errors(self) -> list[Cell]:
        return [cell for cell, text in self.shown.items() if isinstance(text, ErrorValue)]
