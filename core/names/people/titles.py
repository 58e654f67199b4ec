"""What comes before a name: a title, a rank, "widow of", "illustrated by"."""

from namefold.core.names.forms import FEMALE, MALE, UNKNOWN_SEX
from namefold.core.names.people.name_order import NameOrder
from namefold.core.names.people.reading import NameReading
from namefold.core.names.words import Words

_HEBREW = "א"


class Titles:
    def __init__(self, words: Words, order: NameOrder) -> None:
        self._order, self._forenames = order, words.forenames
        self._sexes = ((words.phrases("male_titles"), MALE), (words.phrases("female_titles"), FEMALE))
        self._others = words.phrases("leading", "relations", "successors")
        self._leading, self._trailing = words.phrases("leading"), words.phrases("trailing")
        self._ranks, self._of, self._agents = map(words.singles, ("ranks", "of", "agents"))

    def at(self, words: list[str], start: int) -> tuple[int, int]:
        """The length of the man's or woman's title that starts there, and its sex."""
        found = ((titles.at(words, start)[0], sex) for titles, sex in self._sexes if start < len(words))
        return max((one for one in found if one[0]), default=(0, UNKNOWN_SEX))

    def statement(self, reading: NameReading) -> list[str]:
        """The words up to "by" in "illustrated by Ann Gray" and "In Fleet Street by Ann Gray"."""
        words = reading.words
        at = next((at for at in range(1, len(words) - 1) if words[at] in self._agents), 0)
        if not at or self._order.is_forename(words[0]) or self._order.is_description(words):
            return []
        is_verb = words[at - 1] in reading.typing.lower or words[at - 1].endswith("ed")
        is_address = self._trailing.at(words, 0)[0] > 0
        has_name = any(word in self._forenames and word not in reading.typing.lower for word in words[:2])
        is_statement = (is_verb and at < 5 and not self._leading.at(words, 0)[0]) or is_address
        return words[: at + 1] if is_statement and not has_name else []

    def take(self, reading: NameReading, at: int) -> int:
        """A title or the like, at the start or after a comma. At the start, something must follow it."""
        words, stopped = reading.words, reading.typing.stopped
        if reading.part:
            # "Otto Graf von Bismarck"
            is_inner = words[at] in self._ranks and at + 2 < len(words) and words[at + 1] in self._of
            reading.about += words[at : at + is_inner]
            return int(is_inner)
        length, sex = self.at(words, at)
        other, relation = self._others.at(words, at)
        if other > length:
            length, sex = other, UNKNOWN_SEX
        elif length:
            relation = ""
        rest = words[at + (length or 1) : reading.end_of_part(at + (length or 1))]
        if not length:
            return self._take_rank(reading, words[at], rest)
        if not reading.size and not rest:
            return 0
        # Hebrew marks an abbreviated title with strokes, and an initial with a stop.
        if all(len(word) == 1 and word >= _HEBREW and word in stopped for word in words[at : at + length]):
            return 0
        # "Fr. Leach" is Francis and "Don R. Leach" is Donald, but not "Fr. John Leach".
        could_be_forename = len(rest) < 2 or (words[at] not in stopped and len(rest[0]) == 1)
        known = self._forenames.get(words[at]) if length == 1 else None
        if known and (could_be_forename or not (known.short or known.latin)):
            return 0
        is_capitalised = words[at] not in reading.typing.lower | stopped
        if length == 1 and relation and is_capitalised and len(words[at]) < 5 and len(rest) < 3:
            return 0  # "Son Nguyen"
        reading.sex = sex or reading.sex
        reading.marks += [relation] * bool(relation)
        return length

    def _take_rank(self, reading: NameReading, word: str, rest: list[str]) -> int:
        """A rank before a name. "King" and "Pope" are surnames too, and "Earl" is a forename."""
        if word not in self._ranks or word in self._forenames or not rest or rest[0] in self._of:
            return 0
        is_surname = len(rest) == 1 and ("," in reading.words or rest[0] not in self._forenames)
        if not reading.size and (is_surname or max(map(len, rest)) == 1):
            return 0
        reading.about.append(word)
        return 1
