"""The people and families of a GEDCOM file, and which event each column of the table stands for."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from namefold.core.sheets.gedcom.file import GedcomFile, GedcomLine, RecordSpan
from namefold.core.sheets.gedcom.values import PersonalName

EVENTS = {
    "BIRT": "birth", "CHR": "christening", "BAPM": "baptism", "ENGA": "engagement", "MARB": "banns",
    "MARC": "marriage contract", "MARL": "marriage licence", "MARS": "marriage settlement",
    "MARR": "marriage", "DIVF": "divorce filing", "DIV": "divorce", "ANUL": "annulment", "DEAT": "death",
    "BURI": "burial", "CREM": "cremation", "RESI": "residence", "CENS": "census", "OCCU": "work",
    "EMIG": "emigration", "IMMI": "immigration", "NATU": "naturalisation", "PROB": "probate", "WILL": "will",
    "ADOP": "adoption", "CHRA": "adult christening", "CONF": "confirmation", "FCOM": "first communion",
    "BARM": "bar mitzvah", "BASM": "bat mitzvah", "BLES": "blessing", "ORDN": "ordination",
    "EDUC": "education", "GRAD": "graduation", "RETI": "retirement", "PROP": "property", "TITL": "title",
    "RELI": "religion", "EVEN": "event", "FACT": "fact",
}  # fmt: skip
"""In the order of the columns."""
OF_COUPLES = ("ENGA", "MARB", "MARC", "MARL", "MARS", "MARR", "DIVF", "DIV", "ANUL")
DETAILS = {"DATE": "date", "PLAC": "place"}
MOST_OF_A_KIND = 12
"""A life's censuses fit. Each further one would be two more columns for everyone."""


class Detail(NamedTuple):
    """The date or the place of someone's first, second or later event of a kind."""

    event: str
    nth: int
    tag: str

    @property
    def header(self) -> str:
        return f"{EVENTS[self.event]}{f' {self.nth + 1}' * bool(self.nth)} {DETAILS[self.tag]}"


@dataclass
class FamilyTree:
    """`people` has a record for each row, and `unions` each row's families as a spouse, in order.

    `names` has how the file splits each name.
    """

    people: list[RecordSpan] = field(default_factory=list)
    unions: defaultdict[int, list[RecordSpan]] = field(default_factory=lambda: defaultdict(list))
    spouses: dict[RecordSpan, list[int]] = field(default_factory=dict)
    names: dict[str, PersonalName] = field(default_factory=dict)
    details: dict[str, Detail] = field(default_factory=dict)


def events_in(records: list[GedcomLine]) -> Iterator[tuple[int, GedcomLine, GedcomLine]]:
    """Of a person's record and their families': each event, with its place among its kind and its record."""
    seen: Counter[str] = Counter()
    for record in records:
        for line in record.children:
            if line.tag in EVENTS:
                yield seen[line.tag], line, record
                seen[line.tag] += 1


def name_in(file: GedcomFile, line: GedcomLine | None) -> PersonalName:
    """Some programs leave the NAME line empty, and give only its pieces."""
    if line is None:
        return PersonalName()
    name = PersonalName.read(file.text(line))
    return (
        name if any(name) else PersonalName(*(file.text(line.first(tag)) for tag in ("GIVN", "SURN", "NSFX")))
    )
