"""What the capitals in a personal name say, written out before folding takes them away."""

import re

from namefold.core.names.folding import fold
from namefold.core.names.punctuation import NUMERALS
from namefold.core.names.tuning import MOST_INITIALS
from namefold.core.names.words import Words

_UPPER = "A-ZÀ-ÖØ-ÞА-ЯЁΑ-Ω"
_TWO_CAPITALS = re.compile(f"[{_UPPER}][{_UPPER}]")
_WORD = re.compile(r"[\w\u0300-\u036f]+")
_UNSPOKEN = re.compile(r"[\[\]'’]")


def lower_case_words(text: str) -> frozenset[str]:
    """The folded words that start in lower case, in a text that has capitals too."""
    if text.islower():
        return frozenset()
    words = (word for word in _WORD.findall(_UNSPOKEN.sub("", text)) if word[0].islower())
    return frozenset(word if word.isascii() else fold(word) for word in words)


class Capitals:
    def __init__(self, words: Words) -> None:
        self._forenames, self._particles = words.forenames, words.singles("particles")
        self._surnames = words.singles("surnames", "common_surnames")
        self._titles = words.singles("male_titles", "female_titles", "leading")
        self._bodies = words.singles("bodies")
        letters = "".join(word for word in words.singles("filiation") if len(word) == 1)
        self._son_of = re.compile(rf" [{letters}]\.? (?=[^\d ])") if letters else None

    def spelled_out(self, texts: list[str]) -> list[str]:
        """Write "JR Dover" as "J. R. Dover", "ITO Jun" as "ITO, Jun", and "Ali b. Isa" with "ibn"."""
        if pattern := self._son_of:
            texts = [text if text.islower() else pattern.sub(" ibn ", text) for text in texts]
        has_capitals = _TWO_CAPITALS.search
        return [self._read(text) if has_capitals(text) and not text.isupper() else text for text in texts]

    def _read(self, text: str) -> str:
        name, bracket, rest = text.partition("(")
        tokens = name.replace(",", ", ").split()
        bare = [fold(token.strip(",.[]")) for token in tokens]
        loud = [
            token.isupper() and len(word) > 1 and "." not in word
            for token, word in zip(tokens, bare, strict=True)
        ]
        others = [w for w, is_loud in zip(bare, loud, strict=True) if not is_loud and w[:1].isalpha()]
        others = [word for word in others if word not in self._particles and word not in self._titles]
        if not any(loud) or not others or not self._bodies.isdisjoint(bare):
            return text
        for at, word in enumerate(bare):
            if loud[at] and self._are_initials(word, at, others):
                letters = tokens[at].strip(",.[]")
                tokens[at], loud[at] = tokens[at].replace(letters, " ".join(c + "." for c in letters)), False
        loud[0] &= bare[0] != "vv" and not tokens[0].endswith(".")
        count = loud.index(False)
        known = self._forenames.get(bare[0])
        is_surname = bare[0] not in self._titles and (
            bare[0] in self._surnames or not known or others[0] in self._forenames
        )
        if count and "," not in name and not any(loud[count:]) and is_surname:
            tokens[count - 1] += ","
        return " ".join(tokens) + (f" ({rest}" if bracket else "")

    def _are_initials(self, word: str, at: int, others: list[str]) -> bool:
        if len(word) > MOST_INITIALS or word == "vv" or not word.isalpha() or (at and len(others) > 1):
            return False
        if word in NUMERALS and at:
            return False
        if not at and (word in self._titles or word in self._particles or word in self._surnames):
            return False
        if len(word) == MOST_INITIALS and (word in self._forenames or word in self._surnames):
            return False
        # "ITO Maria" and "Maria ITO" have a surname in capitals.
        return not (others[0] in self._forenames and len(word) > 2 and not set(word).isdisjoint("aeiouy"))
