"""The form of a personal name."""

from namefold.core.names.affixes import Affixes
from namefold.core.names.forms import UNKNOWN_SEX, Form
from namefold.core.names.life_dates import DateReader, LifeDates
from namefold.core.names.name_order import Name, NameOrder
from namefold.core.names.surroundings import COUPLE, Reading, Surroundings
from namefold.core.names.syllables import Syllables
from namefold.core.names.words import Words

_MOST_WORDS = 16  # More than this is a sentence, not a name.
_MOST_ABOUT = 6
_NO_DATES = LifeDates()

Aside = tuple[list[str], bool]
"""Words in brackets, and whether they come after the name."""


class PersonParser:
    def __init__(self, words: Words) -> None:
        self._forenames, self._own = words.forenames, words.own
        self._rewrites = words.phrases("same", "ignored")
        self._affixes, self._syllables = Affixes(words), Syllables(words)
        self._dates, self._order = DateReader(words), NameOrder(words)
        self._surroundings = Surroundings(words, self._order)
        self._special = self._surroundings.words.union(
            self._own.first_words, self._rewrites.first_words, self._order.particles, self._affixes.words,
            self._syllables.surnames, words.singles("descriptions"),
        )  # fmt: skip
        self._starts = self._affixes.starts
        self._ends = self._affixes.ends + self._order.oblique_endings

    def parse(self, text: str) -> Form:
        """`text` comes from `words_of_people`."""
        typed = text.split()
        return self._plain(typed) or self._parse(typed)

    def _plain(self, typed: list[str]) -> Form | None:
        """The form of a name that is only forenames or initials and a surname, as most are."""
        if not 0 < len(typed) <= 3 or not self._special.isdisjoint(typed):
            return None
        words = typed
        for at, word in enumerate(typed):
            if not word.isalpha():
                if len(word) != 2 or word[1] != "." or not word[0].isalpha():
                    return None
                words = [*words[:at], word[0], *words[at + 1 :]]
            elif word.endswith(self._ends) or word.startswith(self._starts):
                return None
        if len(words[-1]) < 3 or (len(words) > 1 and self._order.surname_leads(words)):
            return None
        return Form(tuple(words))

    def _parse(self, typed: list[str]) -> Form:
        dates = _NO_DATES
        if any(word[0].isdigit() for word in typed):
            typed, dates = self._dates.take(typed)
        typed, asides = _without_asides(typed)
        stopped = {word[:-1] for word in typed if word[-1] == "."}
        words = self._standard(typed)
        if not self._syllables.surnames.keys().isdisjoint(words) and (
            form := self._syllabic(typed, words, asides, dates)
        ):
            return form
        hyphenated = {word[:-1] for word in self._affixes.unlinked(typed) if word[-1] == "-"}
        asides = [(self._standard(aside), is_last) for aside, is_last in asides]
        if not words and asides:
            words = asides.pop(0)[0]
        return self._form(self._surroundings.read(words, stopped), hyphenated, asides, dates)

    def _standard(self, typed: list[str]) -> list[str]:
        bare = self._own.replace([word for one in typed if (word := one.rstrip(".-"))])
        if self._own.first_words.isdisjoint(word.rstrip(".-") for word in typed):
            bare = [word for one in self._affixes.unlinked(typed) if (word := one.rstrip(".-"))]
        return self._affixes.joined(self._affixes.all_respelled(self._rewrites.replace(bare)))

    def _syllabic(
        self, typed: list[str], words: list[str], asides: list[Aside], dates: LifeDates
    ) -> Form | None:
        """Its syllables are details too, because one letter makes another name."""
        while typed[-1] == ",":
            typed = typed[:-1]
        name = (
            self._syllables.read(typed)
            if self._own.first_words.isdisjoint(w.rstrip("-") for w in typed)
            else None
        )
        if name is None:
            return None
        about = tuple(word.rstrip(".-") for aside, _ in asides for word in aside if word[0].isalnum())
        return Form(name, "", UNKNOWN_SEX, (), tuple(sorted(set(name))), *dates, about)

    def _form(self, reading: Reading, hyphenated: set[str], asides: list[Aside], dates: LifeDates) -> Form:
        if not reading.size or reading.size > _MOST_WORDS:
            return Form(())
        words, *others = filter(None, reading.parts)
        inverted = bool(others) and self._order.is_inverted(words, others[0], hyphenated)
        if inverted:
            words = others.pop(0) + words
        name = self._order.name_of(words, inverted, reading.stopped, hyphenated)
        for aside, is_last in asides:
            if fuller := _fuller_forenames(aside, name):
                name = name._replace(given=fuller)
            elif aside:
                self._surroundings.read_aside(aside, reading, is_last)
        if others and not reading.second and len(others[0]) > 1 and self._order.is_forename(others[0][0]):
            reading.second = others.pop(0)
        unread = [word for part in others for word in part if word not in self._order.particles]
        if reading.second:
            name = self._with_second(name, reading, hyphenated, unread)
        known = self._forenames.get(name.given[0]) if name.given else None
        if COUPLE in reading.marks or (known and known.sex == reading.sex):
            reading.sex = UNKNOWN_SEX  # The title adds nothing.
        if reading.generations:
            # As one detail, or "senior and junior" would be the full form of both.
            reading.details.append(" and ".join(sorted(reading.generations)))
        given = [self._abbreviated(word) if word in reading.stopped else word for word in name.given]
        return Form(
            (*given, name.surname),
            name.particle,
            reading.sex,
            tuple(reading.marks),
            tuple(sorted(set(reading.details))),
            *dates,
            tuple(dict.fromkeys(reading.about))[:_MOST_ABOUT],
            tuple(unread[:_MOST_WORDS]),
        )

    def _with_second(self, name: Name, reading: Reading, hyphenated: set[str], unread: list[str]) -> Name:
        """A partnership is marked by the second name's initial, so that its spelling may still vary."""
        other = self._form(
            self._surroundings.read(reading.second, reading.stopped), hyphenated, [], _NO_DATES
        )
        if (
            len(other.words) > 1
            and not name.given
            and name.surname in self._forenames
            and other.words[0] in self._forenames
        ):
            name = Name([name.surname], other.particle, other.words[-1])  # "Roger and Maria Wexley"
        words = [word.rstrip(".") for word in other.words or reading.second]
        words = words[:-1] if len(words) > 1 and words[-1] == name.surname else words
        reading.marks += [f"and {words[-1][0]}", *other.marks]
        unread += [*words, *other.unread]
        return name

    def _abbreviated(self, word: str) -> str:
        """Keep the stop, unless it is plain what the word is: "An." may be Andrew, but "Giles." is Giles."""
        known = self._forenames.get(word)
        return word if len(word) == 1 or (known and (known.short or len(word) > 3)) else word + "."


def _without_asides(typed: list[str]) -> tuple[list[str], list[Aside]]:
    if "(" not in typed and ")" not in typed:
        return typed, []
    outside: list[str] = []
    asides: list[tuple[list[str], int]] = []
    depth = 0
    for word in typed:
        if word == "(":
            asides += [([], len(outside))] * (not depth)
            depth += 1
        elif word == ")":
            depth = max(depth - 1, 0)
        else:
            (asides[-1][0] if depth else outside).append(word)
    return outside, [(words, outside[at : at + 1] in ([], [","], ["."])) for words, at in asides if words]


def _fuller_forenames(aside: list[str], name: Name) -> list[str]:
    """The words in brackets, if they spell out the forenames, as in "Wells, H. G. (Herbert George)"."""
    words = aside[:-1] if aside[-1:] == [name.surname] else aside
    fits = len(words) >= len(name.given) > 0 and all(map(str.startswith, words, name.given))
    return words if fits and words != name.given and "," not in words else []
