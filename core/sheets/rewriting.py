"""Writing an outlined table back into its own file."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share
from namefold.core.sheets.outline import (
    NAME,
    CannotHold,
    Findings,
    Outline,
    Revision,
    Rewritten,
    as_cell,
)
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.saving import read_back_differently, save_bytes
from namefold.core.sheets.sheet import Edits, ReadOptions, Sheet, Source

_CONTROL = re.compile("[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_AS_SPREADSHEET = "export the table as a spreadsheet, and open that"
Cells = Mapping[int, Mapping[str, str]]


def check_edits(sheet: Sheet) -> None:
    """Refuse an edited table that its file cannot hold."""
    outline = _outline(sheet)
    if sheet.origin is None:
        return
    _check_shape(sheet)
    cells = _changed(sheet, {})
    if fixed := {header for texts in cells.values() for header in texts}.difference(outline.editable):
        raise NamefoldError(
            f"“{min(fixed)}” cannot be changed in {outline.title}. Edit {', '.join(outline.editable)}, "
            f"or {_AS_SPREADSHEET}."
        )
    outline.rewrite(Revision(cells, trial=True))


def write_own(sheet: Sheet, edits: Edits, path: Path, utf8: bool, progress: Progress) -> tuple[str, ...]:
    """Returns the notes."""
    outline, source = _outline(sheet), sheet.as_read
    _check_shape(sheet)
    if edits.added and edits.findings is None:
        raise NamefoldError(
            f"There is no place for new columns in {outline.title}. End the name with .csv or .xlsx."
        )
    held = {c: texts for c, texts in edits.replaced.items() if sheet.header[c] in outline.editable}
    notes = [
        f"“{sheet.header[column]}” is left as it is: Namefold never changes it in {outline.title}."
        for column, texts in edits.replaced.items()
        if texts and column not in held
    ]
    cells, findings = _changed(sheet, held), _fit(edits.findings or Findings())
    if not outline.keeps_spellings and any(each.name for each in findings.standards):
        notes.append(
            f"The spellings are left as they are: {outline.title} has no place for standard names beside "
            "them. Replace them in the export dialog or with --replace, or export a spreadsheet."
        )
    base = source
    if utf8 and outline.in_utf8:
        base = read_sheet(Source(path.name, outline.in_utf8()), progress=share(progress, 0, 0.3))
        if base.columns != source.columns:
            raise read_back_differently(path, " in UTF-8")
    rewritten = _outline(base).rewrite(Revision(cells, findings, progress=share(progress, 0.3, 0.5)))
    if rewritten.data != base.source.data or cells:
        checking = share(lambda _, done: progress("Checking what was written", done), 0.5, 1)
        found = read_sheet(
            Source(path.name, rewritten.data), ReadOptions(encoding=base.options.encoding), checking
        )
        _compare(base, cells, rewritten, found, path)
    save_bytes(path, rewritten.data)
    return *notes, *rewritten.notes


def _outline(sheet: Sheet) -> Outline:
    assert sheet.outline
    return sheet.outline


def _check_shape(sheet: Sheet) -> None:
    if sheet.origin and (not sheet.origin.in_place or sheet.header != sheet.as_read.header):
        raise NamefoldError(
            f"{sheet.source.name} is {_outline(sheet).title}, so its rows and columns cannot be added, "
            f"removed, moved or renamed. For that, {_AS_SPREADSHEET}."
        )


def _changed(sheet: Sheet, replaced: Mapping[int, Mapping[int, str]]) -> Cells:
    """The user's edits, and `replaced` over them."""
    cells: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for column, (before, after) in enumerate(zip(sheet.as_read.columns, sheet.columns, strict=True)):
        pairs = () if after is before else enumerate(zip(before, after, strict=True))
        texts = {row: now for row, (was, now) in pairs if now != was} | dict(replaced.get(column, {}))
        for row, text in texts.items():
            if (text := _as_text(text)) != before[row]:
                cells[row][sheet.header[column]] = text
    return dict(cells)


def _fit(findings: Findings) -> Findings:
    return replace(
        findings,
        standards=[
            each._replace(name=_as_text(each.name), id=_as_text(each.id)) for each in findings.standards
        ],
        imprinted=[
            each._replace(name=_as_text(each.name), id=_as_text(each.id)) for each in findings.imprinted
        ],
    )


def _as_text(text: str) -> str:
    """Without the characters that end a subfield or a line."""
    if _CONTROL.search(text := as_cell(text)):
        raise CannotHold(_CONTROL.sub("\ufffd", text), "it has a control character. Retype it")
    return text


def _compare(before: Sheet, cells: Cells, rewritten: Rewritten, found: Sheet, path: Path) -> None:
    """Every cell must be as expected. A column may come or go while it is blank."""
    derived = _outline(before).derived
    headers = [header for header in dict.fromkeys((*before.header, *found.header)) if header not in derived]
    expected, actual = (_columns(each, headers) for each in (before, found))
    wanted = {(row, header): text for row, texts in cells.items() for header, text in texts.items()}
    for (row, header), text in (wanted | rewritten.cells).items():
        expected[header][row] = text
    if not rewritten.added_names:
        for header in headers:
            if expected[header] != actual[header]:
                raise read_back_differently(path, f" in the column “{header}”")
        return
    old, new = (list(_named_rows(each)) for each in (expected, actual))
    remaining = iter(new)
    if len(new) != len(old) + rewritten.added_names or not all(row in remaining for row in old):
        raise read_back_differently(path)


def _columns(sheet: Sheet, headers: list[str]) -> dict[str, list[str]]:
    own = dict(zip(sheet.header, sheet.columns, strict=True))
    return {header: list(own.get(header) or [""] * sheet.row_count) for header in headers}


def _named_rows(columns: Mapping[str, list[str]]) -> Iterator[tuple[str, ...]]:
    return (row for name, row in zip(columns[NAME], zip(*columns.values(), strict=True), strict=True) if name)
