"""A GEDCOM file as a table, with a row for each person."""

from collections import defaultdict
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Progress, share
from namefold.core.sheets.encodings import encoding_title
from namefold.core.sheets.gedcom.file import GedcomFile, GedcomLine, RecordSpan
from namefold.core.sheets.gedcom.tree import (
    DETAILS,
    EVENTS,
    MOST_OF_A_KIND,
    Detail,
    FamilyTree,
    events_in,
    name_in,
)
from namefold.core.sheets.gedcom.values import PersonalName
from namefold.core.sheets.gedcom.writing import rewrite
from namefold.core.sheets.limits import check_size
from namefold.core.sheets.outline import NAME, SEVERAL, Outline, damage_notes, distinct
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source

_KIN = ("father", "mother", "spouses")
_ALWAYS = [Detail(event, 0, tag) for event in ("BIRT", "DEAT") for tag in DETAILS]
_MEANINGS = {
    "sex": "sex", "birth date": "birth", "birth place": "place", "christening date": "date",
    "baptism date": "date", "marriage date": "date", "death date": "death", "death place": "place",
    "father": "parent", "mother": "parent", "spouses": "person",
}  # fmt: skip


class _Family(NamedTuple):
    span: RecordSpan
    record: GedcomLine
    husband: bytes
    wife: bytes


class _Reader:
    """`cells` maps a header to its rows that are not blank."""

    def __init__(self, file: GedcomFile) -> None:
        self.file, self.tree = file, FamilyTree(details={each.header: each for each in _ALWAYS})
        self.cells: defaultdict[str, dict[int, str]] = defaultdict(dict)
        self.damaged: list[RecordSpan] = []
        self.miscoded = self.crowded = False
        self._families: dict[bytes, _Family] = {}
        self._as_spouse: defaultdict[bytes, list[bytes]] = defaultdict(list)
        self._as_child: defaultdict[bytes, list[bytes]] = defaultdict(list)
        self._born_to: list[_Family | None] = []

    def read(self, progress: Progress) -> None:
        spans = list(self.file.spans())
        wanted = [span for tag in (b"FAM", b"INDI") for span in spans if span.tag == tag]
        for done, span in enumerate(wanted):
            if not done % 1000:
                progress("Reading the family tree", done / len(wanted))
            try:
                (self._family if span.tag == b"FAM" else self._person)(span, self.file.record(span))
            except ValueError as error:
                self.damaged.append(span)
                self.miscoded |= isinstance(error, UnicodeError)
        self._kin()

    def _family(self, span: RecordSpan, record: GedcomLine) -> None:
        self._details([record])  # Bad bytes here are this record's damage, not a spouse's.
        husband, wife = (next(iter(_pointers(record, tag)), b"") for tag in ("HUSB", "WIFE"))
        if span.id and span.id not in self._families:
            events = GedcomLine(0, "FAM", b"", record.start, record.end, record.all(*EVENTS))
            self._families[span.id] = _Family(span, events, husband, wife)
            for spouse in _pointers(record, "HUSB", "WIFE"):
                self._as_spouse[spouse].append(span.id)
            for child in _pointers(record, "CHIL"):
                self._as_child[child].append(span.id)

    def _person(self, span: RecordSpan, record: GedcomLine) -> None:
        text, row = self.file.text, len(self.tree.people)
        unions = self._known([*_pointers(record, "FAMS"), *self._as_spouse.get(span.id, ())])
        details = self._details([record, *(each.record for each in unions)])
        name, *others = [name_in(self.file, line) for line in record.all("NAME")] or [PersonalName()]
        cells = {
            NAME: name.whole,
            "surname": name.surname,
            "sex": text(record.first("SEX")),
            "other names": SEVERAL.join(each.whole for each in others if any(each)),
            "occupation": SEVERAL.join(dict.fromkeys(filter(None, map(text, record.all("OCCU"))))),
        }
        for detail, value in details.items():
            self.tree.details[header := detail.header] = detail
            cells[header] = value
        for header, value in cells.items():
            if value:
                self.cells[header][row] = value
        self.tree.people.append(span)
        self.tree.names.setdefault(name.whole, name)
        for family in unions:
            self.tree.unions[row].append(family.span)
            self.tree.spouses.setdefault(family.span, []).append(row)
        by_birth = [each for each in record.all("FAMC") if text(each.first("PEDI")).lower() in ("", "birth")]
        linked = (
            [each.value.strip() for each in by_birth]
            if record.first("FAMC")
            else self._as_child.get(span.id, [])
        )
        self._born_to.append(next(iter(self._known(linked)), None))

    def _known(self, ids: list[bytes]) -> list[_Family]:
        return [self._families[each] for each in dict.fromkeys(ids) if each in self._families]

    def _details(self, records: list[GedcomLine]) -> dict[Detail, str]:
        found = {}
        for nth, event, _ in events_in(records):
            for tag in DETAILS:
                if value := self.file.text(event.first(tag)):
                    if nth < MOST_OF_A_KIND:
                        found[Detail(event.tag, nth, tag)] = value
                    self.crowded |= nth >= MOST_OF_A_KIND
        return found

    def _kin(self) -> None:
        names = self.cells[NAME]
        by_id = {span.id: names.get(row, "") for row, span in enumerate(self.tree.people) if span.id}
        for row, family in enumerate(self._born_to):
            if family:
                self.cells["father"][row] = by_id.get(family.husband, "")
                self.cells["mother"][row] = by_id.get(family.wife, "")
            others = (
                each
                for span in self.tree.unions.get(row, ())
                for each in self.tree.spouses[span]
                if each != row
            )
            self.cells["spouses"][row] = SEVERAL.join(filter(None, map(names.get, others)))


def read_gedcom(source: Source, options: ReadOptions, headings: Collection[str], progress: Progress) -> Sheet:
    reader = _Reader(file := GedcomFile(source, options.encoding))
    reader.read(share(progress, 0, 0.95))
    tree, order = reader.tree, list(EVENTS)
    if reader.damaged and not tree.people:
        raise NamefoldError(
            f"Nobody in {source.name} can be read. If it is not in {encoding_title(file.encoding)}, choose "
            "its encoding; otherwise export the tree again.",
            "--encoding",
        )
    details = sorted(tree.details.values(), key=lambda each: (order.index(each.event), each.nth, each.tag))
    events = [each.header for each in details]
    further = [header for header in ("occupation", "other names") if reader.cells[header]]
    header = ("id", NAME, "surname", "sex", *events, *_KIN, *further)
    check_size(source.name, len(tree.people), len(header))
    ids = [span.id.decode(errors="replace").strip("@") for span in tree.people]
    columns = [distinct(ids, [span.number for span in tree.people])]
    columns += ([reader.cells[name].get(row, "") for row in range(len(ids))] for name in header[1:])
    outline = Outline(
        "a GEDCOM file",
        ".gdz" if file.is_zipped else ".ged",
        "Each row is a person in the family tree.",
        "The same tree, with only the names, places and dates changed. Nobody is merged or removed.",
        partial(rewrite, file, tree),
        editable=(NAME, "surname", "sex", *events),
        meanings={NAME: _MEANINGS},
        derived=_KIN,
        of_people=True,
        in_utf8=file.in_utf8,
    )
    return Sheet.outlined(source, file.encoding, header, columns, _notes(reader), outline)


def _pointers(record: GedcomLine, *tags: str) -> list[bytes]:
    return [value for each in record.all(*tags) if (value := each.value.strip()) not in (b"", b"@VOID@")]


def _notes(reader: _Reader) -> list[str]:
    damaged = sorted(reader.damaged)
    notes = damage_notes(
        [f"{each.number} ({(each.id or each.tag).decode(errors='replace')})" for each in damaged]
    )
    if reader.miscoded:
        notes.append(
            f"Not all of the file is in {encoding_title(reader.file.encoding)}. Choose another encoding "
            "in the preview or with --encoding."
        )
    if reader.crowded:
        notes.append(
            f"Only a person's first {MOST_OF_A_KIND} events of each kind are shown. The rest stay unchanged."
        )
    return notes
