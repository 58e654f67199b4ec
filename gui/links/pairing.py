"""The dialog that shows how two files will be linked, with everything guessed."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QDialog, QHBoxLayout, QVBoxLayout, QWidget

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share
from namefold.core.mentions.pair_guessing import dated, guess_pairing
from namefold.core.mentions.pairing import Pairing
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import Source
from namefold.gui.links.file_form import FileForm
from namefold.gui.links.pairs_form import PairsForm
from namefold.gui.widgets import look
from namefold.gui.work.jobs import Jobs


class PairingDialog(QDialog):
    """`pairing` is None while the form's choices cannot be used."""

    def __init__(self, sources: Sequence[Source], parent: QWidget, given: Pairing | None = None) -> None:
        """With `given`, the files are in a project already, and stay as they were read."""
        super().__init__(parent)
        tr = self.tr
        self.setWindowTitle(tr("Link two files"))
        self.jobs = Jobs(self)
        self.pairing: Pairing | None = None
        self._listed: Pairing | None = None
        self.files, self.pairs = [FileForm(source) for source in sources], PairsForm()
        self.many = QCheckBox(tr("&Several rows of the first file may be one row of the second"))
        self.many.setToolTip(
            tr("As a couple's baptisms belong to one marriage. Otherwise links are one to one")
        )
        self.said = look.plain_label(wrap=True)
        self.go = look.button(tr("&Link"), tr("Find each row of the first file in the second"), primary=True)
        self._lay_out()
        for form in self.files:
            form.unfold.setVisible(given is None)
            form.reading.changed.connect(self._read)
            form.changed.connect(self._take)
        self.pairs.changed.connect(self._take)
        self.many.toggled.connect(self._take)
        self.jobs.failed.connect(self._refuse_files)
        self.finished.connect(self.jobs.abandon)
        if given:
            self._show(given)
        else:
            self._read()

    def accept(self) -> None:
        if self.pairing:
            super().accept()

    def _lay_out(self) -> None:
        files, buttons = QHBoxLayout(), look.dialog_buttons(self, self.go)
        files.setSpacing(2 * look.MARGIN)
        for form in self.files:
            files.addWidget(form, 1)
        layout = QVBoxLayout(self)
        layout.addLayout(files)
        layout.addWidget(look.plain_label(self.tr("Columns that say the same thing"), "heading"))
        layout.addWidget(self.pairs, 1)
        for widget in (self.many, self.said, buttons):
            layout.addWidget(widget)
        self.go.setDefault(True)
        self.resize(900, 620)

    def _read(self) -> None:
        asked = [(form.source, form.reading.asked) for form in self.files]

        def work(progress: Progress) -> Pairing:
            first, second = (
                read_sheet(*each, share(progress, at / 2, at / 2 + 0.4)) for at, each in enumerate(asked)
            )
            return guess_pairing((first, second))

        self._listed = None
        self._say(None, self.tr("Reading the files…"))
        self.jobs.start(work, self._show)

    def _show(self, pairing: Pairing) -> None:
        for form, file in zip(self.files, pairing.files, strict=True):
            form.show_file(file)
        self.pairs.show_pairing(pairing)
        self.many.setChecked(pairing.many_to_one or self.many.isChecked())
        self._listed = pairing
        self._take()

    def _take(self) -> None:
        if self._listed is None:
            return
        first, second = (form.file() for form in self.files)
        chosen = Pairing((first, second), tuple(self.pairs.pairs.values()), self.many.isChecked())
        if first.name != self._listed.files[0].name:
            kept = tuple(pair for pair in chosen.pairs if pair.columns[0] not in first.name)
            self._listed = chosen = replace(chosen, pairs=kept)
            self.pairs.show_pairing(chosen)
        for side, form in enumerate(self.files):
            aged = any(pair.meanings[side] == "age" for pair in chosen.pairs)
            form.ask_year(aged and chosen.files[side].year_column is None)
        self._say(None, "")
        self.jobs.start(lambda progress: dated(chosen), self._check)

    def _check(self, pairing: Pairing) -> None:
        for form, file in zip(self.files, pairing.files, strict=True):
            form.show_year(file.year)
        try:
            pairing.batches()
        except NamefoldError as error:
            self._say(None, str(error))
        else:
            alone = self.tr("No columns are paired, so only the names will be compared.")
            self._say(pairing, "" if pairing.pairs else alone)

    def _refuse_files(self, message: str) -> None:
        for form in self.files:
            form.reading.show_options(form.reading.asked, ())
            form.reading.setVisible(not form.unfold.isHidden())
        self._say(None, message)

    def _say(self, pairing: Pairing | None, text: str) -> None:
        self.pairing = pairing
        self.said.setText(text)
        self.go.setEnabled(pairing is not None)
