"""Names and dates as GEDCOM writes them."""

import re
import unicodedata
from typing import NamedTuple

from namefold.core.sheets.name_parts import shared_out
from namefold.core.sheets.outline import CannotHold

MONTHS = (
    "JANUARY", "FEBRUARY", "MARCH", "APRIL", "MAY", "JUNE", "JULY", "AUGUST", "SEPTEMBER", "OCTOBER",
    "NOVEMBER", "DECEMBER",
)  # fmt: skip
"""GEDCOM has the first three letters of each."""
_OTHER_MONTHS = (
    "VEND|BRUM|FRIM|NIVO|PLUV|VENT|GERM|FLOR|PRAI|MESS|THER|FRUC|COMP"
    "|TSH|CSH|KSL|TVT|SHV|ADR|ADS|NSN|IYR|SVN|TMZ|AAV|ELL"
)
_MONTH = rf"(?:(?:[0-2]?\d|3[01]) )?(?:{'|'.join(month[:3] for month in MONTHS)}|{_OTHER_MONTHS}) "
_DAY = {
    False: rf"(?:@#D[A-Z ]+@ )?(?:{_MONTH})?\d{{1,4}}(?:/\d\d)?(?: ?B\.C\.)?",
    True: rf"(?:(?:GREGORIAN|JULIAN|FRENCH_R|HEBREW) )?(?:{_MONTH})?\d{{1,4}}(?: BCE)?",
}
"""By whether the file is GEDCOM 7."""
_LONGEST_PIECE = 60
"""Before GEDCOM 7 a line held 255 characters, or for some readers bytes, of which a letter may take four."""
_LONGEST_LINE = 250
_ISO = re.compile(r"\b(\d{4})-(0[1-9]|1[0-2])(?:-(\d\d))?\b")


class PersonalName(NamedTuple):
    """What stands before the slashes, between them, and after."""

    given: str = ""
    surname: str = ""
    suffix: str = ""

    @classmethod
    def read(cls, value: str) -> "PersonalName":
        given, _, rest = value.partition("/")
        surname, _, suffix = rest.rpartition("/") if "/" in rest else (rest, "", "")
        return cls(given.strip(), surname.strip(), suffix.strip())

    @property
    def whole(self) -> str:
        return " ".join(filter(None, self))

    @property
    def written(self) -> str:
        return " ".join(filter(None, (self.given, self.surname and f"/{self.surname}/", self.suffix)))

    def respelled(self, name: str) -> "PersonalName":
        """Slashes in `name` mark the surname. Without them it is the word most like the old one."""
        if name.count("/") == 2:
            return PersonalName.read(name)
        if "/" in name:
            raise CannotHold(name, "in GEDCOM a name has no slashes but the two around its surname")
        if not any(self):
            given, _, surname = name.rpartition(" ")
            return PersonalName(given, surname) if given else PersonalName(name)
        new = PersonalName(*shared_out(self, name))
        return new if new.whole == name else new._replace(surname=new.surname.rstrip(","))


def as_date(text: str, is_seven: bool) -> str | None:
    """A date in GEDCOM's words, from those in any case, English months or ISO days. None if it is none."""
    day = _DAY[is_seven]
    forms = rf"(?:(?:ABT|CAL|EST|BEF|AFT|FROM|TO) )?{day}|BET {day} AND {day}|FROM {day} TO {day}"
    if not is_seven and re.fullmatch(rf"(?:INT {day} )?\(.*\)", text):
        return text
    date = _ISO.sub(lambda iso: f"{int(iso[3] or 0) or ''} {MONTHS[int(iso[2]) - 1]} {iso[1]}", text.upper())
    date = " ".join(word[:3] if word in MONTHS else word for word in date.split())
    return date if re.fullmatch(forms, date) else None


def lines_of(level: int, tag: str, text: str, is_seven: bool) -> list[str]:
    """A line with any that continue it. Its text cannot pass for a pointer."""

    def escaped(piece: str) -> str:
        return piece if tag == "DATE" else re.sub("^@" if is_seven else "@", "@@", piece)

    lines, start = [], f"{level} {tag}"
    while not is_seven and len(unicodedata.normalize("NFD", start + escaped(text)).encode()) > _LONGEST_LINE:
        # Within a word, since readers drop the spaces at a line's ends.
        cuts = (at for at in range(_LONGEST_PIECE, 0, -1) if text[at - 1 : at + 1].isalnum())
        cut = next(cuts, _LONGEST_PIECE)
        lines.append(f"{start} {escaped(text[:cut])}")
        start, text = f"{level + 1} CONC", text[cut:]
    return [*lines, f"{start} {escaped(text)}".rstrip()]
