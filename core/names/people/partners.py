"""What makes a value more than one person: "& Maria", "Mr. and Mrs.", "and Co.", "Trust"."""

from namefold.core.names.people.descriptions import Descriptions
from namefold.core.names.people.name_order import NameOrder
from namefold.core.names.people.reading import NameReading
from namefold.core.names.people.titles import Titles
from namefold.core.names.words import Words

COUPLE = "and spouse"


class NamePartners:
    def __init__(self, words: Words, order: NameOrder, titles: Titles, descriptions: Descriptions) -> None:
        self._order, self._titles, self._descriptions = order, titles, descriptions
        self._historic = words.preset.historic
        self._leading, self._trailing = words.phrases("leading"), words.phrases("trailing")
        self._relations, self._generations = words.phrases("relations"), words.phrases("generations")
        self._bodies, self._roles = words.phrases("bodies"), words.phrases("roles")
        self._successors = words.phrases("successors")
        self.conjunctions = words.singles("conjunctions") | {"and", ";"}

    def take_second(self, reading: NameReading, at: int) -> int:
        """What follows "and" or a semicolon."""
        words = reading.words
        if not self._is_conjunction(reading, at):
            return 0
        rest, title = words[at + 1 :], self._titles.at(words, at + 1)[0]
        if title and not reading.part and at and words[at - 1] not in (",", ";"):
            reading.marks.append(COUPLE)
            return 1 + title
        if not reading.size and rest and (reading.marks or reading.sex):
            reading.marks.append("and")  # "widow and heirs of"
            return 1
        if not reading.size:
            return int(not rest or words[at] == ";")
        if not rest or self._generations.at(rest, 0)[0]:
            return 1
        if words[at] == ";" and reading.size == 1 and all(map(self._order.is_forename, rest)):
            reading.parts.append([])  # "Gray; Ann"
            return 1
        while rest and (length := self._leading.at(rest, 0)[0] or int(rest[0] in (",", "and"))):
            rest = rest[length:]
        if rest:
            self._read_second(reading, rest)
        return len(words) - at

    def take_body(self, reading: NameReading, at: int) -> int:
        """A word such as "Trust", which makes the name that of a body."""
        length, body = self._bodies.at(reading.words, at)
        if not length or not reading.size:
            return 0
        if not reading.part and self._trailing.at([*reading.words, ","], at + length)[0]:
            reading.about.append(body)  # "Ann Gray, University of Leeds"
            return length
        before = reading.part[-1] if reading.part else ""
        # "John Press" and "John Q. Press" have surnames.
        follows_forename = len(before) == 1 or (reading.size == 1 and self._order.is_forename(before))
        if before in reading.typing.hyphenated or (follows_forename and len(reading.words[at]) < 6):
            return 0
        reading.marks.append(body)
        return length

    def _is_conjunction(self, reading: NameReading, at: int) -> bool:
        """Short words of other languages are names too, as in "Lim En Hui", or initials."""
        word, typing = reading.words[at], reading.typing
        if word not in self.conjunctions or self._trailing.at(reading.words, at)[0] > 1:
            return False
        if word in ("and", ";") or word in typing.lower:
            return True
        return not typing.has_both_cases and word not in typing.stopped and 0 < at < len(reading.words) - 1

    def _read_second(self, reading: NameReading, rest: list[str]) -> None:
        title, (length, body) = self._titles.at(rest, 0)[0], self._bodies.at(rest, 0)
        relation = self._relations.whole(rest[-1:]) if len(rest) < 3 else ""
        is_named = title or self._successors.at(rest, 0)[0] or self._relations.at(rest, 0)[0]
        is_remark = self._trailing.at(rest, 0)[0] or (
            self._historic and reading.typing.lower.issuperset(rest[:2])
        )
        if len(rest) == title or relation in ("wife", "husband"):
            reading.marks.append(COUPLE)
        elif length or relation:
            reading.marks.append(f"and {body or relation + 's'}")
            reading.about += self._descriptions.telling(rest[length:]) * bool(length)
        elif (is_remark and not is_named) or self._roles.at(rest, 0)[0] == len(rest):
            reading.about += self._descriptions.telling(rest)
        else:
            reading.second = rest
