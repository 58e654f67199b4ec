"""Name headings: which subfields hold the name, its dates, its relators and its id, and changing them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from namefold.core.sheets.marc.record import DataField, Subfield
from namefold.core.sheets.marc.words import marc_words
from namefold.core.sheets.name_parts import shared_in_order
from namefold.core.sheets.outline import BODY, FAMILY, NAME, PERSON, PLACE, SEVERAL, CannotHold, as_cell

# By a tag's last two digits: what it names, the subfields of the name, and that of the relator.
_SORTS = {
    "00": (PERSON, "abcq", "e"),
    "10": (BODY, "ab", "e"),
    "11": (BODY, "aeq", "j"),
    "20": (PERSON, "a", "e"),
    "51": (PLACE, "a", "e"),
}
_BEYOND_THE_NAME = frozenset("tkvxyz")
"""A title or a subdivision. The heading, and any id in it, is then of a work or a subject."""
_LINKING = frozenset("0123456789iuw")
_BETWEEN = " ,;:/=，、،"
_LAST_WORD = re.compile(r"[^\s(\[-]*$")
_PERSONAL = re.compile(r"(?P<a>[^,]+, [^,(]+?,?)(?: (?P<q>(?<=\. )\(.+?\),?))?(?:(?<=,) (?P<c>.+))?")
_UNIT = re.compile(r"(?<=\.) (?=[^\W\d_a-z])(?![^(]*\))")
_STILL_ITSELF = 50
"""How like its old text, in percent, a later subfield must be to stay a numeral, a title or a unit."""


class Shape(NamedTuple):
    """A name as subfields, without the punctuation after it."""

    indicator: str
    subfields: tuple[Subfield, ...]


class Heading:
    """`punctuated` is whether the record's fields end in commas and full stops."""

    def __init__(self, field: DataField, punctuated: bool = True) -> None:
        self._tag, self._indicators, self._subfields = field.tag, field.indicators, list(field.subfields)
        self._sort, self._name_codes, self._relator = _SORTS[field.tag[1:]]
        self._punctuated = punctuated

    @property
    def field(self) -> DataField:
        return DataField(self._tag, self._indicators, self._subfields)

    @property
    def kind(self) -> str:
        return FAMILY if self._tag[1:] == "00" and self._indicators[:1] == "3" else self._sort

    @property
    def is_only_a_name(self) -> bool:
        return _BEYOND_THE_NAME.isdisjoint(code for code, _ in self._subfields)

    @property
    def shape(self) -> Shape:
        parts = [
            Subfield(code, as_cell(text)) for code, text in map(self._subfields.__getitem__, self._name())
        ]
        last = [Subfield(code, bare(text)) for code, text in parts[-1:]]
        return Shape(self._indicators[:1], (*parts[:-1], *last))

    @property
    def name(self) -> str:
        return bare(" ".join(self._subfields[at].text for at in self._name()))

    @property
    def cells(self) -> dict[str, str]:
        return {
            NAME: self.name,
            "dates": self._joined(self._dates()),
            "relator": self._joined(self._relators()),
            "id": "".join(as_cell(self._subfields[at].text) for at in self._ids()[:1]),
        }

    @property
    def ids(self) -> list[str]:
        return [as_cell(self._subfields[at].text) for at in self._ids()]

    def rename(self, name: str, like: Shape | None) -> None:
        """`like` is how another heading of the file holds this name."""
        if not bare(name):
            raise CannotHold(name, "a heading of MARC needs a name")
        indicator, subfields = like or self._shaped(bare(name))
        if self._tag[1:] in ("00", "10") and {indicator, self._indicators[:1]} <= {"0", "1", "2"}:
            self._indicators = indicator + self._indicators[1:]
        self._put(self._name(), subfields, 0)
        if self.name.rstrip(".") != bare(name).rstrip("."):
            raise CannotHold(name, "it would run into the subfield after it")

    def set_dates(self, dates: str) -> None:
        if self._tag[1:] != "00":
            raise CannotHold(dates, "only the heading of a person or a family has life dates")
        self._put(self._dates(), [Subfield("d", bare(dates))] if bare(dates) else [], self._name()[-1] + 1)

    def set_relators(self, relators: str) -> None:
        old, terms = self._relators(), list(filter(None, map(bare, relators.split("|"))))
        were_codes = bool(old) and self._subfields[old[0]].code == "4"
        if were_codes and all(re.fullmatch(r"[a-z]{3}|\S+://\S+", term) for term in terms):
            self._replace(old, [Subfield("4", term) for term in terms], old[0])
            return
        if were_codes:
            self._replace(old, [], old[0])
        commas = ["," * self._punctuated] * (len(terms) - 1)
        new = [
            Subfield(self._relator, term + comma) for term, comma in zip(terms, [*commas, ""], strict=False)
        ]
        worded = (at for at in self._own() if self._subfields[at].code not in _LINKING)
        self._put([] if were_codes else old, new, max(worded) + 1)

    def set_id(self, key: str) -> None:
        if not self.is_only_a_name:
            raise CannotHold(key, "this heading has a title or a subdivision, and $0 would be the id of that")
        if old := self._ids()[:1]:
            self._replace(old, [Subfield("0", key)] if key else [], old[0])
        else:
            self.add_id(key)

    def add_id(self, key: str) -> None:
        self._subfields.append(Subfield("0", key))

    def _own(self) -> Iterator[int]:
        for at, (code, _) in enumerate(self._subfields):
            if code in _BEYOND_THE_NAME:
                return
            yield at

    def _name(self) -> list[int]:
        """From $a up to whatever is not of the name."""
        found: list[int] = []
        for at in self._own():
            code = self._subfields[at].code
            if code and code in (self._name_codes if found else "a"):
                found.append(at)
            elif found:
                break
        return found

    def _with(self, code: str) -> list[int]:
        return [at for at in self._own() if self._subfields[at].code == code]

    def _dates(self) -> list[int]:
        return self._with("d")[:1] if self._tag[1:] == "00" else []

    def _relators(self) -> list[int]:
        return self._with(self._relator) or self._with("4")

    def _ids(self) -> list[int]:
        return self._with("0") if self.is_only_a_name else []

    def _joined(self, places: Sequence[int]) -> str:
        return SEVERAL.join(filter(None, (bare(self._subfields[at].text) for at in places)))

    def _shaped(self, name: str) -> Shape:
        indicator, old = self.shape
        new: list[Subfield] = []
        for (code, was), text in zip(old, shared_in_order([text for _, text in old], name), strict=True):
            is_like = ratio(was, text) >= _STILL_ITSELF and was.startswith("(") == text.startswith("(")
            if new and not is_like:
                new[-1] = Subfield(new[-1].code, f"{new[-1].text} {text}".strip())
            elif text:
                new.append(Subfield(code if new else "a", text))
        new[:1] = self._split(new[0].text)
        if self._tag[1:] == "00":
            was, now = (each[0].text.rstrip(",") for each in (old, new))
            if ("," in was) != ("," in now) and " " in now:
                indicator = "1" if "," in now else "0"
        return Shape(indicator, tuple(new))

    def _split(self, text: str) -> list[Subfield]:
        """What would be $a, with a title, a fuller form or a subordinate body in its own subfield."""
        if self._tag[1:] == "00" and (parts := _PERSONAL.fullmatch(text)):
            return [Subfield(code, part) for code, part in parts.groupdict().items() if part]
        first, *units = _UNIT.split(text) if self._tag[1:] == "10" else [text]
        found = [Subfield("a", first)]
        for unit in units:
            code, before = found[-1]
            if bare(before) == before:  # The full stop is an abbreviation's.
                found[-1] = Subfield(code, f"{before} {unit}")
            else:
                found.append(Subfield("b", unit))
        return found

    def _replace(self, old: Sequence[int], new: Sequence[Subfield], at: int) -> None:
        kept = [each for place, each in enumerate(self._subfields) if place not in old]
        self._subfields = [*kept[:at], *new, *kept[at:]]

    def _put(self, old: Sequence[int], new: Sequence[Subfield], otherwise_at: int) -> None:
        """Put `new` in place of the subfields at `old`, with the punctuation that is due around them."""
        at = old[0] if old else otherwise_at
        if not old and not new:
            return
        was = self._subfields[old[-1] if old else at - 1].text
        self._replace(old, new, at)
        if not old:
            code, text = self._subfields[at - 1]
            self._subfields[at - 1] = Subfield(code, _ended(bare(text), "," * self._punctuated))
        last = at + len(new) - 1
        code, text = self._subfields[last]
        follows = next((each for each, _ in self._subfields[last + 1 :] if each not in _LINKING), "")
        was = as_cell(was)
        ending = was[len(bare(was)) :]
        if not ending and self._punctuated and was.endswith((".", "-", ")", "?")):
            # The old text's own last sign stood for the one that was due.
            ending = "," if follows in ("d", "e", "j") else "." if follows in ("", "t", "k") else ""
        if ending == "." and text.endswith(")") and not follows:
            ending = ""
        self._subfields[last] = Subfield(code, _ended(bare(text), ending))


def bare(text: str) -> str:
    """Without the punctuation that only leads to the next subfield, or ends the field."""
    text = as_cell(text).rstrip(_BETWEEN)
    if not text.endswith(".") or text.endswith("..."):
        return text
    if text.endswith(".."):
        return text[:-1]
    word = text[next(_LAST_WORD.finditer(text, max(0, len(text) - 40))).start() : -1]
    letters = [each for each in word if not unicodedata.combining(each)]
    is_initial = word[:1].isupper() and len(letters) == 1 + ("\ufe20" in word)  # Two tied letters are one.
    if is_initial or ("." in word and word[-1] not in ")]") or word.casefold() in marc_words().abbreviations:
        return text
    return text[:-1].rstrip(_BETWEEN)


def _ended(text: str, ending: str) -> str:
    if text.endswith("-"):
        return text
    return text + (ending.removeprefix(".") if text.endswith((".", "?", "!")) else ending)
