"""Writing a language pack, or reading one from a file."""

from pathlib import Path

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QPlainTextEdit, QVBoxLayout, QWidget

from namefold.core.base.errors import NamefoldError
from namefold.core.names.packs import LARGEST_PACK, example_pack, read_pack
from namefold.core.project.project import load_spreadsheet
from namefold.gui.widgets import look


class PackEditor(QDialog):
    """Starts from an example if there is no `text`. It is accepted only with a pack that can be read."""

    def __init__(self, text: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Your own language pack"))
        self.resize(760, 560)
        self.text = QPlainTextEdit()
        self.text.setPlainText(text or example_pack())
        self.text.setAccessibleName(self.tr("The pack"))
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setTabChangesFocus(True)
        self.problem = look.plain_label(role="error", wrap=True)
        self.problem.hide()
        self.keep = look.button(self.tr("Keep"), self.tr("Check the pack, and keep it"), primary=True)
        self.open_file = look.button(self.tr("&Read a file…"), self.tr("Replace this text with a file's"))
        buttons = look.dialog_buttons(self, self.keep)
        buttons.addButton(self.open_file, QDialogButtonBox.ButtonRole.ResetRole)
        self.open_file.clicked.connect(self._choose_file)
        about = self.tr(
            "Change the words between the quotes, and delete the lists that you do not need. "
            "The manual's page “Languages” has all the lists."
        )
        layout = QVBoxLayout(self)
        layout.addWidget(look.plain_label(about, "muted", wrap=True))
        layout.addWidget(self.text, 1)
        layout.addWidget(self.problem)
        layout.addWidget(buttons)

    def accept(self) -> None:
        try:
            read_pack(self.tr("My pack"), self.text.toPlainText())
        except NamefoldError as error:
            self._say(str(error))
        else:
            super().accept()

    def read(self, path: Path) -> None:
        try:
            if path.stat().st_size > LARGEST_PACK:
                raise NamefoldError(self.tr("{0} is too large to be a language pack.").format(path.name))
            self.text.setPlainText(load_spreadsheet(path).data.decode("utf-8-sig"))
        except UnicodeDecodeError:
            self._say(self.tr("{0} is not plain text. Save it as UTF-8.").format(path.name))
        except (NamefoldError, OSError) as error:
            self._say(str(error))
        else:
            self.problem.hide()

    def _choose_file(self) -> None:
        dialog = QFileDialog(self, self.tr("Read a language pack"), "", self.tr("Packs (*.toml *.txt)"))
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.read(Path(name)))
        look.open_dialog(dialog)

    def _say(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.show()
