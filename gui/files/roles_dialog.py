"""The dialog that says who the people of a row are, how their names are read, and which columns are whose."""

from collections.abc import Sequence

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFrame,
    QGridLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from namefold.core.mentions.batch import Batch
from namefold.core.mentions.row_roles import PARTS, Role
from namefold.core.sheets.sheet import one_line
from namefold.gui.files.drop_downs import choice_box, column_labels, offer
from namefold.gui.widgets import look

_WIDTH = 19


class RolesDialog(QDialog):
    """`lines` has the lists of each role: its part, forenames, surname and second choice of surname."""

    def __init__(self, batch: Batch, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("The people in a row"))
        self._roles = batch.roles
        self.lines: list[list[QComboBox]] = []
        self.owners: dict[int, QComboBox] = {}
        inside = QWidget()
        self._grid = QGridLayout(inside)
        self._add_names(batch)
        self._add_owners(batch)
        self._grid.setRowStretch(self._grid.rowCount(), 1)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setAccessibleName(self.windowTitle())
        scroll.setWidget(inside)
        buttons = look.dialog_buttons(self)
        layout = QVBoxLayout(self)
        layout.addWidget(scroll)
        layout.addWidget(buttons)
        wanted = inside.sizeHint().grownBy(layout.contentsMargins() * 2)
        wanted.setHeight(wanted.height() + buttons.sizeHint().height())
        self.resize(wanted.boundedTo(self.screen().availableSize() * 0.9))

    def roles(self) -> tuple[Role, ...]:
        found = []
        for number, (role, line) in enumerate(zip(self._roles, self.lines, strict=True)):
            part, forenames, *surnames = (box.currentData() for box in line)
            kept = [column for column in role.about if column not in self.owners]
            about = [*kept, *(column for column, box in self.owners.items() if box.currentData() == number)]
            found.append(
                role._replace(
                    part=part,
                    forenames=_with_first(role.forenames, [forenames]),
                    surnames=_with_first(role.surnames, surnames),
                    about=tuple(sorted(about)),
                )
            )
        return tuple(
            role if role.forenames or role.surnames else role._replace(forenames=(role.column,))
            for role in found
        )

    def _add_names(self, batch: Batch) -> None:
        tips = {
            self.tr("Who they are"): self.tr("The part brings its sex and ages, and says who is whose kin"),
            self.tr("Forenames in"): self.tr("Or the whole name, with no surname column"),
            self.tr("Surname in"): self.tr("One column may serve several people"),
            self.tr("If that is empty"): self.tr("A mother without a surname of her own has the father’s"),
        }
        for at, title in enumerate(tips, 1):
            self._grid.addWidget(look.plain_label(title, "heading"), 0, at)
        columns = [(None, self.tr("None")), *column_labels(batch.sheet)]
        for row, role in enumerate(batch.roles, 1):
            label = one_line(role.label, 24)
            line = [choice_box(f"{label}: {title}", tip, _WIDTH) for title, tip in tips.items()]
            offer(line[0], ((key, part.said) for key, part in PARTS.items()), role.part)
            chosen = (*(*role.forenames, None)[:1], *(*role.surnames, None, None)[:2])
            for box, column in zip(line[1:], chosen, strict=True):
                offer(box, columns, column)
            for at, widget in enumerate((look.plain_label(label), *line)):
                self._grid.addWidget(widget, row, at)
            self.lines.append(line)

    def _add_owners(self, batch: Batch) -> None:
        first = self._grid.rowCount() + 1
        if batch.evidence:
            self._grid.setRowMinimumHeight(first - 1, look.MARGIN)
            self._grid.addWidget(
                look.plain_label(self.tr("Whose is each column?"), "heading"), first, 1, 1, 4
            )
        people = [
            (None, self.tr("The row’s")),
            *((at, one_line(r.label, 24)) for at, r in enumerate(batch.roles)),
        ]
        tip = self.tr("The row’s birth, age or sex is that of its child or chief person")
        for at, (column, _) in enumerate(batch.evidence):
            header = one_line(batch.sheet.column_name(column), 26)
            box = self.owners[column] = choice_box(self.tr("Whose {0} is").format(header), tip, _WIDTH)
            offer(box, people, next((n for n, role in enumerate(batch.roles) if column in role.about), None))
            row, across = divmod(at, 2)
            self._grid.addWidget(look.plain_label(header), first + 1 + row, 1 + 2 * across)
            self._grid.addWidget(box, first + 1 + row, 2 + 2 * across)


def _with_first(columns: tuple[int, ...], chosen: Sequence[int | None]) -> tuple[int, ...]:
    """The columns beyond those that the dialog shows are kept, unless the last that it shows was cleared."""
    rest = () if chosen[-1] is None else columns[len(chosen) :]
    return tuple(dict.fromkeys(column for column in (*chosen, *rest) if column is not None))
