"""The word tables of a preset, with the user's additions, and finding their phrases in a name."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from namefold.core.project.version_1.engine.folding import fold_all, is_letter
from namefold.core.project.version_1.engine.presets import load_preset
from namefold.resources import FOLDER

Phrase = tuple[str, ...]

# In these lists a line holds words that mean the same, and the first stands for them all.
_LISTS_OF_LINES = ("same", "generations", "relations")


class Phrases:
    """Words and runs of words, each with the text that stands for it."""

    def __init__(self, meanings: Mapping[Phrase, str]) -> None:
        self._meanings = meanings
        self._lengths: dict[str, list[int]] = {}
        for phrase in sorted(meanings, key=len, reverse=True):
            lengths = self._lengths.setdefault(phrase[0], [])
            if len(phrase) not in lengths:
                lengths.append(len(phrase))
        self.first_words = frozenset(self._lengths)

    def at(self, words: Sequence[str], start: int) -> tuple[int, str]:
        """The length and meaning of the longest phrase that starts there; length 0 if none does."""
        for length in self._lengths.get(words[start], ()):
            phrase = tuple(words[start : start + length])
            if phrase in self._meanings:
                return len(phrase), self._meanings[phrase]
        return 0, ""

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
    """`lists` holds each list of the tables by name. `own` is the user's, and is applied first."""

    lists: Mapping[str, Mapping[Phrase, str]]
    endings: Mapping[str, list[tuple[str, str]]]
    own: Phrases

    def phrases(self, *names: str) -> Phrases:
        return Phrases({phrase: to for name in names for phrase, to in self.lists.get(name, {}).items()})

    def singles(self, *names: str) -> frozenset[str]:
        """The one-word entries of these lists."""
        return frozenset(
            phrase[0] for name in names for phrase in self.lists.get(name, ()) if len(phrase) == 1
        )


@lru_cache(maxsize=16)
def load_words(preset: str, equivalents: tuple[Phrase, ...] = (), ignored: Phrase = ()) -> Words:
    lists: defaultdict[str, dict[Phrase, str]] = defaultdict(dict)
    endings = {}
    for table in load_preset(preset).words:
        path = FOLDER / "version_1" / "words" / f"{table}.toml"
        for name, text in tomllib.loads(path.read_text(encoding="utf-8")).items():
            if name.startswith("gendered"):
                endings[name] = re.findall(r"-(\w*) -(\w*)", text)
            elif name in _LISTS_OF_LINES:
                for line in re.split(r"(?<!,)\n", text.strip()):
                    phrases = list(_phrases(line.split(",")))
                    lists[name].update(dict.fromkeys(phrases, " ".join(phrases[0])))
            else:
                lists[name].update(dict.fromkeys(_phrases(text.split(",")), ""))
    return Words(lists, endings, _own_phrases(equivalents, ignored))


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
    for entry in fold_all(entries):
        letters = (c if is_letter(c) else " " for c in entry.replace("'", "").replace("&", " and "))
        if phrase := tuple("".join(letters).split()):
            yield phrase
