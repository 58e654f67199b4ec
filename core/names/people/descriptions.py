"""What is said of a person after the name, or in brackets: an office, a relative, another name."""

from namefold.core.names.forms import FEMALE, MALE
from namefold.core.names.people.name_order import NameOrder
from namefold.core.names.people.reading import NameReading, between_commas
from namefold.core.names.people.titles import Titles
from namefold.core.names.punctuation import NUMERALS
from namefold.core.names.words import Words


class Descriptions:
    def __init__(self, words: Words, order: NameOrder, titles: Titles) -> None:
        self._order, self._titles = order, titles
        self._forenames, self._historic = words.forenames, words.preset.historic
        self._relations, self._successors = words.phrases("relations"), words.phrases("successors")
        self._generations, self._bodies = words.phrases("generations"), words.phrases("bodies")
        self._roles, self._aliases = words.phrases("roles", "leading"), words.phrases("aliases")
        self._trailing = words.phrases("trailing")
        self._ranks, self._of = words.singles("ranks"), words.singles("of")
        self._empty = words.singles("leading", "trailing", "descriptions", "particles", "conjunctions") | {
            ",",
            ";",
        }

    def take(self, reading: NameReading, at: int) -> int:
        if not reading.size:
            return 0
        end = reading.end_of_part(at)
        words = reading.words[at:end]
        if not words:
            return 0
        if self._take_rank(reading, words) or self._take_successor(reading, words):
            return len(words)
        is_lower = words[0] in reading.typing.lower
        is_forename = words[0] in self._forenames and not is_lower and words[0] not in reading.typing.stopped
        if is_forename or not self._is_complete(reading):
            return 0
        if self._take_relation(reading, words) or self._take_listed(reading, words, reading.part):
            return len(words)
        if self._trailing.at(words, 0)[0]:
            self._take_rest(reading, at)
            return len(reading.words) - at
        return 0

    def take_unlisted(self, reading: NameReading, at: int) -> int:
        """Words in lower case after a whole name and a comma describe the person, in any language."""
        words = reading.words[at : reading.end_of_part(at)]
        first = next((word for word in words if word not in self._order.particles), "")
        if reading.part or first not in reading.typing.lower or first in self._forenames or len(first) < 2:
            return 0
        if not reading.size or not self._is_complete(reading):
            return 0
        self._tell(reading, words)
        return len(words)

    def read_aside(self, reading: NameReading, aside: list[str], is_last: bool) -> None:
        """Words in brackets. After the name they tell namesakes apart; within it they are another name."""
        for words in between_commas(aside):
            length, sex = self._titles.at(words, 0)
            mark = self._successors.whole(words) or self._bodies.whole(words)
            if mark := mark or self._relations.whole(words) * (len(words) > 1):
                reading.marks.append(mark)
            elif length == len(words):
                reading.sex = sex
            elif generation := self._generations.whole(words):
                reading.generations.add(generation)
            elif self._take_listed(reading, words, []):
                pass
            elif is_last:
                reading.details += [NUMERALS.get(word, word) for word in self.telling(words)]
            else:
                reading.about += self.telling(words)

    def telling(self, words: list[str]) -> list[str]:
        """The words without those that say nothing of who is meant."""
        return [word for word in words if word not in self._empty]

    def _take_rank(self, reading: NameReading, words: list[str]) -> bool:
        is_complete = self._is_complete(reading)
        if words[0] not in self._ranks or (reading.part and not is_complete):
            return False
        if len(words) > 1:
            holds = words[1] in self._of or (words[0] in reading.typing.lower and not reading.part)
        elif reading.part:
            holds = bool(reading.marks) or words[0] in reading.typing.lower
        else:
            holds = is_complete or words[0] not in self._forenames
        if holds:
            reading.about.append(words[0])
            self._tell(reading, words[1:])
        return holds

    def _take_successor(self, reading: NameReading, words: list[str]) -> bool:
        successor = self._successors.whole(words)
        holds = bool(successor) and (len(words) > 1 or not reading.part or self._is_complete(reading))
        reading.marks += [successor] * holds
        return holds

    def _take_relation(self, reading: NameReading, words: list[str]) -> bool:
        """In "Ann Gray, widow of John" Ann is meant, but in "Gray, John, widow of" John is not."""
        length, relation = self._relations.at(words, 0)
        is_plain = length > 1 or not reading.part or words[0] in reading.typing.lower
        if not length or not (is_plain or self._trailing.at(words, 0)[0]):
            return False
        named = (self._forenames.get(word) for part in reading.parts for word in part[:1])
        sex = next((known.sex for known in named if known), 0)
        if length == len(words) and (length > 1 or (relation in ("widow", "wife") and sex == MALE)):
            reading.marks.append(relation)
        else:
            reading.about += self.telling([relation])
            self._tell(reading, words[length:])
        return True

    def _take_listed(self, reading: NameReading, words: list[str], before: list[str]) -> bool:
        """An alias, or a role such as "editor". `before` are the words that it directly follows."""
        alias, role = self._aliases.at(words, 0)[0], self._roles.at(words, 0)[0]
        is_lower = words[0] in reading.typing.lower
        if len(words[0]) == 1 and not is_lower:
            return False  # They are initials.
        if 0 < alias < len(words):
            self._tell(reading, words[alias:])
            return True
        # "Mary Ann Binder" has a surname.
        is_surname = not is_lower and bool(before) and self._order.is_forename(before[-1])
        if role == len(words) and not is_surname:
            reading.about += self.telling(words)
            return True
        return False

    def _take_rest(self, reading: NameReading, at: int) -> None:
        """The name has ended, though a generation or a woman's title may still follow."""
        for words in between_commas(reading.words[at:]):
            if generation := self._generations.whole(words[-2:]) or self._generations.whole(words[-1:]):
                reading.generations.add(generation)
            elif words[0] in self._of:
                self._tell(reading, words)
            elif self._titles.at(words, 0) == (len(words), FEMALE) and not self._trailing.at(words, 0)[0]:
                reading.sex = FEMALE
            else:
                reading.about += self.telling(words)

    def _is_complete(self, reading: NameReading) -> bool:
        """Whether there is a whole name yet, so that "printer" or "Esq" would come after it."""
        first, stopped = reading.parts[0], reading.typing.stopped
        proper = [word for word in first if not self._order.is_particle(word, stopped)]
        if reading.marks and reading.marks[-1].isdigit():
            return True
        if len(reading.parts) > 1:
            return len(proper) > 1 or bool(reading.parts[1]) or first[0] in self._forenames
        ends_well = first[-1] in proper and (len(first[-1]) > 1 or len(first[0]) == 1)
        return len(first) > 1 and ends_well

    def _tell(self, reading: NameReading, words: list[str]) -> None:
        """Note words that tell namesakes apart. In old spelling they vary too much to be held to."""
        (reading.about if self._historic else reading.details).extend(self.telling(words))
