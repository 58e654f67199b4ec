"""A file of MARC records, which are parsed again whenever one is needed, to save memory."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from namefold.core.sheets.encodings import known_encoding
from namefold.core.sheets.marc import carrier_of
from namefold.core.sheets.marc.exchanged import ExchangedRecord
from namefold.core.sheets.marc.headings import Shape
from namefold.core.sheets.marc.marcxml import XmlRecord
from namefold.core.sheets.marc.mnemonic import MnemonicRecord
from namefold.core.sheets.marc.record import MARC8, UTF8, Record
from namefold.core.sheets.markup import XmlFile
from namefold.core.sheets.sheet import Source
from namefold.core.sheets.splicing import Splice, as_utf8, is_beyond_ascii_utf8, spliced, utf16_of

_CARRIERS: dict[str, type[Record]] = {".mrc": ExchangedRecord, ".mrk": MnemonicRecord, ".xml": XmlRecord}


class MarcSpot(NamedTuple):
    """Where a row is from: a record, and its heading's place among the fields, or -1."""

    record: int
    field: int


class MarcFile:
    """`encoding` is that of the records whose leader does not say Unicode; None if there can be no such.

    `shapes` has how the file holds each name of each kind.
    """

    def __init__(self, source: Source, encoding: str | None) -> None:
        self.suffix = carrier_of(source.data)
        self._carrier, self._text = _CARRIERS[self.suffix], None
        if self.suffix == ".xml":
            self._text = XmlFile.of(source)
        elif wide := utf16_of(source.data):
            self._text = XmlFile(as_utf8(source, wide), wide)
        self._data = self._text.data if self._text else source.data
        self.spans = list(self._carrier.spans(self._data))
        self.shapes: dict[tuple[str, str], Shape] = {}
        self.encoding = None if self._text else self._chosen(encoding)

    def record(self, number: int) -> Record:
        start, end = self.spans[number]
        return self._carrier(self._data[start:end], self.encoding or UTF8)

    def sound_records(self) -> Iterator[Record]:
        for number in range(len(self.spans)):
            with suppress(ValueError):
                yield self.record(number)

    def with_records(self, records: Mapping[int, bytes]) -> bytes:
        data = spliced(self._data, (Splice(*self.spans[number], raw) for number, raw in records.items()))
        return self._text.encoded(data) if self._text else data

    @property
    def in_utf8(self) -> Callable[[], bytes] | None:
        if self._text:
            return self._text.in_utf8
        return None if self.encoding == UTF8 else self._converted

    def _converted(self) -> bytes:
        """A record with bytes that mean nothing stays as it is, and its leader still says so."""
        records = {}
        for number in range(len(self.spans)):
            with suppress(ValueError):
                if (record := self.record(number)).encoding != UTF8:
                    records[number] = record.in_utf8()
        return self.with_records(records)

    def _chosen(self, encoding: str | None) -> str:
        if encoding is not None:
            return (
                MARC8
                if encoding.lower() in (MARC8, "marc8")
                else known_encoding(encoding).removesuffix("-sig")
            )
        # Many programs write UTF-8 and leave the leader blank. A file that does so once does so throughout.
        coding = len(b"=LDR  ") * (self.suffix == ".mrk") + 9
        unmarked = b"".join(
            self._data[start:end]
            for start, end in self.spans
            if self._data[start + coding : start + coding + 1] != b"a"
        )
        is_unicode = is_beyond_ascii_utf8(unmarked) and b"\x1b" not in unmarked
        return UTF8 if is_unicode or not unmarked else MARC8
