"""Tidying a name of a catalogue's punctuation, for use as a standard name."""

import html
import re
import unicodedata

from namefold.core.names.corrections import Corrections
from namefold.core.names.folding import fold
from namefold.core.names.mending import unscrambled
from namefold.core.names.punctuation import NUMERALS, SIC
from namefold.core.names.words import Words

_REPLACEMENTS = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"&#?\w+;", lambda found: html.unescape(found[0])),
        (SIC, ""),
        (
            r"[\x00-\x08\x0e-\x1f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]",
            "",
        ),
        (r"\[(or [^\]]*)\]?", r"(\1)"),
        (r"[\[\]]|\(\?\)|(?<!\d)\?", ""),
        (r"ſ", "s"),
        (r"\s+", " "),
        (r" (?=[,;)]|[.:](?: |$))|(?<=\() ", ""),
        (r",+(?=[^\W\d])|,{2,} ?", ", "),
        (r"^[ ,;:/.*_&-]+|[ ,;:/*_=&]+$|(?<=\D)-+$", ""),
        (r"^\(([^()]*)\)$", r"\1"),
    )
)
_STOP_BEFORE_WORD = re.compile(r"(?<=[^\W\d])(?:: |\.(?=[^\W\d]{3}))")
_LETTERS = re.compile(r"[^\W\d_]+")
_LONGEST_ABBREVIATION = 4


class Tidier:
    def __init__(self, words: Words) -> None:
        self._corrections, self._personal = Corrections(words), words.preset.personal
        self._forenames = words.forenames
        self._loose_starts = words.singles("agents") | ({"me", "and"} if words.preset.historic else set())
        self._loose_ends = words.singles("conjunctions", "agents") | ({"and"} if self._personal else set())
        self._particles = words.singles("particles", "filiation", "articles", "conjunctions")
        lists = (
            "same",
            "regions",
            "countries",
            "generations",
            "legal_forms",
            "everyday_legal_forms",
            "bodies",
        )
        self._listed = words.singles(*lists, "trailing", "roles", "century", "male_titles", "female_titles")

    def tidied(self, text: str) -> str:
        """A text of which nothing would be left stays as it is."""
        tidy = self._corrections.applied([unicodedata.normalize("NFC", unscrambled(text))])[0]
        tidy = _punctuated(tidy)
        if self._personal:
            tidy = _punctuated(self._without_loose_words(_STOP_BEFORE_WORD.sub(". ", tidy)))
            if tidy.isupper() or tidy.islower():
                tidy = _LETTERS.sub(self._capitalised, tidy)
        return self._without_last_stop(tidy) or text

    def _without_loose_words(self, text: str) -> str:
        words = text.split()
        while (
            len(words) > 2
            and (words[0].islower() or words[0] == "By")
            and fold(words[0]) in self._loose_starts
        ):
            del words[0]
        while (
            len(words) > 1
            and fold(words[-1]) in self._loose_ends
            and (words[-1].islower() or words[-1] == "And")
        ):
            del words[-1]
        return " ".join(words)

    def _capitalised(self, found: re.Match[str]) -> str:
        word, before, after = found[0].lower(), found.string[: found.start()], found.string[found.end() :]
        # The last word of "Tran Van" is a surname, and the first after a comma is a forename.
        is_inner = before[-2:] not in ("", ", ") and (after[:1] in (" ", "-") or "," in before)
        if len(word) > 1 and word in self._particles and is_inner:
            return word
        if word in NUMERALS and word not in ("xi", "vi"):
            return word.upper()
        return "Mc" + word[2:].capitalize() if word.startswith("mc") else word.capitalize()

    def _without_last_stop(self, text: str) -> str:
        """The stop that ends a catalogue's field goes. That of an initial or an abbreviation stays."""
        if not text.endswith(".") or not text[:-1].strip(". "):
            return text
        last = text.split()[-1].rstrip(".")
        is_short = last.isalpha() and (
            len(last) <= 2 or (fold(last) in self._listed and len(last) <= _LONGEST_ABBREVIATION + 1)
        )
        is_forename = self._personal and "," in text and last.isalpha() and len(last) <= _LONGEST_ABBREVIATION
        return (
            text
            if is_short or "." in last or (is_forename and self._is_cut_short(last))
            else text.rstrip(". ")
        )

    def _is_cut_short(self, word: str) -> bool:
        known = self._forenames.get(fold(word))
        return known.short if known else fold(word) not in self._particles


def _punctuated(text: str) -> str:
    for pattern, replacement in _REPLACEMENTS:
        text = pattern.sub(replacement, text)
    return text
