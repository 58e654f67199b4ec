"""The form of a personal name."""

from namefold.core.names.affixes import Affixes
from namefold.core.names.forms import FEMALE, MALE, UNKNOWN_SEX, Form
from namefold.core.names.people.capitals import lower_case_words
from namefold.core.names.people.life_dates import DateReader, LifeDates
from namefold.core.names.people.name_order import Name, NameOrder
from namefold.core.names.people.partners import COUPLE
from namefold.core.names.people.reading import NameReading, Typing
from namefold.core.names.people.surroundings import NameSurroundings
from namefold.core.names.people.syllables import Syllables
from namefold.core.names.tuning import MOST_ABOUT_A_PERSON, MOST_WORDS
from namefold.core.names.words import Words

_NO_DATES = LifeDates()

Aside = tuple[list[str], bool]
"""Words in brackets, and whether they come after the name."""


class PersonParser:
    def __init__(self, words: Words) -> None:
        self._forenames, self._own = words.forenames, words.own
        self._rewrites = words.phrases("same", "ignored")
        self._wives_titles = words.singles("wives_titles")
        self._affixes, self._syllables = Affixes(words), Syllables(words)
        self._dates, self._order = DateReader(words), NameOrder(words)
        self._surroundings = NameSurroundings(words, self._order)

    def parse(self, text: str, source: str) -> Form:
        """`text` is what `words_of_people` makes of the `source`, which still has its capitals."""
        typed = text.split()
        dates = _NO_DATES
        if any(word[0].isdigit() for word in typed):
            typed, dates = self._dates.take(typed)
        typed, asides = _without_asides(typed)
        if not typed and asides:
            typed = asides.pop(0)[0]
        is_own = not self._own.first_words.isdisjoint(_bare(typed))
        if not is_own and (form := self._syllabic(typed, asides, dates)):
            return form
        typed = typed if is_own else self._affixes.unlinked(typed)
        typing = Typing(
            frozenset(word[:-1] for word in typed if word[-1] == "."),
            frozenset(word[:-1] for word in typed if word[-1] == "-"),
            lower_case_words(source),
            source.lower() != source != source.upper(),
        )
        asides = [(self._standard(self._affixes.unlinked(aside)), is_last) for aside, is_last in asides]
        return self._form(self._surroundings.read(self._standard(typed), typing), asides, dates)

    def _standard(self, typed: list[str]) -> list[str]:
        words = self._rewrites.replace(self._own.replace(_bare(typed)))
        return self._affixes.joined(self._affixes.all_respelled(words))

    def _syllabic(self, typed: list[str], asides: list[Aside], dates: LifeDates) -> Form | None:
        """Its syllables are details too, because one letter makes another name."""
        if self._syllables.surnames.keys().isdisjoint(_bare(typed)):
            return None
        found = self._syllables.read(" ".join(typed).strip(", .").split())
        if found is None:
            return None
        name = found[0], *self._rewrites.replace([found[1]])
        about = tuple(word for aside, _ in asides for word in _bare(aside) if word.isalnum())
        return Form(name, "", UNKNOWN_SEX, (), tuple(sorted(set(name))), *dates, about)

    def _form(self, reading: NameReading, asides: list[Aside], dates: LifeDates) -> Form:
        if not reading.size or reading.size > MOST_WORDS:
            return Form(())
        name, unread = self._name_in(reading)
        for aside, is_last in asides:
            if fuller := _fuller_forenames(aside, name):
                name = name._replace(given=fuller)
            else:
                self._surroundings.descriptions.read_aside(reading, aside, is_last)
        if reading.second:
            name = self._with_second(name, reading, unread)
        known = self._forenames.get(name.given[0]) if name.given else None
        if COUPLE in reading.marks or (known and known.sex == reading.sex):
            reading.sex = UNKNOWN_SEX  # The title adds nothing.
        if reading.sex == FEMALE and self._may_be_husbands(name, reading):
            reading.marks.append("wife")
        if reading.generations:
            # As one detail, or "senior and junior" would be the full form of both.
            reading.details.append(" and ".join(sorted(reading.generations)))
        given = [self._abbreviated(word) if word in reading.typing.stopped else word for word in name.given]
        return Form(
            (*given, name.surname),
            name.particle,
            reading.sex,
            tuple(reading.marks),
            tuple(sorted(set(reading.details))),
            *dates,
            tuple(dict.fromkeys(reading.about))[:MOST_ABOUT_A_PERSON],
            tuple(unread[:MOST_WORDS]),
        )

    def _may_be_husbands(self, name: Name, reading: NameReading) -> bool:
        """Whether "Mrs" stands with a forename that has no sex to keep her apart from a man of that name."""
        first = name.given[0] if name.given else ""
        if len(first) < 2 or self._wives_titles.isdisjoint(reading.words):
            return False
        if (known := self._forenames.get(first)) is None:
            return not first.endswith(("a", "e", "y"))
        sexes = {self._forenames[one].sex for one in known.names if one in self._forenames}
        return known.short and sexes == {MALE}

    def _name_in(self, reading: NameReading) -> tuple[Name, list[str]]:
        """The name, and the words after it that were not understood."""
        words, *others = filter(None, reading.parts)
        inverted = bool(others) and self._order.is_inverted(words, others[0], reading.typing)
        if inverted:
            words = others.pop(0) + words
        unread: list[str] = []
        for at, part in enumerate(others):
            if len(part) > 1 and max(map(len, part)) == 1:
                reading.about.append("".join(part))  # "M.A."
            elif not reading.second and self._is_whole_name(part):
                reading.second = [word for later in others[at:] for word in (*later, ",")]
                break
            else:
                unread += [word for word in part if word not in self._order.particles]
        return self._order.name_of(words, inverted, reading.typing), unread

    def _is_whole_name(self, words: list[str]) -> bool:
        return 1 < len(words) < 5 and self._order.is_forename(words[0]) and len(words[-1]) > 1

    def _with_second(self, name: Name, reading: NameReading, unread: list[str]) -> Name:
        """A partnership is marked by the second name's initial, so that its spelling may still vary."""
        other = self._form(self._surroundings.read(reading.second, reading.typing), [], _NO_DATES)
        is_forename = not name.given and name.surname in self._forenames
        if is_forename and len(other.words) > 1 and other.words[0] in self._forenames:
            name = Name([name.surname], other.particle, other.words[-1])  # "Roger and Maria Wexley"
        words = _bare(list(other.words or reading.second))
        words = words[:-1] if len(words) > 1 and words[-1] == name.surname else words
        reading.marks += [f"and {words[-1][0]}", *other.marks]
        unread += [*words, *other.details, *other.unread]
        return name

    def _abbreviated(self, word: str) -> str:
        """Keep the stop, unless it is plain what the word is: "An." may be Andrew, but "Giles." is Giles."""
        known = self._forenames.get(word)
        return word if len(word) == 1 or (known and (known.short or len(word) > 3)) else word + "."


def _bare(typed: list[str]) -> list[str]:
    return [word for one in typed if (word := one.rstrip(".-"))]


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
