"""The form of each edit, with its words and its defaults."""

from collections.abc import Sequence

from PySide6.QtCore import QObject

from namefold.core.edits.columns import MOST_PIECES, free_header, guess_split
from namefold.core.edits.facets import Facet
from namefold.core.edits.faults import DATES, DUPLICATES, UNREAD_DATES, Fault
from namefold.core.edits.step import Step
from namefold.core.edits.table import Table
from namefold.core.sheets.sheet import one_line
from namefold.gui.sheet.form import EditForm
from namefold.gui.sheet.list_forms import DatesForm, RenamingsForm


class Forms(QObject):
    """For one column of a table, to which `earlier` steps have been made."""

    def __init__(self, table: Table, column: int, earlier: Sequence[Step]) -> None:
        super().__init__()
        self._table, self._column, self._earlier = table, column, earlier
        self._name = one_line(table.name(column))

    def remedy(self, fault: Fault, words: str) -> EditForm:
        if fault.renamings:
            return RenamingsForm(self.tr("{0} in “{1}”").format(words, self._name), fault)
        if fault.kind in (DATES, UNREAD_DATES):
            return self.dates()
        return self.remove_duplicates() if fault.kind == DUPLICATES else self.tidy(fault.kind)

    def tidy(self, do: str) -> EditForm:
        tr = self.tr
        words = {
            "trim": (
                tr("Trim spaces"),
                tr("Removes spaces at a cell's ends, and makes doubled ones single."),
            ),
            "invisible": (
                tr("Remove invisible characters"),
                tr("They make equal cells differ. Tabs and unbreakable spaces become plain spaces."),
            ),
            "mojibake": (
                tr("Mend garbled letters"),
                tr("Text that was once read in the wrong encoding is put right: “DÃ¼rer” becomes “Dürer”."),
            ),
            "whole numbers": (tr("Drop “.0” from whole numbers"), tr("“1970.0” becomes “1970”.")),
            "fill down": (
                tr("Fill down"),
                tr("Each blank cell takes the last filled one above it, in the file's own order."),
            ),
        }
        form = EditForm(do, *words[do], self._column)
        form.tick_columns(self._table)
        return form

    def rename(self, facet: Facet, value: str) -> EditForm:
        about = (
            self.tr("Every “{0}” in “{1}” is changed.")
            if value
            else self.tr("The blank cells of “{1}” are filled.")
        )
        form = EditForm(
            "rename", self.tr("Rename a value"), about.format(one_line(value), self._name), self._column
        )
        box = form.text("values", self.tr("&New value"), self.tr("Leave it empty to clear the cells"), value)
        box.selectAll()
        form.given = {"values": lambda: {value: box.text()}, "separator": lambda: facet.separator}
        return form

    def replace(self) -> EditForm:
        tr = self.tr
        form = EditForm("replace", tr("Find and replace"), "", self._column)
        form.text("find", tr("&Find"), tr("The text to look for"))
        form.text("put", tr("Replace &with"), tr("Leave it empty to delete what is found"))
        form.flag("case", tr("Capitals must &match"), tr("Otherwise “st” also finds “St”"))
        form.flag("whole", tr("W&hole cells only"), tr("The cell must hold this text and nothing else"))
        tip = tr("For those who know them. In the replacement, \\1 is the first group")
        form.flag("pattern", tr("Regular e&xpression"), tip)
        form.tick_columns(self._table)
        return form

    def case(self) -> EditForm:
        tr = self.tr
        form = EditForm("case", tr("Change case"), "", self._column)
        cases = {"title": tr("Every Word Capitalised"), "sentence": tr("As in a sentence")}
        form.choice("to", tr("&To"), cases | {"lower": tr("lower case"), "upper": tr("UPPER CASE")}, "title")
        form.tick_columns(self._table)
        return form

    def dates(self) -> EditForm:
        readings = [step for step in self._earlier if (step.do, step.columns) == ("dates", (self._column,))]
        return DatesForm(self._table, self._column, readings[-1].given if readings else {})

    def split_cells(self) -> EditForm:
        about = self.tr(
            "Each of a cell's values gets a row, with a copy of the other cells. "
            "Tick every column that lists its values in the same order, and they are split together."
        )
        form = EditForm("split cells", self.tr("Split several values into rows"), about, self._column)
        form.separator(self.tr("&Split at"), self._table[self._column].separator or ";")
        form.tick_columns(self._table)
        return form

    def split_column(self) -> EditForm:
        tr, table = self.tr, self._table
        about = tr(
            "The last new column takes all that is left. The column itself stays, until you remove it."
        )
        form = EditForm(
            "split column", tr("Split “{0}” into columns").format(self._name), about, self._column
        )
        separator, count = guess_split(table[self._column])
        form.separator(tr("&Split at"), separator)
        box = form.number(
            "headers", tr("&Number of columns"), tr("How many to make"), count, (2, MOST_PIECES)
        )
        form.given["headers"] = lambda: [
            free_header(table, f"{self._name} {n + 1}") for n in range(box.value())
        ]
        return form

    def join_columns(self) -> EditForm:
        tr = self.tr
        about = tr("Blank cells are passed over. The columns themselves stay, until you remove them.")
        form = EditForm("join columns", tr("Join columns"), about, self._column)
        form.tick_columns(self._table, in_order=True)
        form.separator(tr("Put &between them"), ", ")
        self._header(form, free_header(self._table, tr("{0} (joined)").format(self._name)))
        return form

    def add_column(self) -> EditForm:
        tr = self.tr
        about = tr("To flag some rows, show them with a facet and fill the new column for those only.")
        form = EditForm("add column", tr("Add a column"), about, self._column)
        self._header(form, free_header(self._table, tr("New column")))
        text = form.text("text", tr("&Fill it with"), tr("The same text for every row, or nothing"))
        label = tr("A c&opy of “{0}”").format(one_line(self._name, 24).replace("&", "&&"))
        form.flag("copy", label, tr("To edit, while the column itself stays")).toggled.connect(
            text.setDisabled
        )
        return form

    def rename_column(self) -> EditForm:
        form = EditForm("rename column", self.tr("Rename the column"), "", self._column, on_rows=False)
        self._header(form, self._table.columns[self._table.position(self._column)].header)
        return form

    def move_column(self) -> EditForm:
        tr, table, column = self.tr, self._table, self._column
        form = EditForm("move column", tr("Move “{0}”").format(self._name), "", on_rows=False)
        after = {
            each: tr("After {0}").format(one_line(table.name(each)))
            for each in table.column_ids
            if each != column
        }
        box = form.choice("to", tr("&To"), {-1: tr("The front"), **after}, -1)
        form.columns = lambda: (column, box.currentData()) if box.currentIndex() else (column,)
        del form.given["to"]
        return form

    def remove_columns(self) -> EditForm:
        about = self.tr("They are left out of the export. Your file keeps them, and Undo brings them back.")
        form = EditForm("remove columns", self.tr("Remove columns"), about, self._column, on_rows=False)
        form.tick_columns(self._table)
        return form

    def remove_rows(self) -> EditForm:
        about = self.tr("They are left out of the export. Your file keeps them, and Undo brings them back.")
        return EditForm("remove rows", self.tr("Remove rows"), about)

    def remove_duplicates(self) -> EditForm:
        about = self.tr("A row goes if every one of its cells is the same as in a row above it.")
        return EditForm("remove duplicates", self.tr("Remove duplicate rows"), about)

    def _header(self, form: EditForm, value: str) -> None:
        box = form.text("header", self.tr("&Name of the column"), self.tr("Its header"), value)
        box.selectAll()
