"""An old personal name as a modern catalogue gives it: in today's letters, and in the nominative."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from rapidfuzz.fuzz import ratio

from namefold.core.names.folding import fold
from namefold.core.names.forenames import forenames_of
from namefold.core.names.packs import known_packs
from namefold.core.names.settings import ParseSettings
from namefold.core.names.words import load_words
from namefold.resources import FOLDER

_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*")
# A word is never given back, or a long name that does not fit would be tried in countless ways.
_PLAIN_NAME = re.compile(rf"(?:(?>{_WORD.pattern})\.? ?)+ ({_WORD.pattern})")
_SAME_SURNAME = 60
"""How alike, in percent, a row's last word must be to stand in for the surname of the best spelling."""


class Moderniser:
    def __init__(self, settings: ParseSettings, spellings: Iterable[str]) -> None:
        """`settings` name their packs. `spellings` are the whole file's, which vouch for doubtful letters."""
        words, known = load_words(settings), known_packs(settings)
        packs = [known[name] for name in settings.packs or () if name in known]
        untranslated = replace(words.preset, historic=False)
        today = tuple(name for name in untranslated.sections if name != "historic")
        self._period = forenames_of(packs, untranslated)
        self._today = forenames_of(list(known.values()), replace(untranslated, sections=today))
        self._forename_cases = words.endings.get("forename_cases", [])
        self._attested = {word for text in spellings for word in _WORD.findall(text)}
        self._names: dict[str, str] = {}
        self._words: dict[str, str] = {}

    def heading(self, best: str, rows: Mapping[str, int]) -> str:
        """From a group's best spelling, with the surname that most of its `rows` give. All are tidied."""
        name, votes = self.modern(best), Counter[str]()
        if not (own := _PLAIN_NAME.fullmatch(name)):
            return name
        for text, count in rows.items():
            other = _PLAIN_NAME.fullmatch(self.modern(text))
            if (
                other
                and len(other[1]) > 1
                and other[1].istitle()
                and ratio(other[1], own[1]) >= _SAME_SURNAME
            ):
                # A Latin surname counts only where there is no other.
                votes[other[1]] += count if self._is_latin(text) == self._is_latin(best) else 0
        surname = max(sorted(votes), key=lambda word: (votes[word], word == own[1]), default=own[1])
        return name[: own.start(1)] + surname

    def modern(self, text: str) -> str:
        if text not in self._names:
            self._names[text] = self._modern(text)
        return self._names[text]

    def _modern(self, text: str) -> str:
        text = _WORD.sub(lambda word: self._in_modern_letters(word[0]), text)
        if len(words := text.split()) == 2 and fold(words[0]) in self._period:
            text = " ".join(word[0].upper() + word[1:] for word in words)
        found = list(_WORD.finditer(text))
        at = next((at for at, word in enumerate(found) if word[0][0].isupper()), 0)
        if at + 1 >= len(found):
            return text
        first, last = found[at], found[-1]
        if text.startswith(",", first.end()):
            # Either the surname comes first, or the comma is a slip for a point.
            known = self._period.get(fold(first[0]))
            slip = len(first[0]) == 1 or (known and known.short and fold(last[0]) not in self._period)
            return f"{text[: first.end()]}.{text[first.end() :].lstrip(',.')}" if slip else text
        if text.startswith(".", first.end()):
            return text
        forename, surname = self._in_the_nominative(first[0], last[0])
        between = text[first.end() : last.start()]
        return text[: first.start()] + self._as_listed(forename) + between + surname + text[last.end() :]

    def _in_modern_letters(self, word: str) -> str:
        if word not in self._words:
            new = word
            if not self._is_modern_forename(word):
                for pattern, letters in _rules()["sure"]:
                    new = re.sub(pattern, letters, new)
                for pattern, letters in _rules()["attested"]:
                    other = re.sub(pattern, letters, new)
                    new = other if other in self._attested or fold(other) in self._period else new
            self._words[word] = new
        return self._words[word]

    def _is_modern_forename(self, word: str) -> bool:
        known = self._today.get(fold(word))
        return bool(known and not known.latin) and word.lower() == fold(word)

    def _is_latin(self, text: str) -> bool:
        known = self._period.get(fold(self._in_modern_letters(text.partition(" ")[0])))
        return bool(known and known.latin)

    def _in_the_nominative(self, forename: str, surname: str) -> tuple[str, str]:
        key = fold(forename)
        known = self._period.get(key)
        if not known or not known.latin:
            return forename, surname
        guesses = [key.removesuffix(case) + own for own, case in self._forename_cases if key.endswith(case)]
        guesses += [key.removesuffix(case) for case in ("is", "em") if key.endswith(case)]
        alike = (word for word in guesses if (other := self._period.get(word)) and other.names == known.names)
        nominative = next((word for word in alike if not word.endswith(("is", "a"))), None)
        nominative = nominative or next((word for word in guesses if word in self._today), None)
        if nominative is None:
            return forename, surname
        case: dict[str, Any] = next(
            (each for each in _rules()["cases"] if key.endswith(tuple(each["forenames"]))), {}
        )
        for ending, own in case.get("surnames", {}).items():
            if surname.endswith(ending):
                return nominative.title(), surname.removesuffix(ending) + own
        return nominative.title(), surname

    def _as_listed(self, forename: str) -> str:
        """A period spelling gives way to the listed one, but not to another language's."""
        known = self._period.get(fold(forename)) or self._period.get(fold(forename).replace("y", "i"))
        if not known or known.short or known.latin or fold(forename) in self._today:
            return forename
        listed = min(known.names)
        return listed.title() if _consonants(listed) == _consonants(fold(forename)) else forename


def _consonants(word: str) -> list[str]:
    """With the first vowel, which tells Jehan from Jhon."""
    letters = word.replace("ph", "f").replace("ck", "k").replace("y", "i").replace("h", "")
    return [*re.findall("[aeiou]", letters)[:1], *dict.fromkeys(re.sub("[aeiouw]", "", letters))]


@cache
def _rules() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "modernising.toml").read_text(encoding="utf-8"))
