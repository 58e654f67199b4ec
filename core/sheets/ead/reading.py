"""A finding aid as a table, with a row for each person, body, family or place that it names."""

import re
from collections.abc import Collection, Iterator
from functools import partial

from namefold.core.base.errors import NamefoldError
from namefold.core.base.plurals import counted
from namefold.core.base.progress import Progress
from namefold.core.sheets.ead.names import EAD_3, EAD_2002, KINDS, NameElement, text_of
from namefold.core.sheets.ead.writing import rewrite
from namefold.core.sheets.limits import check_size
from namefold.core.sheets.markup import UNKNOWN_ENTITY, Element, Malformed, XmlFile, parse
from namefold.core.sheets.outline import NAME, SEVERAL, Outline, as_cell, distinct
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source

_HEADER = (NAME, "dates", "kind", "role", "standard form", "id", "element", "component", "title", "date")
_COMPONENT = re.compile(r"c(\d\d)?|archdesc")
_MEANINGS = {"dates": "life", "kind": "kind", "id": "identifier"}


def read_ead(source: Source, options: ReadOptions, headings: Collection[str], progress: Progress) -> Sheet:
    file = XmlFile.of(source)
    try:
        root = parse(file.data, progress)
    except Malformed as fault:
        raise NamefoldError(
            f"{source.name} cannot be read as XML: {fault}. Mend it there, or export the finding aid again."
        ) from None
    is_three = bool(root.children("control")) or any("ead3" in each for each in root.attributes.values())
    attributes = EAD_3 if is_three else EAD_2002
    elements = [each for each in root.walk() if isinstance(each, Element)]
    found = [
        name
        for each in elements
        if each.name in KINDS and (name := NameElement(each)).name and not _within_a_name(each)
    ]
    names = [each for each in found if UNKNOWN_ENTITY not in each.name]
    check_size(source.name, len(names), len(_HEADER))
    about = _components([each for each in elements if _COMPONENT.fullmatch(each.name)])
    rows = []
    for each in names:
        element, around = each.element, list(_ancestors(each.element))
        cells = {key: as_cell(element.attributes.get(name, "")) for key, name in attributes.by_header.items()}
        cells |= {NAME: each.name, "kind": each.kind, "element": around[0].name}
        cells["dates"] = SEVERAL.join(map(text_of, each.dates))
        rows.append(cells | next((about[outer] for outer in around if outer in about), {}))
    notes = []
    if left := len(found) - len(names):
        notes.append(
            f"Entities are not looked up, so what is written with one is left out: {counted(left, 'name')}."
        )
    outline = Outline(
        "an EAD file",
        ".xml",
        "Each row is a person, body, family or place that the finding aid names.",
        f"The same finding aid. Standard names go into the attribute “normal”, unless they replace the text, "
        f"and an authority list's ids into “{attributes.id}”.",
        partial(rewrite, file, names, attributes),
        editable=(NAME, *attributes.by_header),
        meanings={NAME: _MEANINGS},
        of_the_name=("dates", "id", "kind"),
        derived=("title",),
        year="date",
        record="component",
        keeps_spellings=True,
        in_utf8=file.in_utf8,
    )
    columns = [[row.get(header, "") for row in rows] for header in _HEADER]
    return Sheet.outlined(source, None, _HEADER, columns, notes, outline)


def _ancestors(element: Element) -> Iterator[Element]:
    while element.parent:
        yield (element := element.parent)


def _within_a_name(element: Element) -> bool:
    return any(each.name in KINDS for each in _ancestors(element))


def _components(components: list[Element]) -> dict[Element, dict[str, str]]:
    """One without a date of its own has that of the component around it."""
    about: dict[Element, dict[str, str]] = {}
    for component in components:
        described = [
            each for did in component.children("did") for each in did.walk() if isinstance(each, Element)
        ]
        titles, ids, dates, ranges = (
            [each for each in described if each.name in names]
            for names in (("unittitle",), ("unitid",), ("unitdate",), ("daterange", "datesingle"))
        )
        dated = [text_of(each) or each.attributes.get("normal", "") for each in dates]
        dated += [
            "-".join(map(text_of, each.children("fromdate", "todate"))) or text_of(each) for each in ranges
        ]
        outer = next((about[each] for each in _ancestors(component) if each in about), {})
        about[component] = {
            "component": text_of(ids[0]) if ids else component.attributes.get("id", ""),
            "title": text_of(titles[0]) if titles else "",
            "date": next(filter(None, dated), outer.get("date", "")),
        }
    keys = distinct([each["component"] for each in about.values()], range(1, len(about) + 1))
    return {
        component: cells | {"component": key}
        for (component, cells), key in zip(about.items(), keys, strict=True)
    }
