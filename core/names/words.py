"""The words of the chosen packs, with the user's additions, and finding their phrases in a name."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

from namefold.core.names.folding import fold_all, is_letter
from namefold.core.names.forenames import Forename, forenames_of, pairs_of
from namefold.core.names.packs import (
    ENDING_LISTS,
    PAIR_LISTS,
    SET_LISTS,
    WORD_LISTS,
    Pack,
    built_in_packs,
    entries_of,
    known_packs,
    sets_of,
)
from namefold.core.names.presets import Preset, load_preset
from namefold.core.names.settings import ParseSettings

Phrase = tuple[str, ...]

# One foreign firm in a file is enough to need these.
_FROM_EVERY_PACK = ("legal_forms", "everyday_legal_forms", "placeholders")
_PLAIN = re.compile(r"[\w ]*")


class Phrases:
    """Words and runs of words, each with the text that stands for it."""

    def __init__(self, meanings: Mapping[Phrase, str]) -> None:
        self._meanings = meanings
        self._lengths: dict[str, list[int]] = {}
        for phrase in sorted(meanings, key=len, reverse=True):
            lengths = self._lengths.setdefault(phrase[0], [])
            if len(phrase) not in lengths:
                lengths.append(len(phrase))
        self.phrases = meanings.keys()
        self.first_words = frozenset(self._lengths)

    def at(self, words: Sequence[str], start: int) -> tuple[int, str]:
        """The length and meaning of the longest phrase that starts there; length 0 if none does."""
        for length in self._lengths.get(words[start], ()):
            phrase = tuple(words[start : start + length])
            if phrase in self._meanings:
                return len(phrase), self._meanings[phrase]
        return 0, ""

    def whole(self, words: Sequence[str]) -> str:
        """What stands for these words, if together they are one phrase; else ""."""
        return self._meanings.get(tuple(words), "")

    def replace(self, words: list[str]) -> list[str]:
        """The words with every phrase replaced by its meaning."""
        if self.first_words.isdisjoint(words):
            return words
        replaced, start = [], 0
        while start < len(words):
            length, meaning = self.at(words, start)
            replaced += meaning.split() if length else [words[start]]
            start += length or 1
        return replaced


@dataclass(frozen=True, eq=False)
class Words:
    """The packs' lists by name: `lists` of words, `endings` in pairs, and `pieces` of words.

    A piece has its hyphen, and maps to the piece that stands for it. `own` is the user's, and comes first.
    """

    preset: Preset
    lists: Mapping[str, Mapping[Phrase, str]]
    endings: Mapping[str, list[tuple[str, str]]]
    pieces: Mapping[str, Mapping[str, str]]
    forenames: Mapping[str, Forename]
    own: Phrases
    surname_first: bool

    @cached_property
    def listed(self) -> frozenset[str]:
        """Every word of every list, and of the user's own."""
        return frozenset[str]().union(*self.own.phrases, *chain.from_iterable(self.lists.values()))

    def phrases(self, *names: str) -> Phrases:
        return Phrases({phrase: to for name in names for phrase, to in self.lists.get(name, {}).items()})

    def singles(self, *names: str) -> frozenset[str]:
        """The one-word entries of these lists."""
        return frozenset(
            phrase[0] for name in names for phrase in self.lists.get(name, ()) if len(phrase) == 1
        )

    def suffixes(self, name: str) -> tuple[str, ...]:
        return tuple(piece[1:] for piece in self.pieces.get(name, ()) if piece[0] == "-" and piece[1:])


@lru_cache(maxsize=16)
def load_words(settings: ParseSettings) -> Words:
    """With no packs named, those that the preset always uses are read. A missing pack is passed over."""
    preset, off = load_preset(settings.preset), frozenset(switch_keys(settings.switched_off))
    off_phrases = {phrase_of(entry) for entry in off if not entry.startswith("-") and not entry.endswith("-")}
    lists: defaultdict[str, dict[Phrase, str]] = defaultdict(dict)
    endings: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    pieces: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for _, name, text in lists_in_use(settings):
        if name in PAIR_LISTS:
            endings[name] += [(a, b) for a, b in pairs_of(text) if f"-{a} -{b}" not in off]
        elif name in ENDING_LISTS or name == "affixes":
            for entries in sets_of(text):
                pieces[name] = {
                    one: entries[0].strip("-") for one in entries if one not in off and one.strip("-")
                } | pieces[name]
        elif name in SET_LISTS:
            for entries in sets_of(text):
                phrases = [one for one in map(phrase_of, entries) if one and one not in off_phrases]
                for phrase in phrases:
                    lists[name].setdefault(phrase, lists[name].get(phrases[0], " ".join(phrases[0])))
        elif name in WORD_LISTS:
            lists[name].update(
                (one, "") for one in map(phrase_of, entries_of(text)) if one and one not in off_phrases
            )
    packs = _packs_in_use(settings)
    forenames = forenames_of(packs, preset, off)
    own = _own_phrases(settings.equivalents, settings.ignored)
    surname_first = any(pack.surname_first for pack in packs)
    return Words(preset, dict(lists), dict(endings), dict(pieces), forenames, own, surname_first)


def lists_in_use(settings: ParseSettings, *, folded: bool = True) -> Iterator[tuple[Pack, str, str]]:
    """Each list that counts under these settings: its pack, its name and its text."""
    preset, used = load_preset(settings.preset), _packs_in_use(settings)
    for pack in dict.fromkeys([*used, *built_in_packs().values()]):
        for name, text in pack.lists(preset, folded=folded):
            if pack in used or name in _FROM_EVERY_PACK:
                yield pack, name, text


def switch_keys(entries: Sequence[str]) -> list[str]:
    """Entries as they are compared with those that are switched off."""
    return [" ".join(entry.replace("'", "").split()) for entry in fold_all(entries)]


def _packs_in_use(settings: ParseSettings) -> list[Pack]:
    known = known_packs(settings)
    names = load_preset(settings.preset).packs if settings.packs is None else settings.packs
    return [known[name] for name in names if name in known]


def phrase_of(folded: str) -> Phrase:
    if not _PLAIN.fullmatch(folded):
        folded = "".join(c if is_letter(c) else " " for c in folded.replace("'", "").replace("&", " and "))
    return tuple(folded.split())


def _own_phrases(equivalents: Sequence[Phrase], ignored: Phrase) -> Phrases:
    meanings: dict[Phrase, str] = {}
    for line in equivalents:
        phrases = list(_phrases(line))
        # Lines that share a word are one set of equivalents.
        earlier = [meanings[phrase] for phrase in phrases if phrase in meanings]
        phrases += [phrase for phrase, meaning in meanings.items() if meaning in earlier]
        meanings.update({phrase: " ".join(phrases[0]) for phrase in phrases})
    meanings.update(dict.fromkeys(_phrases(ignored), ""))
    return Phrases(meanings)


def _phrases(entries: Sequence[str]) -> Iterator[Phrase]:
    return filter(None, map(phrase_of, fold_all(entries)))
