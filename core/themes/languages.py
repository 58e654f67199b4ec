"""The languages whose stop words or stemmer are known, and a guess at which one a column is in."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files

import snowballstemmer

from namefold.core.base.errors import NamefoldError

NO_LANGUAGE = "none"
_LISTS = files("namefold.resources") / "stopwords"
_LISTED = sorted(entry.name.removesuffix(".txt") for entry in _LISTS.iterdir() if entry.name.endswith(".txt"))
_STEMMED = {name for name in snowballstemmer.algorithms() if "porter" not in name}
LANGUAGES = tuple(sorted(_STEMMED.union(_LISTED)))

# Titles and subject headings often have no stop words to go by.
_BY_SCRIPT = {
    "ARABIC": "arabic",
    "ARMENIAN": "armenian",
    "CYRILLIC": "russian",
    "DEVANAGARI": "hindi",
    "GREEK": "greek",
    "LATIN": "english",
    "TAMIL": "tamil",
}
_LEAST_STOP_SHARE = 0.03


@cache
def stop_words(language: str) -> frozenset[str]:
    if language not in _LISTED:
        return frozenset()
    return frozenset((_LISTS / f"{language}.txt").read_text(encoding="utf-8").casefold().split())


def stemmer(language: str) -> Callable[[str], str]:
    if language in _STEMMED:
        stem: Callable[[str], str] = snowballstemmer.stemmer(language).stemWord
        return stem
    if language not in (*LANGUAGES, NO_LANGUAGE):
        raise NamefoldError(f"There is no language called {language!r}. Choose one from the list.")
    return str


def guess_language(words: Sequence[str]) -> str:
    """The language whose stop words are commonest, or failing that the usual one of the script."""
    counts = Counter(words)

    def evidence(language: str) -> float:
        # Many different stop words say more than one that is frequent, like the "de" of surnames.
        return float(sum(counts[word] ** 0.5 for word in sorted(stop_words(language))))

    best = max(_LISTED, key=lambda language: (evidence(language), language == "english"))
    if sum(counts[word] for word in stop_words(best)) > _LEAST_STOP_SHARE * len(words):
        return best
    scripts = Counter(unicodedata.name(word[0], "?").split()[0] for word in words if word[0].isalpha())
    return _BY_SCRIPT.get(max(sorted(scripts), key=scripts.__getitem__, default=""), NO_LANGUAGE)
