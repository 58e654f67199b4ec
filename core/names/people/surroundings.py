"""Telling a personal name from the words around it."""

from namefold.core.names.people.descriptions import Descriptions
from namefold.core.names.people.name_order import NameOrder
from namefold.core.names.people.numbering import Numbering
from namefold.core.names.people.partners import NamePartners
from namefold.core.names.people.reading import NameReading, Typing
from namefold.core.names.people.titles import Titles
from namefold.core.names.punctuation import NUMERALS
from namefold.core.names.words import Words


class NameSurroundings:
    """Offers each word to some readers in turn. A reader gives the number of words that it has taken."""

    def __init__(self, words: Words, order: NameOrder) -> None:
        self._order, self._titles = order, Titles(words, order)
        self.descriptions = Descriptions(words, order, self._titles)
        numbering, partners = (
            Numbering(words, order),
            NamePartners(words, order, self._titles, self.descriptions),
        )
        self._readers = (
            numbering.take_number,
            numbering.take_generation,
            partners.take_second,
            self.descriptions.take,
            self._titles.take,
            partners.take_body,
        )
        self.words = words.phrases(
            "leading", "trailing", "male_titles", "female_titles", "relations", "successors", "generations",
            "ordinals", "roles", "aliases", "bodies", "ranks", "agents",
        ).first_words.union(partners.conjunctions, NUMERALS, ",")  # fmt: skip
        """Those that may be something other than a word of the name."""

    def read(self, words: list[str], typing: Typing) -> NameReading:
        reading = NameReading(words, typing)
        statement = self._titles.statement(reading)
        reading.about += self.descriptions.telling(statement)
        at = len(statement)
        while at < len(words):
            if words[at] == ",":
                reading.parts += [[]] * bool(reading.part)
            elif length := self._take(reading, at):
                at += length - 1
            else:
                reading.part.append(words[at])
            at += 1
        return reading

    def _take(self, reading: NameReading, at: int) -> int:
        word = reading.words[at]
        if len(reading.parts) == 1 and self._order.is_description(reading.part):
            return 0
        if word in self.words or word.isdigit():
            for reader in self._readers:
                if length := reader(reading, at):
                    return length
        return self.descriptions.take_unlisted(reading, at) if len(reading.parts) > 1 else 0
