"""The export choices, which the Sheet tab and the export dialog both show and change."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from namefold.core.exchange.plan import Choices
from namefold.core.mentions.batch import Batch
from namefold.gui.files.drop_downs import choice_box, offer
from namefold.gui.work.document import Document


class _Kept(QObject):
    """Lives under the document, so that what the tab shows is what the dialog exports."""

    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.choices = Choices()


class ChoiceBoxes(QObject):
    """Three lists for the owner to lay out."""

    changed = Signal()

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self._document = document
        self._kept = document.findChild(_Kept) or _Kept(document)
        self._kept.changed.connect(self.changed)
        self.batch = choice_box(self.tr("Batch"), self.tr("Which of the project's files to export"), 20)
        self.replace = choice_box(
            self.tr("Standard names"),
            self.tr("Where the standard names go. The source file never changes."),
            20,
        )
        self.accepted_only = choice_box(
            self.tr("Groups"), self.tr("Names in groups that are left out keep their own spelling"), 20
        )
        for box in (self.batch, self.replace, self.accepted_only):
            box.currentIndexChanged.connect(self._keep)

    @property
    def choices(self) -> Choices:
        kept = self._kept.choices  # Its batch may have been removed since.
        return replace(kept, batch=min(kept.batch, len(self._batches) - 1))

    @property
    def _batches(self) -> tuple[Batch, ...]:
        return self._document.state.catalogue.batches

    def refresh(self) -> None:
        batches, choices = self._batches, self.choices
        names = (" · ".join(filter(None, (b.sheet.source.name, b.sheet.options.sheet))) for b in batches)
        offer(self.batch, enumerate(names), choices.batch)
        places = {False: self.tr("In new columns"), True: self.tr("In place of the spellings")}
        offer(self.replace, places.items(), choices.replace)
        scopes = {False: self.tr("Every suggestion"), True: self.tr("Accepted groups only")}
        offer(self.accepted_only, scopes.items(), choices.accepted_only)

    def _keep(self) -> None:
        self._kept.choices = Choices(
            self.batch.currentData(), self.replace.currentData(), self.accepted_only.currentData()
        )
        self._kept.changed.emit()
