"""The elements that name a person, a body, a family or a place, and where their text lies."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from namefold.core.sheets.markup import Element, TextRun
from namefold.core.sheets.outline import BODY, FAMILY, PERSON, PLACE, as_cell

KINDS = {"persname": PERSON, "corpname": BODY, "famname": FAMILY, "geogname": PLACE, "name": ""}
_NOT_THE_NAME = ("geographiccoordinates", "footnote", "note")
# What a <part>'s localtype says where it is not the name itself. One letter is a subfield of MARC.
_DATES = re.compile(r".*dat(e|um).*|.*years.*|life.*|d", re.IGNORECASE)
_OTHER = re.compile(r".*(role|relator|topical|subdivision|genre).*|[etvxyz04]", re.IGNORECASE)
_YEARS = re.compile(r"\W*(?:[a-z]{1,5}\W+)?\d{4}\W*(?:\d{4})?\W*")


class Attributes(NamedTuple):
    """By the header of the column that shows each."""

    standard_form: str
    id: str
    role: str

    @property
    def by_header(self) -> dict[str, str]:
        return {"standard form": self.standard_form, "id": self.id, "role": self.role}


EAD_2002, EAD_3 = (
    Attributes("normal", "authfilenumber", "role"),
    Attributes("normal", "identifier", "relator"),
)


class NameElement:
    """`parts` are EAD3's, without those of dates and the like; or else the element itself."""

    def __init__(self, element: Element) -> None:
        self.element, parts = element, [each for each in element.children("part") if each.text.strip()]
        self.dates = [each for each in parts[1:] if _is_dates(each)]
        own = [each for each in parts[1:] if each not in self.dates and not _OTHER.fullmatch(_type(each))]
        self.parts = [*parts[:1], *own] or [element]

    @property
    def kind(self) -> str:
        return KINDS[self.element.name]

    @property
    def texts(self) -> list[str]:
        return list(map(text_of, self.parts))

    def joined(self, texts: list[str]) -> str:
        """As a heading has its parts: "Lee, Ann", "Leeds. Council"."""
        name, surname_first = "", not re.search("fore|given|first", _type(self.parts[0]), re.IGNORECASE)
        mark = "." if self.kind == BODY else "," * surname_first
        for text in filter(None, texts):
            needs_mark = name and not name.endswith((",", mark or ",")) and not text.startswith(("(", ","))
            name = f"{name}{mark if needs_mark else ''} {text}".strip()
        return name

    @property
    def name(self) -> str:
        return self.joined(self.texts)


def runs_of(element: Element) -> Iterator[TextRun | None]:
    """Its text, with None for each line break."""
    waiting = element.content[::-1]
    while waiting:
        each = waiting.pop()
        if isinstance(each, TextRun):
            yield each
        elif each.name == "lb":
            yield None
        elif each.name not in _NOT_THE_NAME:
            waiting += each.content[::-1]


def text_of(element: Element) -> str:
    parts = element.children("part", "fromdate", "todate")
    text = "".join(run.text if run else " " for run in runs_of(element))
    return as_cell(" ".join(map(text_of, parts)) if len(parts) > 1 else text)


def _type(part: Element) -> str:
    return part.attributes.get("localtype", "")


def _is_dates(part: Element) -> bool:
    return bool(_DATES.fullmatch(_type(part)) or _YEARS.fullmatch(text_of(part)))
