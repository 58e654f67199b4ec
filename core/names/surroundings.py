"""Telling a personal name from the words around it: titles, offices, relatives, an address."""

from dataclasses import dataclass, field

from namefold.core.names.forms import FEMALE, MALE, UNKNOWN_SEX
from namefold.core.names.name_order import NameOrder
from namefold.core.names.punctuation import NUMERALS
from namefold.core.names.words import Words

COUPLE = "and spouse"
_LONGEST_ABBREVIATION = 3


@dataclass
class Reading:
    """What has been found in a name so far. `parts` are the name's own words, between commas.

    `second` holds the words of a second name, which have not been read.
    """

    stopped: set[str]
    parts: list[list[str]] = field(default_factory=lambda: [[]])
    sex: int = UNKNOWN_SEX
    marks: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    generations: set[str] = field(default_factory=set)
    about: list[str] = field(default_factory=list)
    second: list[str] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(map(len, self.parts))


class Surroundings:
    """Each `_take…` method gives the number of words that it has dealt with."""

    def __init__(self, words: Words, order: NameOrder) -> None:
        self._order, self._forenames, self._historic = order, words.forenames, words.preset.historic
        self._leading, self._trailing = words.phrases("leading"), words.phrases("trailing")
        self._titles = ((words.phrases("male_titles"), MALE), (words.phrases("female_titles"), FEMALE))
        self._relations, self._successors = words.phrases("relations"), words.phrases("successors")
        self._generations, self._ordinals = words.phrases("generations"), words.phrases("ordinals")
        self._roles, self._aliases = words.phrases("roles"), words.phrases("aliases")
        self._bodies = words.phrases("bodies")
        self._ranks, self._of, self._agents = map(words.singles, ("ranks", "of", "agents"))
        self._and = words.singles("conjunctions") | {"and", ";"}
        self._empty = words.singles("leading", "descriptions", "of", "particles") | self._and | {","}
        self.words = words.phrases(
            "leading", "trailing", "male_titles", "female_titles", "relations", "successors", "generations",
            "ordinals", "roles", "aliases", "bodies", "ranks", "agents",
        ).first_words.union(self._and, NUMERALS, ",")  # fmt: skip
        """Those that may be something other than a word of the name."""

    def read(self, words: list[str], stopped: set[str]) -> Reading:
        reading = Reading(stopped)
        at = self._take_statement(words, reading)
        while at < len(words):
            word, length = words[at], 0
            if word == ",":
                length = 1
                if reading.parts[-1]:
                    reading.parts.append([])
            elif word in self.words or word.isdigit():
                length = (
                    self._take_number(words, at, reading)
                    or self._take_generation(words, at, reading)
                    or self._take_second(words, at, reading)
                    or self._take_description(words, at, reading)
                    or self._take_opening(words, at, reading)
                    or self._take_body(words, at, reading)
                )
            if not length:
                reading.parts[-1].append(word)
            at += length or 1
        return reading

    def read_aside(self, words: list[str], reading: Reading, is_last: bool) -> None:
        """Words in brackets. After the name they tell namesakes apart; within it they are another name."""
        for at, part in enumerate(_between_commas(words)):
            length, successor = self._successors.at(part, 0)
            relation = self._relations.at(part, 0)
            if length == len(part):
                reading.marks.append(successor)
            elif relation[0] == len(part) > 1:
                reading.marks.append(relation[1])
            elif sex := next((sex for titles, sex in self._titles if titles.at(part, 0)[0] == len(part)), 0):
                reading.sex = sex
            elif (generation := self._generations.at(part, 0))[0] == len(part):
                reading.generations.add(generation[1])
            elif (body := self._bodies.at(part, 0))[0] == len(part) and not at:
                reading.marks.append(body[1])
            elif length := self._aliases.at(part, 0)[0]:
                self._tell(part[length:], reading)
            elif len(part) in (self._roles.at(part, 0)[0], self._leading.at(part, 0)[0]) or not is_last:
                reading.about += self._full(part)
            else:
                reading.details += [NUMERALS.get(word, word) for word in self._full(part)]

    def _take_statement(self, words: list[str], reading: Reading) -> int:
        """The words up to "by" in "illustrated by Ann Gray" and "In Fleet Street by Ann Gray"."""
        if self._agents.isdisjoint(words[1:-1]) or self._order.is_forename(words[0]):
            return 0
        at = next(at for at in range(1, len(words)) if words[at] in self._agents)
        if self._leading.at(words, 0)[0] and not self._trailing.at(words, 0)[0] and at > 1:
            return 0
        is_verb = words[at - 1].endswith("ed") and (
            at == 1 or not any(map(self._order.is_forename, words[:at]))
        )
        is_place = bool(self._trailing.at(words, 0)[0]) and not any(
            word in self._forenames for word in words[1:2]
        )
        if not (is_verb or is_place or at == 1) or (at == 1 and self._historic and not is_verb):
            return 0
        reading.about += self._full(words[:at])
        return at + 1

    def _take_number(self, words: list[str], at: int, reading: Reading) -> int:
        word, following, size = words[at], words[at + 1 : at + 2], reading.size
        if word.isdigit():
            number = word
        elif (number := self._ordinals.at(words, at)[1]) and (
            self._ranks.intersection(following) or (size and words[at - 1] == "the")
        ):
            if reading.parts[-1][-1:] == ["the"]:
                reading.parts[-1].pop()
        elif self._is_numeral(words, at, size):
            number = NUMERALS[word]
        else:
            return 0
        (reading.details if reading.size > 1 else reading.marks).append(number)
        return 1

    def _is_numeral(self, words: list[str], at: int, size: int) -> bool:
        word, following = words[at], words[at + 1] if at + 1 < len(words) else ","
        if (
            word not in NUMERALS
            or not size
            or not (following == "," or following in self._of or following in self._ranks)
        ):
            return False
        # I, V and X may be initials, and Xi and Vi names.
        is_regnal = size == 1 and (words[at - 1] in self._forenames or not self._ranks.isdisjoint(words))
        if len(word) == 1:
            return "," not in words[:at] and len(words[at - 1]) > 1 and (size > 1 or is_regnal)
        return word not in ("xi", "vi") or size > 1 or is_regnal

    def _take_generation(self, words: list[str], at: int, reading: Reading) -> int:
        length, generation = self._generations.at(words, at)
        if not length or not reading.size or self._relations.at(words, at)[0] > length:
            return 0
        phrase, part = words[at : at + length], reading.parts[-1]
        is_short = (
            length == 1 and len(phrase[0]) <= _LONGEST_ABBREVIATION and words[at] not in self._forenames
        )
        if max(map(len, phrase)) == 1 and (
            reading.size < 2 or (part and len(reading.parts) > 1) or len(words[at - 1]) == 1 > (not part)
        ):
            return 0  # They are initials.
        if at + length < len(words) and words[at + length] not in self.words and part and not is_short:
            return 0
        # "John Senior" and "Jan de Jonge" have surnames.
        is_surname = reading.size == 1 and part and self._order.is_forename(part[0]) and phrase[0] != "the"
        if is_surname and not (is_short and (words[at] in reading.stopped or len(words[at]) == 2)):
            return 0
        reading.generations.add(generation)
        return length

    def _take_second(self, words: list[str], at: int, reading: Reading) -> int:
        """What follows "and" or a semicolon: a partner, a wife, "and Co."."""
        if words[at] not in self._and or self._trailing.at(words, at)[0] > 1:
            return 0
        rest = words[at + 1 :]
        title = max((titles.at(rest, 0)[0] for titles, _ in self._titles), default=0) if rest else 0
        if title and not reading.parts[-1] and at and words[at - 1] not in (",", ";"):
            reading.marks.append(COUPLE)
            return 1 + title
        if not reading.size:
            return 0 if rest and not self._historic and words[at] != ";" else 1
        if self._order.is_description(reading.parts[0]):
            return 0
        if rest and self._generations.at(rest, 0)[0]:
            return 1
        if words[at] == ";" and (not rest or (reading.size == 1 and all(map(self._order.is_forename, rest)))):
            reading.parts.append([])
            return 1
        while rest and (length := self._leading.at(rest, 0)[0] or int(rest[0] in (",", "and"))):
            rest = rest[length:]
        if not rest:
            pass
        elif len(rest) == title or self._relations.at(rest[-1:], 0)[1] in ("wife", "husband"):
            reading.marks.append(COUPLE)
        elif (body := self._bodies.at(rest, 0))[0]:
            reading.marks.append(f"and {body[1]}")
            reading.about += self._full(rest[body[0] :])
        elif (self._trailing.at(rest, 0)[0] and not title) or self._roles.at(rest, 0)[0] == len(rest):
            reading.about += self._full(rest)
        else:
            reading.second = rest
        return len(words) - at

    def _take_description(self, words: list[str], at: int, reading: Reading) -> int:
        """What says more of somebody who has been named: an office, a relative, another name."""
        word, part = words[at], reading.parts[-1]
        if not reading.size or self._order.is_description(reading.parts[0]):
            return 0
        end = words.index(",", at) if "," in words[at:] else len(words)
        is_complete = self._is_complete(reading)
        if word in self._ranks and (not part or is_complete or reading.marks):
            has_land = at + 1 < end and words[at + 1] in self._of
            if has_land or (
                at + 1 == end and (not part or reading.marks) and (is_complete or word not in self._forenames)
            ):
                reading.about.append(word)
                self._tell(words[at + 1 : end], reading)
                return end - at
        length, successor = self._successors.at(words, at)
        if length and at + length == end and (not part or length > 1):
            reading.marks.append(successor)
            return length
        if not is_complete or (word in self._forenames and word not in reading.stopped):
            return 0
        length, relation = self._relations.at(words, at)
        if length and (length > 1 or not part or at + 1 < end or self._trailing.at(words, at)[0]):
            named = (
                self._forenames.get(reading.parts[len(reading.parts[0]) == 1 < len(reading.parts)][0])
                if all(reading.parts[:2])
                else None
            )
            is_other = length > 1 or (
                relation in ("widow", "wife") and named is not None and named.sex == MALE
            )
            if at + length == end and is_other:
                reading.marks.append(relation)
            else:
                reading.about.append(relation)
                self._tell(words[at + length : end], reading)
            return end - at
        length = self._aliases.at(words, at)[0]
        if length and at + length < end and not self._are_initials(words[at : at + length], reading):
            self._tell(words[at + length : end], reading)
            return end - at
        length = self._roles.at(words, at)[0]
        if (
            length
            and at + length == end
            and not (part and self._order.is_forename(part[-1]))
            and not self._are_initials(words[at:end], reading)
        ):
            reading.about += self._full(words[at:end])
            return length
        if self._trailing.at(words, at)[0]:
            return self._take_rest(words, at, reading)
        return 0

    def _take_rest(self, words: list[str], start: int, reading: Reading) -> int:
        """The name has ended, though a generation or a woman's title may still follow."""
        for part in _between_commas(words[start:]):
            length, generation = self._generations.at(part, len(part) - 1)
            if length or (found := self._generations.at(part, 0))[0] > 1:
                reading.generations.add(generation or found[1])
            elif part[0] in self._of:
                self._tell(part, reading)
            elif self._titles[1][0].at(part, 0)[0] == len(part) and not self._trailing.at(part, 0)[0]:
                reading.sex = FEMALE
            else:
                reading.about += self._full(part)
        return len(words) - start

    def _take_opening(self, words: list[str], at: int, reading: Reading) -> int:
        """A title or the like, at the start or after a comma. Something must follow it."""
        if reading.parts[-1]:
            return 0
        word = words[at]
        found = [
            (*lists.at(words, at), UNKNOWN_SEX)
            for lists in (self._relations, self._successors, self._leading)
        ]
        found += [(*titles.at(words, at), sex) for titles, sex in self._titles]
        length, relation, sex = max(found, key=lambda match: (match[0], match[2]))
        rest = (
            next(iter(_between_commas(words[at + (length or 1) :])), [])
            if words[at + (length or 1) :][:1] != [","]
            else []
        )
        if not length:
            return self._take_rank(word, rest, words, reading)
        if not reading.size and not rest:
            return 0
        if (
            length == 1
            and word in self._forenames
            and not sex * (word not in reading.stopped and len(word) > 3)
        ):
            # "Fr. Leach" is Francis and "Don Leach" is Donald, but not "Fr. John Leach".
            if len(rest) < 2 or (word not in reading.stopped and len(rest[0]) == 1):
                return 0
        elif (
            length == 1
            and relation
            and len(word) < 5
            and not self._order.is_forename(rest[0] if rest else "")
        ):
            return 0
        reading.sex = sex or reading.sex
        if relation:
            reading.marks.append(relation)
        return length

    def _take_rank(self, word: str, rest: list[str], words: list[str], reading: Reading) -> int:
        """A rank before a name. "King" and "Pope" are surnames too, and "Earl" is a forename."""
        if word not in self._ranks or word in self._forenames or not rest or rest[0] in self._of:
            return 0
        if not reading.size and (
            ("," in words and len(rest) == 1) or (len(rest) == 1 and rest[0] not in self._forenames)
        ):
            return 0
        if not reading.size and all(len(one) == 1 for one in rest):
            return 0
        reading.about.append(word)
        return 1

    def _take_body(self, words: list[str], at: int, reading: Reading) -> int:
        """A word such as "Trust", which makes the name that of a body."""
        length, body = self._bodies.at(words, at)
        part = reading.parts[-1]
        if not length or not reading.size or self._order.is_description(reading.parts[0]):
            return 0
        if (
            reading.size == 1
            and (self._order.is_forename(part[0]) if part else words[at] in self._forenames)
            and len(body) < 6
        ):
            return 0  # "John Press"
        if part and len(part[-1]) == 1 < len(part[0]) and at + length == len(words) and len(body) < 6:
            return 0
        reading.marks.append(body)
        return length

    def _is_complete(self, reading: Reading) -> bool:
        """Whether there is a whole name yet, so that "printer" or "Esq" would come after it."""
        first, particles = reading.parts[0], self._order.particles
        if len(reading.parts) > 1:
            proper = sum(word not in particles for word in first)
            return proper > 1 or bool(reading.parts[1]) or first[0] in self._forenames or bool(reading.marks)
        if reading.marks and reading.marks[-1].isdigit():
            return True
        return (
            len(first) > 1
            and (first[-1] not in particles or len(first[-1]) == 1)
            and (len(first[-1]) > 1 or len(first[0]) == 1)
        )

    def _are_initials(self, words: list[str], reading: Reading) -> bool:
        return max(map(len, words)) == 1 and len(reading.parts) == 2 and len(reading.parts[0]) == 1

    def _tell(self, words: list[str], reading: Reading) -> None:
        """Note words that tell namesakes apart."""
        (reading.about if self._historic else reading.details).extend(self._full(words))

    def _full(self, words: list[str]) -> list[str]:
        return [word for word in words if word not in self._empty]


def _between_commas(words: list[str]) -> list[list[str]]:
    return [part.split() for part in " ".join(words).replace(";", ",").split(",") if part.strip()]
