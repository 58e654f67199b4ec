"""Saving a recipe, and applying one after a look at what it would do."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress
from namefold.core.exchange.plan import source_paths
from namefold.core.exchange.recipes import SUFFIX, Fitting, fit_recipe, read_recipe, recipe_of
from namefold.core.project.workspace import Workspace
from namefold.core.review.decisions import Decision
from namefold.core.sheets.saving import save_bytes
from namefold.gui.files import choosing, recents
from namefold.gui.sheet.listed import ColumnsTable
from namefold.gui.widgets import look
from namefold.gui.widgets.tables import text_view
from namefold.gui.work.document import Document
from namefold.gui.work.jobs import Jobs


def _kind() -> str:
    return QCoreApplication.translate("Recipes", "Namefold recipes (*{0})").format(SUFFIX)


def ask_to_save(document: Document, batch: int, parent: QWidget) -> None:
    def save(path: Path) -> None:
        def work(progress: Progress) -> None:
            workspace = document.project.workspace
            keep = [*source_paths(*workspace.fields.values()), document.project.path]
            save_bytes(
                path,
                recipe_of(workspace, min(batch, len(workspace.first.inputs.batches) - 1), progress),
                keep,
            )

        said = QCoreApplication.translate("Recipes", "Saved the recipe {0}").format(path.name)
        if not document.closed:
            document.jobs.start(work, lambda _: document.told.emit(said))

    name = Path(document.state.catalogue.batches[batch].sheet.source.name).stem
    title = QCoreApplication.translate("Recipes", "Save the recipe")
    choosing.ask_where_to_save(
        parent, title, recents.last_folder() / f"{name} recipe{SUFFIX}", save, {_kind(): SUFFIX}
    )


def ask_to_apply(document: Document, batch: int, parent: QWidget) -> None:
    title = QCoreApplication.translate("Recipes", "Apply a recipe")
    choosing.ask_for(
        parent, title, _kind(), lambda path: look.open_dialog(RecipeDialog(document, batch, path, parent))
    )


class RecipeDialog(QDialog):
    def __init__(self, document: Document, batch: int, path: Path, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Apply {0}").format(path.name))
        self.resize(900, 480)
        self._document, self._batch, self._path, self.jobs = document, batch, path, Jobs(self)
        self._fitted: tuple[Workspace, Fitting] | None = None
        self.sentence = look.plain_label(wrap=True)
        self.warning = look.plain_label(role="notice", wrap=True)
        self.model = ColumnsTable()
        self.table = text_view(self.tr("The recipe's steps"), self.model)
        self.table.horizontalHeader().setSectionResizeMode(self.table.horizontalHeader().ResizeMode.Stretch)
        self.go = look.button(
            self.tr("&Apply"), self.tr("Do all this, as one step that can be undone"), primary=True
        )
        buttons = look.dialog_buttons(self, self.go)
        layout = QVBoxLayout(self)
        for widget in (self.sentence, self.table, self.warning, buttons):
            layout.addWidget(widget)
        self.finished.connect(self.jobs.abandon)
        self.jobs.failed.connect(self.sentence.setText)
        document.changed.connect(self._fit)
        self._fit()

    def accept(self) -> None:
        if self._fitted is None:
            return
        seen, fitting = self._fitted
        changed = self.tr("The project has changed since that was worked out. Please try again.")

        def make(workspace: Workspace, progress: Progress) -> Decision:
            if not seen.has_setup_of(workspace.history):
                raise NamefoldError(changed)
            return fitting.decision

        self._document.changed.disconnect(self._fit)
        self._fitted = None
        self._document.edit(make)
        super().accept()

    def _fit(self) -> None:
        workspace, path = self._document.workspace, self._path
        batch = min(self._batch, len(workspace.first.inputs.batches) - 1)

        def show(fitting: Fitting) -> None:
            self._fitted = workspace, fitting
            name = workspace.first.inputs.batches[batch].sheet.source.name
            self.sentence.setText(self.tr("Every step fits {0}. This is what each would do.").format(name))
            self.model.show([self.tr("Step"), self.tr("Result")], fitting.lines)
            self.warning.setText(fitting.warning)
            self.warning.setVisible(bool(fitting.warning))
            self.go.setEnabled(bool(fitting.lines))

        self._fitted = None
        self.go.setEnabled(False)
        self.warning.hide()
        self.sentence.setText(self.tr("Trying the recipe…"))
        self.jobs.start(lambda progress: fit_recipe(workspace, batch, read_recipe(path), progress), show)
