"""The Sheet tab: the table to explore and edit, as it will be exported; or another exported table."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QStackedLayout, QVBoxLayout, QWidget

from namefold.core.network.links import Scope
from namefold.gui.files.choices import ChoiceBoxes
from namefold.gui.files.drop_downs import choice_box
from namefold.gui.files.outputs import Asks, Output, Outputs, Wanted
from namefold.gui.sheet.exploring import Explorer
from namefold.gui.sheet.listed import ColumnsTable, fit
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import text_view
from namefold.gui.work.document import Document
from namefold.gui.work.jobs import Jobs


class SheetTab(QWidget):
    export_wanted = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._tabled: tuple[Output, Wanted] | None = None
        self.jobs = Jobs(self)
        first, *others = Outputs(self).all({}, document.state)
        self._outputs = [first, *(output for output in others if output.table)]
        self.kind = choice_box(self.tr("Which table to see"), self.tr("Each of these can be exported"), 18)
        self.kind.addItems([output.title for output in self._outputs])
        self.boxes = ChoiceBoxes(document, self)
        self.explorer = Explorer(document)
        self.actions_for_menu = self.explorer.commands.every
        self.splitters = {"facets": self.explorer}
        self.recipe = look.button(self.tr("Recipe"), self.tr("Repeat this cleaning on another file"))
        self.recipe.setMenu(self.explorer.commands.popup([*self.explorer.commands.recipes]))
        self.export = look.button(self.tr("Export…"), self.tr("Write this table to a file"), "export")
        self.table_model = ColumnsTable()
        self.table = text_view(self.tr("The table as it will be exported"), self.table_model)
        self.summary = look.plain_label(role="muted", wrap=True)
        self._labels = {
            self.kind: QLabel(self.tr("Sho&w")),
            self.boxes.batch: QLabel(self.tr("&Batch")),
            self.boxes.replace: QLabel(self.tr("Standard &names")),
            self.boxes.accepted_only: QLabel(self.tr("Gro&ups")),
        }
        self._pages = QStackedLayout()
        self._lay_out()

        self.boxes.changed.connect(self._refresh)
        self.kind.currentIndexChanged.connect(self._refresh)
        self.export.clicked.connect(lambda: self.export_wanted.emit(self._output.key))
        self.jobs.failed.connect(self._say)
        document.changed.connect(self._refresh)
        for name, command in self.explorer.commands.named.items():
            if "recipe" not in name:
                command.triggered.connect(lambda: self.kind.setCurrentIndex(0))

    def put_away(self) -> None:
        self.explorer.grid.finish_typing()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _lay_out(self) -> None:
        bar = QHBoxLayout()
        for box, label in self._labels.items():
            label.setBuddy(box)
            bar.addWidget(label)
            bar.addWidget(box)
            bar.addSpacing(look.SPACING)
        bar.addStretch()
        bar.addWidget(self.recipe)
        bar.addWidget(self.export)
        self._pages.addWidget(self.explorer)
        self._pages.addWidget(self.table)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(*[look.MARGIN] * 4)
        layout.setSpacing(look.SPACING)
        layout.addLayout(bar)
        layout.addLayout(self._pages, 1)
        layout.addWidget(self.summary)
        self.setFocusProxy(self.explorer)
        for seldom in (self.boxes.batch, self._labels[self.boxes.batch], self.export):
            seldom.hide()

    @property
    def _output(self) -> Output:
        return self._outputs[self.kind.currentIndex()]

    @property
    def _wanted(self) -> Wanted:
        workspace, state = self._document.workspace, self._document.state
        return Wanted(state, self.boxes.choices, tuple(workspace.others(state)), Scope(unresolved=False))

    def _refresh(self) -> None:
        output, wanted = self._output, self._wanted
        self._pages.setCurrentWidget(self.table if output.table else self.explorer)
        self.explorer.follow(wanted)
        if not self.isVisible():
            return
        self.boxes.refresh()
        cleaning = Asks.CLEANING in output.asks and wanted.state.has_names
        for box, visible in (
            (self.boxes.batch, Asks.BATCH in output.asks and self.boxes.batch.count() > 1),
            (self.boxes.replace, cleaning),
            (self.boxes.accepted_only, cleaning),
        ):
            box.setVisible(visible)
            self._labels[box].setVisible(visible)
        self.summary.setVisible(output.table is not None)
        self.export.setVisible(output.table is not None)
        if output.table is None or self._tabled == (output, wanted):
            self.jobs.cancel()
            self._sum_up()
        else:
            self._say(self.tr("Making the table…"))
            self.jobs.start(partial(output.table, wanted), partial(self._take_table, output, wanted))

    def _take_table(self, output: Output, wanted: Wanted, columns: list[list[str]]) -> None:
        if (output, wanted) == (self._output, self._wanted):
            self._tabled = output, wanted
            self.table_model.show_columns(columns)
            fit(self.table)
            self._sum_up()

    def _sum_up(self) -> None:
        self.summary.setText(
            self.tr("{0} Rows: {1:,}.").format(self._output.description, self.table_model.count)
        )

    def _say(self, text: str) -> None:
        self._tabled = None
        self.table_model.show_columns([])
        self.summary.setText(text)
