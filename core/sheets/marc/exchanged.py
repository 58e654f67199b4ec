"""Records as libraries exchange them (ISO 2709): a leader, a directory, and the fields."""

import re
from collections.abc import Iterator, Mapping, Sequence

from namefold.core.sheets.marc import LEADER
from namefold.core.sheets.marc.record import UTF8, DataField, Record, Subfield
from namefold.core.sheets.outline import CannotHold

_RECORD_END, _FIELD_END, _DELIMITER = b"\x1d", b"\x1e", b"\x1f"
_LEADER_LENGTH, _ENTRY = 24, 12
_LONGEST_FIELD, _LONGEST_RECORD = 9_999, 99_999
_RECORD = re.compile(rb"[^\s\0\x1a\x1d\xef\xbb\xbf][^\x1d]*\x1d?")
_LEADER = re.compile(rb"(?=%s)" % LEADER, re.DOTALL)


class ExchangedRecord(Record):
    def __init__(self, raw: bytes, unmarked: str) -> None:
        self.leader = raw[:_LEADER_LENGTH].decode("latin-1")
        head, _, body = raw[:-1].partition(_FIELD_END)
        directory = head[_LEADER_LENGTH:].decode("ascii")
        if not raw.endswith(_RECORD_END) or not directory or len(directory) % _ENTRY:
            raise ValueError
        self._choose_encoding(raw, unmarked)
        places = range(0, len(directory), _ENTRY)
        self.tags = [directory[at : at + 3] for at in places]
        entries = [(int(directory[at + 7 : at + 12]), int(directory[at + 3 : at + 7])) for at in places]
        stated, ended = int(self.leader[:5]), sorted(body.split(_FIELD_END))
        self._fields = [body[start : start + size][:-1] for start, size in entries]
        # Some programs count letters for bytes, or leave the length at 0, or count a line end with it.
        if stated != len(raw) and self.encoding == UTF8 and stated == len(raw.decode()):
            if sorted([*self._fields, b""]) != ended:
                letters = body.decode()
                self._fields = [letters[start : start + size][:-1].encode() for start, size in entries]
        elif stated and abs(stated - len(raw)) > len(b"\r\n"):
            raise ValueError
        if sorted([*self._fields, b""]) != ended:
            raise ValueError

    @staticmethod
    def spans(data: bytes) -> Iterator[tuple[int, int]]:
        for found in _RECORD.finditer(data):
            start, end = found.span()
            if not data.startswith(b"%05d" % (end - start), start):
                # A record that was cut short has lost its end, and a whole one may follow.
                for inner in _LEADER.finditer(data, start + 1, end):
                    if data.startswith(b"%05d" % (end - inner.start()), inner.start()):
                        yield start, (start := inner.start())
                        break
            yield start, end

    def control(self, at: int) -> str:
        return self._decoded(self._fields[at])

    def field(self, at: int) -> DataField:
        indicators, *pieces = self._fields[at].split(_DELIMITER)
        subfields = [Subfield(text[:1], text[1:]) for text in map(self._decoded, pieces)]
        return DataField(self.tags[at], indicators.decode("latin-1"), subfields)

    def revised(self, changed: Mapping[int, DataField], added: Sequence[tuple[int, DataField]]) -> bytes:
        fields = []
        for at, (tag, raw) in enumerate(zip(self.tags, self._fields, strict=True)):
            if at in changed:
                as_read = dict(zip(self.field(at).subfields, raw.split(_DELIMITER)[1:], strict=True))
                raw = self._written(changed[at], as_read)
            fields += [
                (tag, raw),
                *((new.tag, self._written(new, {})) for after, new in added if after == at),
            ]
        return self._assembled(self.leader, fields)

    def in_utf8(self) -> bytes:
        fields = [
            (tag, _DELIMITER.join(self._decoded(piece).encode() for piece in raw.split(_DELIMITER)))
            for tag, raw in zip(self.tags, self._fields, strict=True)
            if tag != "066"  # It lists the MARC-8 sets in use.
        ]
        return self._assembled(f"{self.leader[:9]}a{self.leader[10:]}", fields)

    def _written(self, field: DataField, as_read: Mapping[Subfield, bytes]) -> bytes:
        pieces = (
            as_read.get(each) or each.code.encode() + self._encoded(each.text) for each in field.subfields
        )
        return _DELIMITER.join([field.indicators.encode("latin-1"), *pieces])

    def _assembled(self, leader: str, fields: Sequence[tuple[str, bytes]]) -> bytes:
        directory, size = [], 0
        for tag, raw in fields:
            if len(raw) >= _LONGEST_FIELD:
                raise CannotHold(f"Field {tag}", f"a field of MARC holds {_LONGEST_FIELD:,} bytes at most")
            directory.append(f"{tag}{len(raw) + 1:04}{size:05}")
            size += len(raw) + 1
        base = _LEADER_LENGTH + _ENTRY * len(fields) + 1
        if base + size >= _LONGEST_RECORD:
            raise CannotHold(
                f"Record {self.first_control('001')}",
                f"a record of MARC holds {_LONGEST_RECORD:,} bytes at most",
            )
        head = f"{base + size + 1:05}{leader[5:12]}{base:05}{leader[17:]}{''.join(directory)}"
        return _FIELD_END.join([head.encode("latin-1"), *(raw for _, raw in fields), _RECORD_END])
