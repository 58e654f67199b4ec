"""Everything that can be exported: how each is worded, and what makes it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from namefold.core.base.progress import Progress, share
from namefold.core.exchange.change_log import change_log
from namefold.core.exchange.graphml import graphml
from namefold.core.exchange.openrefine import openrefine_operations
from namefold.core.exchange.plan import Choices, plan_export
from namefold.core.exchange.report import report
from namefold.core.exchange.variants import variant_table
from namefold.core.review.state import State
from namefold.core.sheets.saving import save_bytes
from namefold.core.sheets.writing import write_sheet, write_table
from namefold.gui.files.pictures import picture

Notes = tuple[str, ...]


@dataclass(frozen=True)
class Request:
    state: State
    choices: Choices
    path: Path
    keep: list[Path | None]
    guard_formulas: bool
    utf8: bool


Work = Callable[[Progress], Notes]


@dataclass(frozen=True)
class Output:
    """`prepare` runs on the GUI thread and returns the work for the background."""

    title: str
    description: str
    ending: str
    """Follows the source's name in the suggested file name."""
    suffixes: tuple[str, ...]
    prepare: Callable[[Request], Work]
    follows_choices: bool = False


def outputs(plots: Mapping[str, QWidget]) -> list[Output]:
    """The cleaned spreadsheet comes first."""
    tables = (".csv", ".xlsx")
    return [
        Output(
            QCoreApplication.translate("Output", "Cleaned spreadsheet"),
            QCoreApplication.translate(
                "Output", "A copy of your file with the standard names, and nothing else changed."
            ),
            "cleaned",
            (".xlsx", ".csv", ".tsv"),
            _spreadsheet,
            follows_choices=True,
        ),
        Output(
            QCoreApplication.translate("Output", "Variant table"),
            QCoreApplication.translate(
                "Output",
                "Each spelling with its standard name, group, count, status and note. "
                "Namefold can import it again as decisions.",
            ),
            "variants",
            tables,
            _table(lambda request, progress: variant_table(request.state, progress)),
        ),
        Output(
            QCoreApplication.translate("Output", "Change log"),
            QCoreApplication.translate(
                "Output", "Each name that changes: its row, column, before and after."
            ),
            "changes",
            tables,
            _table(
                lambda request, progress: change_log(plan_export(request.state, request.choices, progress))
            ),
            follows_choices=True,
        ),
        Output(
            QCoreApplication.translate("Output", "Report"),
            QCoreApplication.translate(
                "Output",
                "One web page for citing the work: the source's checksum, settings, cost table, counts, "
                "curves and a methods paragraph.",
            ),
            "report",
            (".html",),
            _file(lambda request, progress: report(request.state, progress)),
        ),
        Output(
            QCoreApplication.translate("Output", "OpenRefine operations"),
            QCoreApplication.translate(
                "Output", "The same edits, to apply to this table in OpenRefine under Undo / Redo, Apply."
            ),
            "operations",
            (".json",),
            _file(_operations),
            follows_choices=True,
        ),
        Output(
            QCoreApplication.translate("Output", "Name graph for Gephi"),
            QCoreApplication.translate(
                "Output", "Every spelling and the links within each group, as GraphML."
            ),
            "graph",
            (".graphml",),
            _file(lambda request, progress: graphml(request.state, progress)),
        ),
        *(
            Output(
                QCoreApplication.translate("Output", "Picture: {0}").format(title),
                QCoreApplication.translate(
                    "Output", "This plot as it is now shown. SVG stays sharp at any size."
                ),
                title.lower(),
                (".png", ".svg"),
                _plot(title, plot),
            )
            for title, plot in plots.items()
        ),
    ]


def _spreadsheet(request: Request) -> Work:
    def work(progress: Progress) -> Notes:
        plan = plan_export(request.state, request.choices, share(progress, 0, 0.15))
        return write_sheet(
            plan.sheet,
            plan.edits,
            request.path,
            guard_formulas=request.guard_formulas,
            utf8=request.utf8,
            keep=request.keep,
            progress=share(progress, 0.15, 1),
        ).notes

    return work


def _operations(request: Request, progress: Progress) -> bytes:
    plan = plan_export(request.state, request.choices, share(progress, 0, 0.3))
    return openrefine_operations(plan, share(progress, 0.3, 1))


def _table(make: Callable[[Request, Progress], list[list[str]]]) -> Callable[[Request], Work]:
    def work(request: Request, progress: Progress) -> Notes:
        columns = make(request, share(progress, 0, 0.3))
        rest = share(progress, 0.3, 1)
        return write_table(
            columns, request.path, guard_formulas=request.guard_formulas, keep=request.keep, progress=rest
        ).notes

    return lambda request: lambda progress: work(request, progress)


def _file(make: Callable[[Request, Progress], bytes]) -> Callable[[Request], Work]:
    def work(request: Request, progress: Progress) -> Notes:
        save_bytes(request.path, make(request, progress), request.keep)
        return ()

    return lambda request: lambda progress: work(request, progress)


def _plot(title: str, plot: QWidget) -> Callable[[Request], Work]:
    def prepare(request: Request) -> Work:
        data = picture(plot, title, request.path.suffix.lower())
        return _file(lambda request, progress: data)(request)

    return prepare
