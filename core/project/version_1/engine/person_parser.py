"""Finding the forenames and the surname in a personal name."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from namefold.core.project.version_1.engine.forename_tables import Forename
from namefold.core.project.version_1.engine.forms import FEMALE, MALE, UNKNOWN_SEX, Form
from namefold.core.project.version_1.engine.punctuation import NUMERALS
from namefold.core.project.version_1.engine.words import Words

_SURNAME_PREFIXES = {"mc": "mc", "mac": "mc", "fitz": "fitz"}
_ARTICLES = frozenset(("the", "his", "her", "their", "an", "order"))
_MOST_WORDS = 16  # More than this is a sentence, not a name.


@dataclass
class _Reading:
    """What has been found in a name so far. `parts` are the words between commas."""

    parts: list[list[str]] = field(default_factory=lambda: [[]])
    sex: int = UNKNOWN_SEX
    marks: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)
    generations: set[str] = field(default_factory=set)


class PersonParser:
    def __init__(self, words: Words, forenames: Mapping[str, Forename]) -> None:
        self._forenames = forenames
        self._own = words.own
        self._rewrites = words.phrases("same", "ignored")
        self._leading = words.phrases("leading")
        self._titles = ((words.phrases("male_titles"), MALE), (words.phrases("female_titles"), FEMALE))
        self._relations = words.phrases("relations")
        self._generations = words.phrases("generations")
        self._trailing = words.phrases("trailing")
        self._particles = words.singles("particles")
        self._openers = self._leading.first_words.union(
            self._relations.first_words, *(titles.first_words for titles, _ in self._titles)
        )
        special = self._openers.union(
            self._own.first_words, self._rewrites.first_words, self._generations.first_words,
            self._particles, NUMERALS.keys() - set("ivx"), _ARTICLES, _SURNAME_PREFIXES, ",",
        )  # fmt: skip
        self._special = special | {word + "." for word in special}

    def parse(self, text: str) -> Form:
        """`text` comes from `words_of_people`."""
        typed = text.split()
        # Most names are a forename or an initial, and a surname.
        if len(typed) == 2 and typed[1].isalpha() and len(typed[1]) > 2 and self._special.isdisjoint(typed):
            if typed[0].isalpha():
                return Form(tuple(typed))
            if typed[0][1:] == "." and typed[0][0].isalpha():
                return Form((typed[0][0], typed[1]))
        bare = [word for word in (word.rstrip(".-") for word in typed) if word]
        words = self._rewrites.replace(self._own.replace(bare))
        reading = self._read(words, stopped={word[:-1] for word in typed if word[-1] == "."})
        if sum(map(len, reading.parts)) > _MOST_WORDS:
            return Form(())
        hyphenated = {word[:-1] for word in typed if word[-1] == "-"}
        given, surname = self._in_order(reading.parts, hyphenated)
        particle = ""
        while given and given[-1] in self._particles and (len(given) > 1 or not self._is_forename(given[0])):
            if len(given[-1]) == 1 and given[-1] + "." in typed:
                break
            particle = given.pop() + particle
        if given and (known := self._forenames.get(given[0])) and known.sex == reading.sex:
            reading.sex = UNKNOWN_SEX  # The title adds nothing to the forename.
        given = [self._abbreviated(word) if word + "." in typed else word for word in given]
        name = (*given, surname) if surname else ()
        if reading.generations:
            # As one detail, or "senior and junior" would be the full form of both.
            reading.details.append(" and ".join(sorted(reading.generations)))
        return Form(name, particle, reading.sex, tuple(reading.marks), tuple(sorted(set(reading.details))))

    def _read(self, words: list[str], stopped: set[str]) -> _Reading:
        """Sort the words into the name, what qualifies it, and what merely surrounds it."""
        reading, at, ended = _Reading(), 0, False
        while at < len(words) and (so_far := sum(map(len, reading.parts))) <= _MOST_WORDS:
            word, part = words[at], reading.parts[-1]
            length, generation = self._generations.at(words, at)
            if word == ",":
                if part:
                    reading.parts.append([])
            elif word.isdigit():
                if not ended:
                    (reading.details if so_far > 1 else reading.marks).append(word)
            elif length and so_far > (word not in stopped and length == 1):
                reading.generations.add(generation)
            elif ended or (not part and (length := self._opening(words, at, reading, stopped))):
                pass
            elif self._is_numeral(words, at, so_far):
                (reading.details if so_far > 1 else reading.marks).append(NUMERALS[word])
            elif self._is_complete(reading.parts) and self._trailing.at(words, at)[0]:
                ended = True
            else:
                part.append(word)
            at += length or 1
        return reading

    def _opening(self, words: list[str], at: int, reading: _Reading, stopped: set[str]) -> int:
        """How many words here are a title or the like. Something must follow them."""
        if words[at] not in self._openers:
            return 0
        found = [(*self._relations.at(words, at), UNKNOWN_SEX), (*self._leading.at(words, at), UNKNOWN_SEX)]
        found += [(*titles.at(words, at), sex) for titles, sex in self._titles]
        length, relation, sex = max(found, key=lambda match: (match[0], match[2]))
        rest = words[at + length :]
        if not length or (not reading.parts[0] and rest[:1] in ([], [","])):
            return 0
        if words[at] in self._forenames and words[at] in stopped and len(rest) < 2:
            return 0  # "Fr. Leach" is Francis.
        reading.sex = sex or reading.sex
        if relation:
            reading.marks.append(relation)
        return length

    def _is_numeral(self, words: list[str], at: int, so_far: int) -> bool:
        word = words[at]
        if word not in NUMERALS or not so_far or (at + 1 < len(words) and words[at + 1] not in (",", "of")):
            return False
        # I, V and X may be initials, and Xi and Vi names.
        if len(word) == 1:
            return so_far > 1 and "," not in words[:at] and len(words[at - 1]) > 1
        return word not in ("xi", "vi") or so_far > 1 or words[at - 1] in self._forenames

    def _is_complete(self, parts: list[list[str]]) -> bool:
        """Whether there is a whole name yet, so that "printer" or "Esq" would come after it."""
        first = parts[0]
        if not first or first[0] in _ARTICLES:
            return False
        if len(parts) > 1:
            return len(first) > 1 or bool(parts[1]) or first[0] in self._forenames
        return (
            len(first) > 1 and first[-1] not in self._particles and (len(first[-1]) > 1 or len(first[0]) == 1)
        )

    def _in_order(self, parts: list[list[str]], hyphenated: set[str]) -> tuple[list[str], str]:
        """The words before the surname, and the surname."""
        words, after = parts[0], parts[1] if len(parts) > 1 else []
        if not words:
            return [], ""
        if words[0] in _ARTICLES and len(words) > 2:
            return [], "".join(words[1:] if words[0] == "the" else words)  # A description, not a name.
        if after and self._is_surname_first(words, after, hyphenated):
            words = after + words
        elif len(words[0]) > 1 and not self._is_forename(words[0]) and all(len(w) == 1 for w in words[1:]):
            words = words[1:] + words[:1]
        *given, surname = words
        while given and given[-1] in hyphenated and len(given) > 1:
            surname = given.pop() + surname
        if given and given[-1] in _SURNAME_PREFIXES and len(given) > 1:
            surname = _SURNAME_PREFIXES[given.pop()] + surname
        return given, surname

    def _is_surname_first(self, before: list[str], after: list[str], hyphenated: set[str]) -> bool:
        proper = [word for word in before[:-1] if word not in self._particles and word not in hyphenated]
        if not proper:
            return True
        return not self._is_forename(before[0]) and (
            self._is_forename(after[0]) or len(after) < 3 > len(before)
        )

    def _is_forename(self, word: str) -> bool:
        return len(word) == 1 or word in self._forenames

    def _abbreviated(self, word: str) -> str:
        """Keep the stop, unless it is plain what the word is: "An." may be Andrew, but "Giles." is Giles."""
        known = self._forenames.get(word)
        return word if len(word) == 1 or (known and (known.short or len(word) > 3)) else word + "."
