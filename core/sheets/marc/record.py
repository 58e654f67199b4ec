"""A MARC record, whichever kind of file carries it.

pymarc reads the whole of every record, gives up on a file at some faults, and writes all fields afresh. An
export here must keep the bytes of whatever is not edited, so each carrier finds its own fields.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from namefold.core.sheets.encodings import NeedsUtf8
from namefold.core.sheets.marc import marc8
from namefold.core.sheets.splicing import is_beyond_ascii_utf8

UTF8, MARC8 = "utf-8", "marc-8"


class Subfield(NamedTuple):
    code: str
    text: str


class DataField(NamedTuple):
    tag: str
    indicators: str
    subfields: Sequence[Subfield]

    def texts(self, codes: str) -> list[str]:
        return [text for code, text in self.subfields if code and code in codes]


class Record(ABC):
    """Fields go by their place in `tags`. Damage is raised as ValueError, when the field is asked for."""

    leader: str
    tags: list[str]
    encoding = UTF8
    trying = False
    """In a trial a letter that the encoding lacks is no obstacle, since the export may be in UTF-8."""

    @abstractmethod
    def __init__(self, raw: bytes, unmarked: str) -> None:
        """`unmarked` is the encoding of a record whose leader does not say Unicode."""

    @staticmethod
    @abstractmethod
    def spans(data: bytes) -> Iterator[tuple[int, int]]:
        """Where each record of a file is, the damaged ones too."""

    @abstractmethod
    def control(self, at: int) -> str: ...

    @abstractmethod
    def field(self, at: int) -> DataField: ...

    @abstractmethod
    def revised(self, changed: Mapping[int, DataField], added: Sequence[tuple[int, DataField]]) -> bytes:
        """Each added field goes after the one at its place. Subfields that are as before keep their bytes."""

    @abstractmethod
    def in_utf8(self) -> bytes: ...

    def fields(self, *tags: str) -> list[DataField]:
        return [self.field(at) for at, tag in enumerate(self.tags) if tag in tags]

    def first_control(self, tag: str) -> str:
        return self.control(self.tags.index(tag)) if tag in self.tags else ""

    def _choose_encoding(self, raw: bytes, unmarked: str) -> None:
        """An encoding that the user has named also serves for records that claim Unicode wrongly."""
        claims = self.leader[9:10] == "a" and (unmarked in (MARC8, UTF8) or raw.isascii())
        self.encoding = UTF8 if claims or is_beyond_ascii_utf8(raw) else unmarked

    def _decoded(self, data: bytes) -> str:
        return marc8.decode(data) if self.encoding == MARC8 else data.decode(self.encoding)

    def _encoded(self, text: str) -> bytes:
        try:
            return marc8.encode(text) if self.encoding == MARC8 else text.encode(self.encoding)
        except ValueError:
            if self.trying:
                return text.encode()
            raise NeedsUtf8(text, self.encoding) from None
