"""Putting standard names and ids into a finding aid's attributes, or names into its text."""

import re
from collections.abc import Iterator, Sequence

from namefold.core.sheets.ead.names import Attributes, NameElement, runs_of, text_of
from namefold.core.sheets.markup import Element, XmlFile, escaped, with_attribute
from namefold.core.sheets.name_parts import shared_in_order, shared_out, without_dates
from namefold.core.sheets.outline import BODY, NAME, CannotHold, Revision, Rewritten, as_cell
from namefold.core.sheets.splicing import Splice, spliced

_SPACES = re.compile(rb"(\s*).*?(\s*)", re.DOTALL)
_NAME_TOKEN = re.compile(r"[A-Za-z0-9._:-]+")


def rewrite(
    file: XmlFile, names: Sequence[NameElement], attributes: Attributes, revision: Revision
) -> Rewritten:
    result, kept = Rewritten(), 0
    cells = {row: dict(texts) for row, texts in revision.cells.items()}
    splices, source = [], revision.findings.id_source
    for standard in revision.findings.standards:
        texts, has = cells.setdefault(standard.row, {}), names[standard.row].element.attributes
        if standard.column != 0:
            continue
        for header, text in (("standard form", standard.name), ("id", standard.id)):
            own = texts.get(header, as_cell(has.get(attributes.by_header[header], "")))
            kept += bool(own and text and own != text)
            if text and not own:
                texts[header] = result.cells[standard.row, header] = text
                if header == "id" and "source" not in has and _NAME_TOKEN.fullmatch(source):
                    splices.append(with_attribute(file.data, names[standard.row].element, "source", source))
    for row, texts in cells.items():
        for header, attribute in attributes.by_header.items():
            if header in texts:
                splices.append(with_attribute(file.data, names[row].element, attribute, texts[header]))
        if NAME in texts:
            splices += _renamed(file.data, names[row], texts[NAME], row, result)
    result.data = file.encoded(spliced(file.data, splices))
    if kept:
        result.notes.append(
            f"Standard forms and ids that the file had, and keeps, though they differ: {kept:,}."
        )
    return result


def _renamed(data: bytes, name: NameElement, text: str, row: int, result: Rewritten) -> Iterator[Splice]:
    if not text:
        raise CannotHold(name.name, "its element would be empty. Remove it in your editor instead")
    text = result.cells[row, NAME] = without_dates(text)[0] if name.dates else text
    shared = [text]
    if len(old := name.texts) > 1:
        # The marks between the parts are the table's, unless the file has them too.
        shared = (
            text.split(", ")
            if name.kind != BODY and text.count(", ") == len(old) - 1
            else shared_out(old, text)
        )
        if not shared[0]:
            shared = [text, *[""] * (len(old) - 1)]
        last = max(at for at, each in enumerate(shared) if each)
        for at, (was, now) in enumerate(zip(old, shared, strict=True)):
            marks = ",." if name.kind == BODY and at < last and not was.endswith(".") else ","
            shared[at] = now.rstrip(marks) + "," * (was.endswith(",") and bool(now) and at < last)
        result.cells[row, NAME] = name.joined(shared)
    for part, now in zip(name.parts, shared, strict=True):
        if not now:
            yield Splice(part.start, part.end, b"")
        elif now != text_of(part):
            yield from _retyped(data, part, now)


def _retyped(data: bytes, element: Element, text: str) -> Iterator[Splice]:
    """Markup within the name stays, and each stretch of text keeps the words most like its own."""
    everything = list(runs_of(element))
    runs = [run for run in everything if run and run.text.strip()]
    new = dict(zip(runs, shared_in_order([run.text for run in runs], text), strict=True))

    def spaced(run_text: str, now: str) -> str:
        return f"{' ' * run_text[:1].isspace()}{now}{' ' * run_text[-1:].isspace()}"

    read = "".join(" " if run is None else spaced(run.text, new.get(run, "")) for run in everything)
    if as_cell(read) != text:  # The markup lay within a word.
        new = dict.fromkeys(runs, "") | {runs[0]: text}
    for run, now in new.items():
        if now != as_cell(run.text):
            spaces = _SPACES.fullmatch(data, run.start, run.end)
            assert spaces
            before = spaces[1] or b" " * run.text[0].isspace()
            after = spaces[2] or b" " * run.text[-1].isspace()
            yield Splice(run.start, run.end, before + escaped(now) + after)
