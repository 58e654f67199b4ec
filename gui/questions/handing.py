"""Handing questions to someone else in a spreadsheet, and taking their answers back."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QInputDialog, QWidget

from namefold.core.base.progress import Progress, share
from namefold.core.exchange.answers import import_answers
from namefold.core.exchange.plan import source_paths
from namefold.core.exchange.questions import question_table
from namefold.core.review.decisions import Decision
from namefold.core.review.questions.outlook import Outlook
from namefold.core.review.questions.survey import Survey
from namefold.core.sheets.sheet import Sheet
from namefold.core.sheets.writing import write_table
from namefold.gui.files import choosing, recents
from namefold.gui.files.importing import preview_table
from namefold.gui.widgets import look
from namefold.gui.work.document import Document


class Handing(QObject):
    def __init__(self, document: Document, tab: QWidget) -> None:
        super().__init__(tab)
        self._document, self._tab = document, tab

    def ask_to_export(self) -> None:
        dialog = QInputDialog(self._tab)
        dialog.setWindowTitle(self.tr("Export questions"))
        dialog.setLabelText(self.tr("How many questions? The most useful come first."))
        dialog.setIntRange(1, 5000)
        dialog.setIntValue(100)
        dialog.intValueSelected.connect(self._ask_where)
        look.open_dialog(dialog)

    def ask_to_import(self) -> None:
        choosing.ask_for_spreadsheet(self._tab, self.tr("Import answers"), self.take_answers)

    def export(self, path: Path, count: int) -> None:
        document = self._document
        keep = [*source_paths(*document.workspace.fields.values()), document.project.path]

        def work(progress: Progress) -> int:
            state = document.field_in(document.project.update())
            questions = Outlook(Survey(state, share(progress, 0, 0.5)), state).lot(count)
            table = question_table([(state, question) for question in questions], share(progress, 0.5, 0.9))
            write_table(table, path, keep=keep, progress=share(progress, 0.9, 1))
            return len(questions)

        said = self.tr(
            "Questions written to {0}: {1:,}. Have “answer” filled in with same, different or unsure."
        )
        document.jobs.start(work, lambda written: document.told.emit(said.format(path.name, written)))

    def take_answers(self, path: Path) -> None:
        preview_table(self._document, self._tab, path, "answers", self._take)

    def _take(self, sheet: Sheet) -> None:
        document, name = self._document, sheet.source.name

        def work(progress: Progress) -> tuple[Decision | None, list[str]]:
            state = document.field_in(document.project.update())
            return import_answers(sheet.source, state, progress, sheet.options)

        def done(outcome: tuple[Decision | None, list[str]]) -> None:
            decision, notes = outcome
            if document.closed:
                return
            if decision is None:
                look.inform(self._tab, " ".join([self.tr("{0} has no new answers.").format(name), *notes]))
            elif document.decide(decision) and notes:
                look.inform(self._tab, " ".join([f"{decision.label}.", *notes]))

        document.jobs.start(work, done)

    def _ask_where(self, count: int) -> None:
        kinds = {self.tr("Excel workbook (*.xlsx)"): ".xlsx", self.tr("CSV (*.csv)"): ".csv"}
        source = Path(self._document.state.catalogue.batches[0].sheet.source.name)
        offered = recents.last_folder() / self.tr("{0} questions").format(source.stem)
        choosing.ask_where_to_save(
            self._tab, self.tr("Export questions"), offered, lambda path: self.export(path, count), kinds
        )
