"""The preview's controls for an authority list: its names, its ids, and what its other columns mean."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QGridLayout, QScrollArea, QVBoxLayout, QWidget

from namefold.core.authority.entries import Authority
from namefold.core.authority.meanings import LIST_MEANINGS
from namefold.core.sheets.sheet import one_line
from namefold.gui.files.drop_downs import choice_box, column_labels, offer
from namefold.gui.widgets import look

_ACROSS, _LINES_SHOWN, _MOST_UNUSED = 2, 5, 60


class AuthorityForm(QWidget):
    """`evidence` is for the owner to lay out. `meanings` has a list for each column, with None for no use."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._guess: Authority | None = None
        self.meanings: dict[int, QComboBox] = {}
        self.name = choice_box(self.tr("Name column"), self.tr("The standard forms, or the surnames"))
        self.id = choice_box(self.tr("Id column"), self.tr("Rows that share an id are one entry"))
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow(self.tr("&Names in"), self.name)
        form.addRow(self.tr("&Ids in"), self.id)

        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setAccessibleName(self.tr("What the columns mean"))
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.evidence = QWidget()
        layout = QVBoxLayout(self.evidence)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(look.plain_label(self.tr("What do the other columns mean?"), "heading"))
        layout.addWidget(self._scroll)
        self.name.currentIndexChanged.connect(self._moved)
        self.id.currentIndexChanged.connect(self._moved)

    def authority(self) -> Authority:
        assert self._guess
        chosen = ((column, box.currentData()) for column, box in sorted(self.meanings.items()))
        meanings = tuple((column, meaning) for column, meaning in chosen if meaning)
        return Authority(self._guess.sheet, self.name.currentData(), self.id.currentData(), meanings)

    def tags(self) -> dict[int, str]:
        chosen = self.authority()
        ids = {} if chosen.id_column is None else {chosen.id_column: self.tr("ids")}
        return chosen.meant | ids | {chosen.name_column: self.tr("names")}

    def problem(self) -> str:
        assert self._guess
        if any(map(str.strip, self._guess.sheet.columns[self.name.currentData()])):
            return ""
        return self.tr("That column is empty. Choose the one that holds the names.")

    def show_guess(self, guess: Authority) -> None:
        self._guess, self.meanings = guess, {}
        offer(self.name, column_labels(guess.sheet), guess.name_column)
        offer(self.id, [(None, self.tr("None")), *column_labels(guess.sheet)], guess.id_column)
        self._list_columns()

    def choose_column(self, column: int) -> None:
        self.name.setCurrentIndex(column)

    def _moved(self) -> None:
        self._list_columns()
        self.changed.emit()

    def _list_columns(self) -> None:
        """Those with a meaning come first."""
        assert self._guess
        sheet, taken = self._guess.sheet, (self.name.currentData(), self.id.currentData())
        meant = self._guess.meant | {column: box.currentData() for column, box in self.meanings.items()}
        columns = [column for column in range(len(sheet.columns)) if column not in taken]
        unused = [column for column in columns if not meant.get(column)][:_MOST_UNUSED]
        lines, self.meanings = QWidget(), {}
        grid = QGridLayout(lines)
        grid.setContentsMargins(0, 0, look.SPACING, 0)
        grid.setVerticalSpacing(look.SPACING // 2)
        for across in range(_ACROSS):
            grid.setColumnStretch(2 * across + 1, 1)
        for at, column in enumerate([*filter(meant.get, columns), *unused]):
            header, (row, across) = one_line(sheet.column_name(column), 25), divmod(at, _ACROSS)
            tip = self.tr("What this column says of each entry")
            box = self.meanings[column] = choice_box(self.tr("What {0} means").format(header), tip, 8)
            offer(box, [(None, self.tr("not used for matching")), *LIST_MEANINGS.items()], meant.get(column))
            box.currentIndexChanged.connect(self.changed)
            label = look.plain_label(header)
            label.setContentsMargins(across * look.SPACING, 0, 0, 0)
            grid.addWidget(label, row, 2 * across, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(box, row, 2 * across + 1)
        self._scroll.setWidget(lines)
        shown = min(-(-len(self.meanings) // _ACROSS), _LINES_SHOWN)
        self._scroll.setFixedHeight(shown * (self.name.sizeHint().height() + look.SPACING // 2))
        self.evidence.setVisible(bool(self.meanings))
