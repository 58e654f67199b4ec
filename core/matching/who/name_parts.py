"""Names taken apart into surname, forename and middle name, to be weighed as the other traits are.

A link says how alike two forms are spelled. The parts add how many people might bear them, and let
strong evidence join forms that no link does.
"""

from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import OSA, JaroWinkler
from rapidfuzz.fuzz import token_set_ratio

from namefold.core.base.array_steps import distinct, find, numbered, pack_unordered
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.matching.spelling.links import Links
from namefold.core.matching.who.texts import Texts
from namefold.core.names.forms import FEMALE

SURNAME, FORENAME, MIDDLE = range(3)
SAME, VARIANT, SIMILAR, LOOSE, INITIAL, MOVED, UNLIKE = range(7)
LEVELS = UNLIKE + 1
MISSING = -1
LINKED = 0.5
_FIRST_IDEOGRAPH = "\u2e80"  # From here on, one character is a whole name.
_IN_ONE_CLUSTER = 0.6
_PEOPLE_UNSEEN = 200  # A short table is a glimpse of a larger world, in which its names are rarer.


@dataclass(frozen=True, eq=False)
class NameFrequencies:
    """By part and then by word: the share of people who bear it, and who bear its first letter."""

    word: Floats
    letter: Floats


def bare_initials(links: Links) -> Bools:
    """For each form, whether even its surname is an initial."""
    profiles, forms = links.judge.profiles, links.names.forms
    bare: Bools = ~profiles.linkable & (profiles.name_size > 1) & links.names.preset.personal
    bare[bare] = [forms[at].words[-1] < _FIRST_IDEOGRAPH for at in np.flatnonzero(bare).tolist()]
    return bare


class NameParts:
    """`word` has a row a part and a column a form. A thing's whole name counts as its surname."""

    def __init__(self, links: Links) -> None:
        self.links = links
        forms, self.personal = links.names.forms, links.names.preset.personal
        if self.personal:
            parts = [form.words[-1] if form.words else "" for form in forms]
            parts += [form.words[0] if len(form.words) > 1 else "" for form in forms]
            parts += [form.words[1] if len(form.words) > 2 else "" for form in forms]
        else:
            parts = [" ".join(form.words) for form in forms] + [""] * (2 * len(forms))
        number, words = numbered(parts, "")
        self.word = number.astype(np.int32).reshape(3, -1)
        self.words = Texts([word.rstrip(".") for word in words])
        self.is_initial = (
            (self.words.length == 1) & (self.words.initial < ord(_FIRST_IDEOGRAPH)) & self.personal
        )
        self.bare_initials = bare_initials(links)
        self._marks, marks = numbered((form.marks for form in forms), ())
        self._only_numbered = np.array([all(mark[:1].isdigit() for mark in each) for each in marks])
        self.details, self._detail_sets = numbered((form.details for form in forms), ())
        self._titled_woman = np.fromiter((form.sex == FEMALE for form in forms), bool, len(forms))
        self.cluster = links.tree.clusters(LINKED - 0.1)
        self.plain = numbered(links.judge.profiles.unspaced.tolist())[0]
        given = self.word[FORENAME]
        self.in_full = (given > 0) & ~self.is_initial[given] | (not self.personal)
        has = (given > 0, self.in_full, self.word[MIDDLE] > 0, self.details > 0, self._marks > 0)
        self.known: Ints = np.sum([each.astype(np.int64) << bit for bit, each in enumerate(has)], axis=0)
        keys = pack_unordered(links.a, links.b)
        order = np.argsort(keys)
        self._link_keys, self._link_chances = keys[order], np.append(links.chance[order], np.float32(0))
        # Words that stand for each other in one link do so anywhere: the user's swaps, nicknames, endings.
        a, b = (self.word[:, side[links.chance >= LINKED]] for side in (links.a, links.b))
        in_place = (a[MIDDLE] > 0) == (b[MIDDLE] > 0)
        in_place &= (a[SURNAME] != b[FORENAME]) & (a[FORENAME] != b[SURNAME])
        self._variants = distinct(pack_unordered(a[:MIDDLE, in_place], b[:MIDDLE, in_place]).ravel())

    def link(self, a: Ints, b: Ints) -> Floats:
        """The chance that pairs of forms are one name, by a link of their own or by way of others."""
        at, linked = find(self._link_keys, pack_unordered(a, b))
        direct = np.where(a == b, 1, self._link_chances[at] * linked)
        chance: Floats = np.maximum(
            direct, np.float32(_IN_ONE_CLUSTER) * (self.cluster[a] == self.cluster[b])
        )
        return chance

    def levels(self, part: int, a: Ints, b: Ints) -> Ints:
        """How alike one part is in these pairs of forms."""
        x, y, words = self.word[part][a], self.word[part][b], self.words
        level = np.full(len(a), UNLIKE, np.int8)
        level[x == y] = SAME
        initial = self.is_initial[x] | self.is_initial[y]
        level[initial & (words.initial[x] == words.initial[y])] = INITIAL
        level[(x == 0) | (y == 0)] = MISSING
        at = np.flatnonzero(level == UNLIKE)
        level[at] = self._unequal_levels(x[at], y[at], initial[at])
        at = at[level[at] == UNLIKE]
        a, b, x, y = a[at], b[at], x[at], y[at]
        for other in {SURNAME, FORENAME, MIDDLE} - {part}:
            level[at[(x == self.word[other][b]) | (y == self.word[other][a])]] = MOVED
        return level

    def _unequal_levels(self, x: Ints, y: Ints, initial: Bools) -> Ints:
        level, words = np.full(len(x), UNLIKE, np.int8), self.words
        if self.personal:
            near = np.flatnonzero(~initial & words.letters_apart(x, y, 4))
            slips, likeness = words.scores(x[near], y[near], OSA.distance, JaroWinkler.similarity)
            level[near] = np.select(
                [slips <= 1, likeness >= 0.88, (likeness >= 0.8) | (slips <= 2)],
                [VARIANT, SIMILAR, LOOSE],
                UNLIKE,
            )
        else:
            near, (likeness,) = np.arange(len(x)), words.scores(x, y, token_set_ratio)
            level[:] = np.select([likeness >= 85, likeness >= 65], [SIMILAR, LOOSE], UNLIKE)
        known = find(self._variants, pack_unordered(x, y))[1]
        level[known] = np.where(initial[known], UNLIKE, VARIANT)
        return level

    def conflict(self, a: Ints, b: Ints) -> Bools:
        """Whether the forms say that they are two: a man and his heirs or his wife, a senior and a junior."""
        x, y = self._marks[a], self._marks[b]
        # "The 3rd Earl" may go without his number, but "the heirs of" not without those words.
        found: Bools = (x != y) & ~(
            self.personal & (np.minimum(x, y) == 0) & self._only_numbered[x + y - np.minimum(x, y)]
        )
        forename = self.word[FORENAME]
        found |= (self._titled_woman[a] != self._titled_woman[b]) & (forename[a] == forename[b])
        x, y, sets = self.details[a], self.details[b], self._detail_sets
        for at in np.flatnonzero((x != y) & (x > 0) & (y > 0)).tolist():
            these, those = set(sets[x[at]]), set(sets[y[at]])
            found[at] |= not (these <= those or those <= these)
        return found

    def frequencies(self, people: Floats) -> NameFrequencies:
        """`people` says how many bear each form."""
        size, letter = len(self.is_initial), np.unique(self.words.initial, return_inverse=True)[1]
        by_word, by_letter = np.empty((2, 3, size), np.float32)
        for part, word in enumerate(self.word):
            bearers = np.bincount(word, people, size)
            bearers[0] = 0
            # The one who is being compared is no sign that there are others.
            others = (bearers - 1).clip(min=0) + (0.5 if self.personal else 0.02)
            by_word[part] = others / (bearers.sum() + _PEOPLE_UNSEEN)
            by_letter[part] = ((np.bincount(letter, bearers) + 1) / (bearers.sum() + 15))[letter]
        return NameFrequencies(by_word, by_letter)


@dataclass(frozen=True, eq=False)
class NameScale:
    """`same` and `strangers` have a row a part, with the share of pairs at each level."""

    parts: NameParts
    same: Floats
    strangers: Floats
    frequency: NameFrequencies

    def compare(self, part: int, a: Ints, b: Ints) -> tuple[Ints, Floats]:
        """The level of one part in pairs of forms, and how often strangers reach it with such words."""
        level, word = self.parts.levels(part, a, b), self.parts.word[part]
        x, y = word[a], word[b]
        common = np.maximum(self.frequency.word[part][x], self.frequency.word[part][y])
        usual = self.strangers[part][level]
        by_chance = np.where(level <= LOOSE, np.maximum(usual * (level != SAME), common), usual)
        initial = level == INITIAL
        by_chance[initial] = self.same[part, INITIAL] * self.frequency.letter[part][x[initial]] / 0.9
        return level, by_chance.astype(np.float32)

    def ratios(self, part: int, level: Ints, by_chance: Floats) -> Floats:
        return np.where(level == MISSING, 1, self.same[part].astype(np.float32)[level] / by_chance)


@dataclass(frozen=True, eq=False)
class NamesCompared:
    """One entry a pair of forms. `ratio` has each part's likelihood ratio, and `say` how far that counts.

    `if_equal` is what the odds of one person would be if the two were the same name.
    """

    ratio: list[Floats]
    say: list[Floats]
    if_equal: Floats
    link: Floats
    plainly_one: Bools
    conflict: Bools


def compare_names(names: NameScale, same: float, a: Ints, b: Ints) -> NamesCompared:
    """`same` is the share of all pairs of mentions that are one person."""
    parts, ratio, say, if_equal = names.parts, [], [], np.full(len(a), same)
    for part in (SURNAME, FORENAME, MIDDLE):
        level, by_chance = names.compare(part, a, b)
        ratio.append(names.ratios(part, level, by_chance))
        say.append(np.where(level == MISSING, 0, np.where(level == INITIAL, 0.01, 1)))
        if part != MIDDLE:
            x, y, frequency = parts.word[part][a], parts.word[part][b], names.frequency
            common = np.maximum(frequency.word[part][x], frequency.word[part][y])
            common = np.where(parts.is_initial[x] | parts.is_initial[y], frequency.letter[part][x], common)
            if_equal *= np.where(level == MISSING, 1, names.same[part, SAME] / common)
    link = parts.link(a, b)
    plainly_one = (parts.plain[a] == parts.plain[b]) & (link > LINKED)
    return NamesCompared(ratio, say, if_equal, link, plainly_one, parts.conflict(a, b))
