"""What tells namesakes apart by their order: "II", "Fourth Earl", "the younger"."""

from namefold.core.names.people.name_order import NameOrder
from namefold.core.names.people.reading import NameReading
from namefold.core.names.punctuation import NUMERALS
from namefold.core.names.words import Words

_LONGEST_ABBREVIATION = 3
_NEVER_NAMES = ("ii", "iii")


class Numbering:
    def __init__(self, words: Words, order: NameOrder) -> None:
        self._order, self._forenames = order, words.forenames
        self._generations, self._ordinals = words.phrases("generations"), words.phrases("ordinals")
        self._relations = words.phrases("relations")
        self._ranks, self._of = words.singles("ranks"), words.singles("of")

    def take_number(self, reading: NameReading, at: int) -> int:
        """After a single name a number is a mark, since "Henry" is no short form of "Henry II"."""
        words = reading.words
        if words[at].isdigit():
            number = words[at]
        elif self._is_numeral(reading, at):
            number = NUMERALS[words[at]]
        else:
            number = self._ordinals.at(words, at)[1]
            after_article = len(reading.part) > 1 and self._order.is_description(reading.part[-1:])
            if not number or not (after_article or self._ranks.intersection(words[at + 1 : at + 2])):
                return 0
            del reading.part[len(reading.part) - after_article :]
        is_single = reading.size <= 1 and not self._is_inner(reading, at)
        (reading.marks if is_single else reading.details).append(number)
        return 1

    def take_generation(self, reading: NameReading, at: int) -> int:
        words, typing = reading.words, reading.typing
        length, generation = self._generations.at(words, at)
        if not length or not reading.size or self._relations.at(words, at)[0] > length:
            return 0
        phrase = words[at : at + length]
        is_short = length == 1 and len(phrase[0]) <= _LONGEST_ABBREVIATION
        if max(map(len, phrase)) == 1:
            holds = phrase[0] in typing.lower  # "Holbein d. J." but not "Holbein, D. J."
        elif phrase[-1] in typing.lower or self._order.is_description(phrase):
            holds = True
        elif reading.size == 1 and reading.part and self._order.is_forename(reading.part[0]):
            # "John Senior" and "Jan de Jonge" have surnames.
            holds = is_short and (phrase[0] in typing.stopped or len(phrase[0]) == 2)
        else:
            is_last = at + length == reading.end_of_part(at) or words[at + length] in typing.lower
            holds = is_short or is_last or not reading.part
        if holds:
            reading.generations.add(generation)
        return length * holds

    def _ends_name(self, word: str) -> bool:
        return word in (",", ";") or word in self._of or word in self._ranks

    def _is_inner(self, reading: NameReading, at: int) -> bool:
        """Whether it is a numeral between a forename and a surname, as in "Charles IX Valois"."""
        words = reading.words
        if not 0 < at < len(words) - 1 or words[at] not in NUMERALS or self._ends_name(words[at + 1]):
            return False
        return len(words[at]) > 1 and words[at - 1] in self._forenames

    def _is_numeral(self, reading: NameReading, at: int) -> bool:
        words, size = reading.words, reading.size
        word, following = words[at], words[at + 1] if at + 1 < len(words) else ","
        if word not in NUMERALS or not size:
            return False
        if words[at - 1] == "," and word in _NEVER_NAMES:
            return True  # "Gray, II Hugh"
        if not self._ends_name(following):
            return self._is_inner(reading, at)
        if word == "i" and words[at - 1] == "," and len(reading.parts) > 2:
            return word not in reading.typing.stopped  # "Gray, Hugh, I"
        # I, V and X may be initials, and Xi and Vi names.
        is_regnal = size == 1 and (words[at - 1] in self._forenames or not self._ranks.isdisjoint(words))
        if len(word) == 1:
            return "," not in words[:at] and len(words[at - 1]) > 1 and (size > 1 or is_regnal)
        return word not in ("xi", "vi") or size > 1 or is_regnal
