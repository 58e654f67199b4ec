"""XML with each element's place among the bytes, so that one can be changed and all else kept.

lxml and ElementTree tell no places, and write quotes, entities and empty tags in their own way. So this
asks expat directly. It is never shown the DOCTYPE: no entity is declared to it, and nothing is fetched.
"""

import codecs
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from html.entities import html5
from xml.parsers import expat
from xml.sax.saxutils import escape

from namefold.core.base.progress import Progress, silent
from namefold.core.sheets.sheet import Source
from namefold.core.sheets.splicing import Splice, as_utf8, spliced, start_of, utf16_of

PREFIX = rb"(?:[\w.-]++:)?"
ATTRIBUTES = rb"""(?:[^>"']++|"[^"]*+"|'[^']*+')*+"""
UNPARSED = rb"<(?:!--.*?-->|!\[CDATA\[.*?\]\]>|\?.*?\?>)"
"""Whatever looks like an element within these is none."""
UNKNOWN_ENTITY = "\ufffd"
_DOCTYPE = (
    rb"""<!DOCTYPE(?:[^\[>"']++|"[^"]*+"|'[^']*+'|\[(?:%s|"[^"]*+"|'[^']*+'|[^\]])*+\])*+>""" % UNPARSED
)
_ROOT = re.compile(rb"(?:[^<]++|%s|%s)*+(<%s([\w.-]+))" % (UNPARSED, _DOCTYPE, PREFIX), re.DOTALL)
_DECLARED = re.compile(rb"""<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_TAG = re.compile(rb"<%s>" % ATTRIBUTES)
_ATTRIBUTE = re.compile(rb"""\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
_ENTITY = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)([^\s&;#]+);")
# With a DTD that it has not read, expat passes over the entities that it does not know.
_PROLOG = b'<!DOCTYPE any SYSTEM "">'
_BLOCK_BYTES = 200_000


@dataclass(frozen=True)
class XmlFile:
    """`data` is in UTF-8, whatever the file's `encoding`."""

    data: bytes
    encoding: str

    @classmethod
    def of(cls, source: Source) -> "XmlFile":
        declared = _DECLARED.match(start_of(source.data))
        encoding = declared[1].decode().lower() if declared else "utf-8"
        if encoding in ("utf8", "utf-16") or source.data.startswith(codecs.BOM_UTF8):
            encoding = "utf-8"
        encoding = utf16_of(source.data) or encoding
        return cls(as_utf8(source, encoding), encoding)

    def encoded(self, data: bytes) -> bytes:
        """A letter that the encoding lacks is written by its number."""
        return data if self.encoding == "utf-8" else data.decode().encode(self.encoding, "xmlcharrefreplace")

    @property
    def in_utf8(self) -> Callable[[], bytes] | None:
        declared = _DECLARED.search(self.data, 0, 200)
        splices = [Splice(*declared.span(1), b"UTF-8")] if declared else []
        return None if self.encoding == "utf-8" else lambda: spliced(self.data, splices)


@dataclass(eq=False, slots=True)
class TextRun:
    """Text between two tags."""

    start: int
    end: int
    text: str


@dataclass(eq=False, slots=True)
class Element:
    """`name` has no prefix. Its content starts at `inside`."""

    name: str
    attributes: dict[str, str]
    parent: "Element | None"
    start: int
    inside: int
    end: int = 0
    content: list["Element | TextRun"] = field(default_factory=list)

    def children(self, *names: str) -> list["Element"]:
        return [each for each in self.content if isinstance(each, Element) and each.name in names]

    def walk(self) -> Iterator["Element | TextRun"]:
        waiting: list[Element | TextRun] = [self]
        while waiting:
            yield (each := waiting.pop())
            if isinstance(each, Element):
                waiting += each.content[::-1]

    @property
    def text(self) -> str:
        return "".join(each.text for each in self.walk() if isinstance(each, TextRun))


class Malformed(Exception):
    """The message says what is wrong, and on which line."""


def root_name(data: bytes) -> str:
    root = _ROOT.match(start := start_of(data))
    return root[2].decode() if root and start.startswith(b"<") else ""


def is_well_formed(element: bytes) -> bool:
    try:
        expat.ParserCreate("utf-8").Parse(_PROLOG + element, True)
    except expat.ExpatError:
        return False
    return True


def parse(data: bytes, progress: Progress = silent) -> Element:
    """The root of UTF-8 XML."""
    root = _ROOT.match(data)
    builder = _Builder(data, first := root.start(1) if root else 0)
    try:
        builder.parser.Parse(_PROLOG)
        for start in range(first, len(data), _BLOCK_BYTES):
            progress("Reading the file", start / len(data))
            builder.parser.Parse(data[start : start + _BLOCK_BYTES])
        builder.parser.Parse(b"", True)
    except expat.ExpatError as error:
        line = error.lineno + data.count(b"\n", 0, first)
        raise Malformed(f"{expat.ErrorString(error.code)} at line {line:,}") from None
    element = builder.open.content[0]
    assert isinstance(element, Element)
    return element


def unescaped(content: bytes) -> str:
    """The text of what stands between two tags."""
    return parse(b"<t>%s</t>" % content).text if b"&" in content or b"<" in content else content.decode()


def escaped(text: str) -> bytes:
    return escape(text).encode()


@lru_cache(maxsize=4096)
def attribute_in(tag: bytes, name: bytes) -> str:
    return next((unescaped(value[1:-1]) for key, value in _ATTRIBUTE.findall(tag) if key == name), "")


def with_attribute(data: bytes, element: Element, name: str, value: str) -> Splice:
    """A blank value removes the attribute."""
    quoted = b'"%s"' % escaped(value).replace(b'"', b"&quot;")
    for found in _ATTRIBUTE.finditer(data, element.start, element.inside):
        if found[1] == name.encode():
            return Splice(*found.span(2), quoted) if value else Splice(*found.span(), b"")
    end = element.start + len(data[element.start : element.inside - 1].rstrip(b"/ \t\r\n"))
    return Splice(end, end, b" %s=%s" % (name.encode(), quoted) if value else b"")


def _entity(name: str) -> str:
    """The usual names of letters need no declaration to be read."""
    return html5.get(f"{name};", UNKNOWN_ENTITY)


class _Builder:
    def __init__(self, data: bytes, first: int) -> None:
        self._data, self._shift = data, first - len(_PROLOG)
        self.open = Element("", {}, None, 0, 0)
        self._run: TextRun | None = None
        self.parser = parser = expat.ParserCreate("utf-8")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.StartCdataSectionHandler = lambda: self._text("")
        parser.SkippedEntityHandler = lambda name, _: self._text(_entity(name))
        parser.CommentHandler = parser.ProcessingInstructionHandler = self._end_run

    def _end_run(self, *_: str) -> int:
        at = self.parser.CurrentByteIndex + self._shift
        if self._run:
            self._run.end, self._run = at, None
        return at

    def _tag_end(self, at: int) -> int:
        tag = _TAG.match(self._data, at)
        assert tag
        return tag.end()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        at = self._end_run()
        element = Element(name.rpartition(":")[2], attributes, self.open, at, self._tag_end(at))
        if _ENTITY.search(tag := self._data[at : element.inside]):  # expat drops these without a word.
            element.attributes = {key: attribute_in(tag, key.encode()) for key in attributes}
        self.open.content.append(element)
        self.open = element

    def _end(self, _: str) -> None:
        at, element = self._end_run(), self.open
        is_empty = self._data.endswith(b"/>", element.start, element.inside)
        element.end = element.inside if is_empty else self._tag_end(at)
        assert element.parent
        self.open = element.parent

    def _text(self, text: str) -> None:
        if self._run is None:
            self._run = TextRun(self.parser.CurrentByteIndex + self._shift, 0, "")
            self.open.content.append(self._run)
        self._run.text += text
