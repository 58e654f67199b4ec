"""Records as MARCXML, in a collection or in whatever a harvest or a search wraps them."""

import re
from collections.abc import Iterator, Mapping, Sequence

from namefold.core.sheets.marc.record import DataField, Record, Subfield
from namefold.core.sheets.markup import (
    ATTRIBUTES,
    PREFIX,
    UNKNOWN_ENTITY,
    UNPARSED,
    attribute_in,
    escaped,
    is_well_formed,
    parse,
    unescaped,
    with_attribute,
)
from namefold.core.sheets.splicing import Splice, spliced

# A harvest has a <record> of its own around each of MARC's, which is the one that has fields.
# Each pattern begins with one "<" for all its choices, which makes the search several times faster.
_BOUNDS = re.compile(
    rb"<(?:%s|(%srecord\b%s>(?=(?:\s|<!--.*?-->)*+<%s(?:leader|controlfield|datafield)\b))|(/%srecord\s*>))"
    % (UNPARSED[1:], PREFIX, ATTRIBUTES, PREFIX, PREFIX),
    re.DOTALL,
)


def _elements(names: bytes, key: bytes) -> re.Pattern[bytes]:
    """Finding them in a record that expat has passed is several times faster than having it report each."""
    return re.compile(
        rb"""<(?:%s|(?P<name>(?P<prefix>%s)(?:%s))\b(?:\s%s="(?P<key>\w+)")?(?P<rest>%s)>"""
        rb"(?:(?<=/>)|(?P<inside>(?:[^<]++|%s|<(?!/(?P=name)\s*>))*+)</(?P=name)\s*>))"
        % (UNPARSED[1:], PREFIX, names, key, ATTRIBUTES, UNPARSED),
        re.DOTALL,
    )


_FIELDS, _SUBFIELDS = _elements(b"leader|controlfield|datafield", b"tag"), _elements(b"subfield", b"code")


class XmlRecord(Record):
    def __init__(self, raw: bytes, unmarked: str) -> None:
        if not is_well_formed(raw):
            raise ValueError
        found = [each for each in _FIELDS.finditer(raw) if each["name"]]
        self._raw, self._fields = raw, [each for each in found if not each["name"].endswith(b"leader")]
        self.leader = next((_text(each) for each in found if each["name"].endswith(b"leader")), "")
        self.tags = [_key(each, b"tag") for each in self._fields]

    @staticmethod
    def spans(data: bytes) -> Iterator[tuple[int, int]]:
        start = None
        for found in _BOUNDS.finditer(data):
            if start is not None and found.lastindex:
                yield start, found.start() if found[1] else found.end()
            if found.lastindex:
                start = found.start() if found[1] else None
        if start is not None:
            yield start, len(data)

    def control(self, at: int) -> str:
        return _text(self._fields[at])

    def field(self, at: int) -> DataField:
        tag = self._fields[at]["rest"]
        indicators = "".join(attribute_in(tag, name)[:1] or " " for name in (b"ind1", b"ind2"))
        return DataField(self.tags[at], indicators, [_subfield(each) for each in self._subfields(at)])

    def revised(self, changed: Mapping[int, DataField], added: Sequence[tuple[int, DataField]]) -> bytes:
        splices = [
            Splice(*self._fields[at].span(), self._changed(at, field)) for at, field in changed.items()
        ]
        for at, field in added:
            splices.append(Splice(end := self._fields[at].end(), end, self._added(at, field)))
        return spliced(self._raw, splices)

    def in_utf8(self) -> bytes:
        return self._raw

    def _subfields(self, at: int) -> list[re.Match[bytes]]:
        return [each for each in _SUBFIELDS.finditer(self._raw, *self._fields[at].span()) if each["name"]]

    def _indent(self, start: int) -> bytes:
        return self._raw[len(self._raw[:start].rstrip()) : start]

    def _changed(self, at: int, field: DataField) -> bytes:
        """The subfields take the places of the old ones, so that comments between them stay."""
        whole, old = self._fields[at], self._subfields(at)
        as_read = {_subfield(each): each[0] for each in old}
        new = [as_read.get(each) or _written(each, whole["prefix"]) for each in field.subfields]
        new[len(old) - 1 :] = [self._indent(old[-1].start()).join(new[len(old) - 1 :])]
        splices = []
        for each, text in zip(old, new + [b""] * len(old), strict=False):
            start = each.start() - (0 if text else len(self._indent(each.start())))
            splices.append(Splice(start - whole.start(), each.end() - whole.start(), text))
        if field.indicators != self.field(at).indicators:
            splices.append(with_attribute(whole[0], parse(whole[0]), "ind1", field.indicators[0]))
        return spliced(whole[0], splices)

    def _added(self, at: int, field: DataField) -> bytes:
        before, subfields = self._fields[at], self._subfields(at)
        prefix, outer = before["prefix"], self._indent(before.start())
        inner = self._indent(subfields[0].start()) if subfields else outer
        first, second = field.indicators[0], field.indicators[1]
        tag = f'<{prefix.decode()}datafield tag="{field.tag}" ind1="{first}" ind2="{second}">'
        inside = b"".join(inner + _written(each, prefix) for each in field.subfields)
        return b"%s%s%s%s</%sdatafield>" % (outer, tag.encode(), inside, outer, prefix)


def _key(found: re.Match[bytes], name: bytes) -> str:
    return found["key"].decode() if found["key"] else attribute_in(found["rest"], name)


def _text(found: re.Match[bytes]) -> str:
    inside = found["inside"] or b""
    if b"&" not in inside and b"<" not in inside:
        return inside.decode()
    text = unescaped(inside)
    if text.count(UNKNOWN_ENTITY) > inside.count(UNKNOWN_ENTITY.encode()) + inside.count(b"&#"):
        raise ValueError
    return text


def _subfield(found: re.Match[bytes]) -> Subfield:
    return Subfield(_key(found, b"code"), _text(found))


def _written(subfield: Subfield, prefix: bytes) -> bytes:
    code, text = subfield
    return b'<%ssubfield code="%s">%s</%ssubfield>' % (prefix, code.encode(), escaped(text), prefix)
