"""The forms of a file as arrays: their words, how rare each is there, and what else is known of them."""

from functools import cached_property
from itertools import chain

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from namefold.core.base.array_steps import distinct, is_first, numbered, pack, pack_unordered, unpack
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.fit import Array
from namefold.core.matching.letters.costs import built_in_costs
from namefold.core.matching.letters.index import hashes, mixed
from namefold.core.matching.letters.lexicon import Lexicon, Texts
from namefold.core.matching.letters.skeletons import FINE, skeletons, sounds
from namefold.core.matching.spelling.forenames import FULL, ONE_NAME, Forenames
from namefold.core.matching.spelling.habits import Endings, spare_words
from namefold.core.matching.spelling.tuning import (
    COMMON_WORD,
    FORENAME_WEIGHT,
    INITIAL_WEIGHT,
    LIFETIME,
    LONG_MINOR_WORD,
    MINOR_SLIPS,
    MINOR_WEIGHT,
    MODERN_TIMES,
    MOST_OUTLASTING,
    SHORTEST_DECLINED,
    UNSEEN_FORMS,
    UNSEEN_SPANS,
    USUAL_SPAN,
)
from namefold.core.names.forenames import load_forenames
from namefold.core.names.forms import FIRM, Form
from namefold.core.names.ideographs import is_syllabic
from namefold.core.names.parsing import NO_FIRST_YEAR, Names

NAME, DETAIL, ABOUT, UNREAD = range(4)
"""The parts of a form that a word may be in."""


class Profiles:
    """An entry is one word of one form. Each form's entries stand together, those of the name first.

    Word 0 is "", which stands where a form has no first or no last word.
    """

    def __init__(self, names: Names) -> None:
        self.names, self.personal = names, names.preset.personal
        self.usual_costs = built_in_costs(names.preset.costs)
        self.form_count = len(names.forms)
        self.fitted_count = names.fit.figure("forms", self.form_count)
        columns = dict(zip(Form._fields, zip(*names.forms, strict=True), strict=False))
        fields = {field: columns.get(field, ()) for field in Form._fields}
        vocabulary = self._list_entries([fields[part] for part in ("words", "details", "about", "unread")])
        bare = [word.removesuffix(".") for word in vocabulary]
        self.lexicon = Lexicon(bare, self.usual_costs)
        self._word_keys = hashes(vocabulary)
        self.family = np.unique(hashes(self.lexicon.fine.tolist()), return_inverse=True)[1]
        self._anywhere = np.bincount(self.family[self.word], minlength=len(bare))[self.family]
        self.marks, marks = numbered(fields["marks"], ())
        self.is_firm: Bools = np.array([FIRM in some for some in marks])[self.marks]
        self.is_syllabic = np.zeros(len(bare), bool)
        if not "".join(bare).isascii():
            self.is_syllabic[:] = list(map(is_syllabic, bare))
        self.details, self.distinct_details = numbered(fields["details"], ())
        self.particle, self.particles = numbered(fields["particle"], "")
        self.born, self.died, self.active, title_sex = (
            np.array(fields[field], np.int32) for field in ("born", "died", "active", "sex")
        )
        self.has_dates = bool(self.born.any() or self.died.any())
        self.historic = (names.first_year < MODERN_TIMES) | names.preset.historic
        self._read_forenames(vocabulary)
        self.sex = np.where(title_sex > 0, title_sex, self.forenames.sex[self.forename[self.first]])
        self.titled = title_sex > 0
        self.sternness = 4 * self.detail_count + 2 * (self.sex > 0) + (self.born != 0) + (self.died != 0)
        self.known = 1 * (self.details > 0) | 2 * (self.sex > 0) | 4 * (self.born != 0) | 8 * (self.died != 0)
        """A bit for each fact that a veto could hold against another form."""
        self._weigh_words(bare)
        self._pair_words(bare)
        self.endings, self.stems = Endings(bare, names.fit), self._stems(bare)
        self.has_ending: Bools = self.stems != self.lexicon.sound
        (self.spare,) = self._kept("spare", spare_words(self.form, self.word, len(bare)))
        self._read_years()
        self.christened = self._christened(bare)

    def _list_entries(self, parts: list[tuple[tuple[str, ...], ...]]) -> list[str]:
        counts = np.array([np.fromiter(map(len, part), np.int64, self.form_count) for part in parts])
        word, vocabulary = numbered(chain.from_iterable(chain.from_iterable(parts)), "")
        form = np.repeat(np.tile(np.arange(self.form_count), len(parts)), counts.ravel())
        order = np.argsort(form, kind="stable")
        self.form, self.word = form[order], word[order]
        self.part = np.repeat(np.arange(len(parts), dtype=np.int8), counts.sum(axis=1))[order]
        self.size, self.name_size, self.detail_count = counts.sum(axis=0), counts[NAME], counts[DETAIL]
        self.start = np.cumsum(self.size) - self.size
        self.place = np.arange(len(form)) - self.start[self.form]
        self.is_last = self.place == self.name_size[self.form] - 1
        self.is_first = (self.place == 0) & (self.name_size[self.form] > 1)
        self.is_given = (self.part == NAME) & ~self.is_last & self.personal
        self.first, self.last = np.zeros((2, self.form_count), np.int64)
        self.first[self.form[self.is_first]] = self.word[self.is_first]
        self.last[self.form[self.is_last]] = self.word[self.is_last]

        # A word that a form has twice gets a second token, so that each is matched only once.
        keys = pack(self.form, self.word)
        self.by_token = np.argsort(keys, kind="stable")
        at = np.arange(len(keys))
        repeat = at - np.maximum.accumulate(at * is_first(keys[self.by_token]))
        self.token = np.empty_like(self.word)
        self.token[self.by_token] = self.word[self.by_token] * 4 + np.minimum(repeat, 3)
        self.tokens = pack(self.form, self.token)[self.by_token]
        return vocabulary

    def _kept(self, name: str, *of_words: Array) -> list[Array]:
        """Counts with an entry a word, as the fit has them for the common words."""
        return self.names.fit.by_key(name, self._word_keys, self._anywhere >= COMMON_WORD, *of_words)

    def _read_forenames(self, vocabulary: list[str]) -> None:
        given = distinct(np.append(0, self.word[self.is_given]))
        self.forenames = Forenames([vocabulary[at] for at in given], self.names.forenames, self.usual_costs)
        self.forename = np.zeros(len(vocabulary), np.int64)
        self.forename[given] = np.arange(len(given))
        self.rank = np.where(self.is_given, self.forenames.rank[self.forename[self.word]], FULL)
        self.is_known = self.is_given & self.forenames.recognised[self.forename[self.word]]
        # So is a word that comes first in several names, and seldom last.
        ends = (np.bincount(end, minlength=len(vocabulary)) for end in (self.first, self.last))
        firsts, lasts = self._kept("places", *ends)
        self.is_forename = self.forenames.recognised[self.forename] | (firsts > 2 + 2 * lasts) & self.personal
        self.ends_in_forename = self.is_forename[self.last] & (self.first > 0)
        bare_share = np.count_nonzero(self.name_size == 1) / (self.form_count + UNSEEN_FORMS)
        self.bare_share = self.personal * self.names.fit.figure("single words", float(bare_share))
        first_rank = self.forenames.rank[self.forename[self.first]]
        self.vague = (first_rank == 1) & self.personal
        self.level = np.minimum(first_rank, ONE_NAME) * (self.first > 0) * self.personal
        self.fullness = self.total(np.where(self.part == NAME, self.rank, self.part == DETAIL))
        letters = self.lexicon.length[self.last]
        self.linkable = letters > 1 if self.personal else letters > 0

    def _weigh_words(self, bare: list[str]) -> None:
        """Words that differ only by cheap swaps are counted together."""
        family, named = self.family[self.word], self.part == NAME
        key = np.zeros(self.form_count, np.int64)
        np.add.at(key, self.form[named], mixed(family[named] + 1))
        self.name = np.unique(key, return_inverse=True)[1]
        uses = np.bincount(family, self.names.count[self.form], len(bare))[self.family]
        # A name that is written with many descriptions holds its words once.
        held = unpack(distinct(pack(self.name[self.form[named]], family[named])))[1]
        holders = np.bincount(held, minlength=len(bare))[self.family]
        self.uses, self.holders, anywhere = self._kept("counts", uses, holders, self._anywhere)
        forms = self.names.fit.figure("names", int(self.name.max(initial=0))) + UNSEEN_FORMS
        holding = np.where(named, self.holders[self.word], anywhere[self.word]).clip(1)
        rarity = np.log(forms / holding).clip(0.1) / np.log(forms)
        self.minor = self._minor_words(bare)
        most = np.where(self.forenames.recognised[self.forename], FORENAME_WEIGHT, 1)
        most[self.lexicon.length < 2] = INITIAL_WEIGHT
        most[self.minor] = MINOR_WEIGHT
        self.weight = np.minimum(rarity, most[self.word]).astype(np.float32)
        self.name_weight = self.total(self.weight * (self.part == NAME))
        self.length = np.sqrt(self.total(self.weight**2))
        self.letters = self.total(self.lexicon.length[self.word] * (self.part == NAME))

        # How well attested a name is, with its plainest variants; and with how many initials a word goes.
        initial = np.array([min(letters) for letters in self.forenames.initials])[self.forename[self.first]]
        kept = self.is_last if self.personal else self.part == NAME
        key = initial.copy()
        np.add.at(key, self.form[kept], mixed(self.family[self.word[kept]] + 1))
        self.variant = alike = np.unique(key, return_inverse=True)[1]
        self.attested = np.bincount(alike, self.names.count)[alike].astype(np.float32)
        family = unpack(distinct(pack(family[named], alike[self.form[named]])))[0]
        bearers = np.bincount(family, minlength=len(bare))[self.family].clip(1).astype(np.float32)
        (self.bearers,) = self._kept("bearers", bearers)

    def _minor_words(self, bare: list[str]) -> Bools:
        """Those that the packs list, and slips for the long ones."""
        listed = self.names.words.singles("minor")
        minor = np.fromiter(map(listed.__contains__, bare), bool, len(bare))
        long = np.flatnonzero(self.lexicon.length >= LONG_MINOR_WORD)
        if not self.personal and (models := self.lexicon.words[long[minor[long]]].tolist()):
            edits = cdist(
                self.lexicon.words[long].tolist(), models, scorer=OSA.distance, score_cutoff=MINOR_SLIPS
            )
            minor[long] = edits.min(axis=1) <= MINOR_SLIPS
        return minor

    def _pair_words(self, bare: list[str]) -> None:
        """Pairs of words that the language packs tell apart, or bring together, by an ending or a prefix."""
        words, number = self.names.words, dict(zip(bare, range(len(bare)), strict=True))

        def paired(pairs: list[tuple[str, str]]) -> Ints:
            found = [(number[a], number[b]) for a, b in pairs if b in number]
            return distinct(pack_unordered(*np.array(found, np.int64).reshape(-1, 2).T))

        def by_ending(table: str, among: Ints) -> Ints:
            endings = words.endings.get(table, ())
            return paired(
                [
                    (word, word.removesuffix(old) + new)
                    for old, new in endings
                    for word in self.lexicon.words[among[self.lexicon.ending_in([old])[among]]].tolist()
                ]
            )

        self.declined = by_ending("cases", np.arange(len(bare)))
        if self.personal:
            self.opposites = np.union1d(
                by_ending("gendered_forenames", np.flatnonzero(self.forename)),
                by_ending("gendered_surnames", distinct(self.last)),
            )
        else:
            prefixes = tuple(words.singles("negations"))
            negated = [word for word in bare if word.startswith(prefixes) and len(word) > 5]
            self.opposites = paired(
                [(word, word.removeprefix(no)) for word in negated for no in prefixes if word.startswith(no)]
            )

    def _christened(self, bare: list[str]) -> Ints:
        """In a column of firms, a number for each word that is a forename, which its counterparts share."""
        if "organisations" not in self.names.preset.sections:
            return np.zeros(len(bare), np.int64)
        known = map(load_forenames("people", ("english",)).get, bare)
        return numbered((one.kin if one and not one.short else None for one in known), None)[0]

    def _read_years(self) -> None:
        """How long a name usually lasts in this file, and how many outlast a life.

        Where very many do, the years are not those of people's lives, but of books about them.
        """
        first, last = np.full(self.form_count, NO_FIRST_YEAR), np.full(self.form_count, -NO_FIRST_YEAR)
        dated = self.names.first_year != NO_FIRST_YEAR
        np.minimum.at(first, self.name[dated], self.names.first_year[dated])
        np.maximum.at(last, self.name[dated], self.names.last_year[dated])
        span = np.append((last - first)[last > first], np.full(UNSEEN_SPANS, USUAL_SPAN))
        outlasting = self.names.fit.figure("outlasting", float(np.count_nonzero(span > LIFETIME) / len(span)))
        self.years_tell = self.personal and outlasting < MOST_OUTLASTING
        self.usual_span = self.names.fit.figure("usual span", float(np.median(span))) + 2
        self.namesakes = min(outlasting, 0.15) * self.years_tell

    def total(self, values: Floats | Ints) -> Floats:
        """The sum over each form's entries."""
        return np.bincount(self.form, values, self.form_count).astype(np.float32)

    @cached_property
    def key(self) -> Ints:
        """A hash of each form, to break ties by. Its number would change when another form is added."""
        key = np.zeros(self.form_count, np.int64)
        np.add.at(key, self.form, mixed(self._word_keys[self.word] + self.place))
        return key

    @cached_property
    def gist(self) -> Ints:
        """For each word, a hash of its consonants or of the forename that it stands for."""
        return np.where(
            self.forenames.recognised[self.forename],
            hashes(self.forenames.standard)[self.forename],
            self.lexicon.consonant_hash,
        )

    def _stems(self, bare: list[str]) -> Texts:
        """How each word sounds without the longest case ending that the language packs list for it."""
        endings = sorted(self.names.words.endings.get("cases", ()), key=lambda ending: -len(ending[0]))
        any_of, stems = tuple(old for old, _ in endings), self.lexicon.sound.copy()
        at = np.flatnonzero(
            self.lexicon.ending_in(any_of) & (self.lexicon.length > SHORTEST_DECLINED)
        ).tolist()

        def stem(word: str) -> str:
            fitting = (
                old for old in any_of if word.endswith(old) and len(word) - len(old) >= SHORTEST_DECLINED
            )
            return word.removesuffix(next(fitting, ""))

        stems[at] = sounds([stem(bare[one]) for one in at])[0]
        return stems

    @cached_property
    def unspaced(self) -> Texts:
        """Each form's name with its cheap swaps undone, and no spaces."""
        particles = np.array(skeletons(self.particles, self.usual_costs, FINE), object)
        named = self.part == NAME
        words, last = self.lexicon.fine[self.word[named]], self.is_last[named]
        words[last] = particles[self.particle[self.form[named][last]]] + words[last] + "\n"
        texts = np.full(self.form_count, "", object)
        texts[self.name_size > 0] = "".join(words.tolist()).split("\n")[:-1]
        return texts

    def joined(self, form: int, without: frozenset[str] = frozenset()) -> str:
        """A form's name with no spaces."""
        one = self.names.forms[form]
        words = (*one.words[:-1], one.particle, *one.words[-1:])
        return "".join(word.removesuffix(".") for word in words if word not in without)
