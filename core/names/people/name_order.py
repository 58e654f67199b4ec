"""Which of the words of a personal name are the forenames, and which is the surname."""

from typing import NamedTuple

from namefold.core.names.forms import MALE
from namefold.core.names.people.reading import Typing
from namefold.core.names.words import Words


class Name(NamedTuple):
    given: list[str]
    particle: str
    surname: str


class NameOrder:
    def __init__(self, words: Words) -> None:
        self._forenames, self._surname_first = words.forenames, words.surname_first
        self._filiation = frozenset(word for word in words.singles("filiation") if len(word) > 1)
        self.particles = dict.fromkeys(self._filiation, "ibn")
        self.particles |= {word: word for word in words.singles("particles")}
        self._descriptions = words.singles("descriptions")
        self._patronymics = words.suffixes("patronymics")
        # Only a language that often puts the surname first can tell so by its ending.
        self._surname_endings = words.suffixes("surname_endings") if self._patronymics else ()
        self._oblique = dict(
            sorted(words.endings.get("oblique_surnames", ()), key=lambda pair: -len(pair[0]))
        )
        self._womens = {ending for ending, _ in words.endings.get("gendered_surnames", ())}
        self._forename_cases = words.endings.get("forename_cases", ())
        self.oblique_endings = tuple(self._oblique)

    def is_forename(self, word: str) -> bool:
        return len(word) == 1 or word in self._forenames

    def is_description(self, words: list[str]) -> bool:
        """Whether the words describe somebody, as "the master of the guild" does, and name nobody."""
        return bool(words) and words[0] in self._descriptions

    def is_particle(self, word: str, stopped: frozenset[str]) -> bool:
        return word in self.particles and (len(word) > 1 or word not in stopped)

    def is_inverted(self, before: list[str], after: list[str], typing: Typing) -> bool:
        """Whether the words before a comma are the surname, and those after it the forenames."""
        if len(before) > 1 and self.is_description(before):
            return False
        proper = [
            word
            for word in before[:-1]
            if not self.is_particle(word, typing.stopped) and word not in typing.hyphenated
        ]
        if not proper or not self._filiation.isdisjoint(before + after):
            return True
        if not self.is_forename(before[0]):
            return self.is_forename(after[0]) or len(before) <= 3 >= len(after)
        return len(before[0]) > 1 and all(self.is_forename(word) or word in self.particles for word in after)

    def surname_leads(self, words: list[str]) -> bool:
        """Whether a name with no comma has its surname first."""
        first, second = words[0], words[1]
        if len(first) == 1 or first in self.particles:
            return False
        if len(second) == 1 and all(len(word) == 1 for word in words[2:]):
            return first not in self._forenames or self._surname_first
        if first in self._forenames and not (self._surname_first and second in self._forenames):
            return False
        if self._surname_first:
            return True
        if (
            len(words) == 3
            and words[2].endswith(self._patronymics)
            and not second.endswith(self._patronymics)
        ):
            return len(second) > 1
        return len(words) == 2 and second in self._forenames and first.endswith(self._surname_endings)

    def name_of(self, words: list[str], inverted: bool, typing: Typing) -> Name:
        """`words` are in their natural order if they have been `inverted`."""
        stopped, hyphenated = typing.stopped, typing.hyphenated
        if self.is_description(words) and len(words) > 2:
            return Name([], "", "".join(words[1:] if words[0] in self.particles else words))
        if not inverted and self._is_reversed(words):
            words = words[::-1]
        elif not inverted and len(words) > 1:
            length = 1
            while length < len(words) - 1 and (
                words[length - 1] in hyphenated
                or (self._surname_first and words[length - 1] in self.particles)
            ):
                length += 1
            if self.surname_leads(["".join(words[:length]), *words[length:]]):
                words = words[length:] + words[:length]
        *given, surname = words
        while len(given) > 1 and given[-1] in hyphenated and given[-1] not in self.particles:
            surname = given.pop() + surname
        if len(given) > 1 and given[-1] == surname and inverted:
            given.pop()  # "Byron, George Gordon Byron"
        particle = ""
        while (
            given
            and self.is_particle(given[-1], stopped)
            and (len(given) > 1 or given[0] not in self._forenames)
        ):
            particle = self.particles[given.pop()] + particle
        given[1:] = [word for word in given[1:] if len(word) == 1 or word not in self.particles]
        if len(given) > 1 and given[0] in self._filiation and given[0] not in self._forenames:
            del given[0]
        return self._undeclined(Name(given, particle, surname))

    def _is_reversed(self, words: list[str]) -> bool:
        """Whether the surname comes first and the forename last, with the father's name between."""
        if len(words) != 3 or words[0] in self._forenames or not words[1].endswith(self._patronymics):
            return False
        known = self._forenames.get(words[2])
        return len(words[0]) > 1 and known is not None and not known.latin

    def _undeclined(self, name: Name) -> Name:
        """The name in the nominative. A woman's ending is undone only after a man's declined forename."""
        ending = next(filter(name.surname.endswith, self.oblique_endings), None)
        if ending is None or len(name.surname) < len(ending) + 2:
            return name
        known = self._forenames.get(name.given[0]) if name.given else None
        if ending in self._womens and not (known and known.latin and known.sex == MALE):
            return name
        surname = name.surname.removesuffix(ending) + self._oblique[ending]
        is_man = not surname.endswith(tuple(self._womens))
        return Name([self.nominative(word, is_man) for word in name.given], name.particle, surname)

    def nominative(self, word: str, is_man: bool) -> str:
        for nominative, ending in self._forename_cases:
            stem = word.removesuffix(ending) + nominative
            known = self._forenames.get(stem) if word.endswith(ending) else None
            if known and not known.latin and (known.sex == MALE) == is_man:
                return stem
        if ending := next(filter(word.endswith, self.oblique_endings), ""):
            return word.removesuffix(ending) + self._oblique[ending]
        return word
