"""Records as MARCMaker's text (.mrk): a line for each field, with {mnemonics} for what cannot be typed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html.entities import html5
from itertools import pairwise

from namefold.core.sheets.marc import marc8
from namefold.core.sheets.marc.record import MARC8, UTF8, DataField, Record, Subfield
from namefold.core.sheets.marc.words import marc_words
from namefold.core.sheets.splicing import Splice, spliced

_LEADER = re.compile(rb"(?:\A(?:\xef\xbb\xbf)?|[\r\n])(?==(?:LDR|000) )")
# A long field may run on over lines, as far as a blank one.
_FIELD = re.compile(rb"=(\w{3})(?:  ?|(?=[\r\n]))([^\r\n]*(?:(?:\r\n?|\n)[^=\r\n\x1a][^\r\n]*)*)([\s\x1a]*)")
_LINE_END = re.compile(rb"\r\n?|\n")
_MNEMONIC = re.compile(r"\{(?:([0-9A-F]{2})|U\+([0-9A-Fa-f]{4,5})|(\w+))\}")
_SIGNS = {"$": "{dollar}", "\\": "{bsol}", "{": "{lcub}", "}": "{rcub}"}
_CODES = marc_words().mnemonics
_NAMES = {code: f"{{{name}}}" for name, code in _CODES.items() if code > 0x7F}


class MnemonicRecord(Record):
    def __init__(self, raw: bytes, unmarked: str) -> None:
        self._raw, (self._leader, *self._fields) = raw, _FIELD.finditer(raw)
        if sum(len(each[0]) for each in (self._leader, *self._fields)) != len(raw) or not self._fields:
            raise ValueError
        self.leader = self._leader[2].decode("latin-1").replace("\\", " ")
        self.tags = [each[1].decode() for each in self._fields]
        self._choose_encoding(raw, unmarked)

    @staticmethod
    def spans(data: bytes) -> Iterator[tuple[int, int]]:
        return pairwise([*(found.end() for found in _LEADER.finditer(data)), len(data)])

    def control(self, at: int) -> str:
        return self._text(self._fields[at][2].replace(b"\\", b" "))

    def field(self, at: int) -> DataField:
        indicators, *pieces = self._fields[at][2].split(b"$")
        subfields = [Subfield(piece[:1].decode("latin-1"), self._text(piece[1:])) for piece in pieces]
        return DataField(self.tags[at], indicators.decode("latin-1").replace("\\", " "), subfields)

    def revised(self, changed: Mapping[int, DataField], added: Sequence[tuple[int, DataField]]) -> bytes:
        splices, line_end = [], self._leader[3][:2] if self._leader[3][:2] == b"\r\n" else self._leader[3][:1]
        for at, field in changed.items():
            as_read = dict(zip(self.field(at).subfields, self._fields[at][2].split(b"$")[1:], strict=True))
            splices.append(Splice(*self._fields[at].span(2), self._written(field, as_read)))
        for at, field in added:
            line = b"%s=%s  %s" % (line_end, field.tag.encode(), self._written(field, {}))
            splices.append(Splice(end := self._fields[at].end(2), end, line))
        return spliced(self._raw, splices)

    def in_utf8(self) -> bytes:
        fields = {at: self.field(at) for at, tag in enumerate(self.tags) if not tag.startswith("00")}
        self.encoding, coding = UTF8, self._leader.start(2) + 9
        splices = [Splice(*self._fields[at].span(2), self._written(each, {})) for at, each in fields.items()]
        return spliced(self._raw, [Splice(coding, coding + 1, b"a"), *splices])

    def _text(self, piece: bytes) -> str:
        piece = _LINE_END.sub(b" ", piece)
        if b"{" not in piece:
            return self._decoded(piece)
        # Mnemonics stand for MARC-8's bytes, so the letters around them take that way too.
        text = piece.decode("latin-1") if self.encoding == MARC8 else _numbered(self._decoded(piece))
        return marc8.decode(_MNEMONIC.sub(_as_marc8, text).encode("latin-1"))

    def _written(self, field: DataField, as_read: Mapping[Subfield, bytes]) -> bytes:
        pieces = (
            as_read.get(each) or each.code.encode() + self._typed(each.text) for each in field.subfields
        )
        return b"$".join([field.indicators.replace(" ", "\\").encode("latin-1"), *pieces])

    def _typed(self, text: str) -> bytes:
        if self.encoding != MARC8:
            return self._encoded(text.translate(str.maketrans(_SIGNS)))
        codes = self._encoded(text)
        return "".join(
            _SIGNS.get(chr(code), chr(code)) if code < 0x80 else _NAMES.get(code, f"{{{code:02X}}}")
            for code in codes
        ).encode()


def _numbered(text: str) -> str:
    return "".join(letter if letter.isascii() else f"&#x{ord(letter):04X};" for letter in text)


def _as_marc8(found: re.Match[str]) -> str:
    """MarcEdit also writes whole letters, under their names in HTML: {eacute}."""
    byte, number, name = found.groups()
    if byte or name in _CODES:
        return chr(int(byte, 16) if byte else _CODES[name])
    return f"&#x{number};" if number else _numbered(html5.get(f"{name};", found[0]))
