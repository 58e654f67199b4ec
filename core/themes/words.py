"""From texts to counts of their stemmed words."""

import re
import unicodedata
from array import array
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from namefold.core.base.arrays import Ints
from namefold.core.base.progress import Progress
from namefold.core.themes.languages import guess_language, stemmer, stop_words

STAGE = "Reading the words"
# Thai, Lao, Myanmar, Khmer, kana and Chinese characters: scripts written without spaces.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17d3\u3041-\u30fa\u30fc\u3400-\u9fff\U00020000-\U0003134f"
# `\w` leaves out combining marks, which would cut every Hindi word to pieces.
_MARKS = "".join(chr(code) for code in range(0x300, 0xE00) if unicodedata.category(chr(code))[0] == "M")
_WORD = re.compile(f"(?=([{_UNSPACED}]{{2}}))|((?:[^\\W_{_UNSPACED}]|[{_MARKS}]){{2,}})")
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_ASCII_WORD = re.compile("[a-z0-9]{2,}")
# Soft hyphens, and the brackets of a cataloguer's "Lond[on]", stand inside words.
_INSIDE_WORDS = re.compile(r"\xad|(?<=\w)\[(?=\w)|(?<=\w)\](?=\w)")
_ACCENTS = re.compile("[\u0300-\u036f]")
_TEXTS_FOR_GUESS = 1000
_LETTERS_FOR_GUESS = 300


@dataclass(frozen=True)
class WordCounts:
    counts: sparse.csr_array
    """One row a text, one column a stem."""
    words: list[str]
    """Each stem's commonest full form."""
    language: str


def split_words(text: str) -> list[str]:
    """Lower-case words of two letters or more; in a script without spaces, every pair of neighbours."""
    text = _INSIDE_WORDS.sub("", text)
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    text = unicodedata.normalize("NFKC", text).casefold()
    return [pair or word for pair, word in _WORD.findall(text)]


def join_pairs(words: Sequence[str]) -> list[str]:
    """Put overlapping pairs of an unspaced script back together, for reading."""
    joined: list[str] = []
    for word in words:
        if _UNSPACED_RUN.fullmatch(word):
            for other in list(joined):
                if other[-1] == word[0] or word[-1] == other[0]:
                    word = other + word[1:] if other[-1] == word[0] else word + other[1:]
                    joined.remove(other)
        joined.append(word)
    return joined


def count_words(texts: Sequence[str], language: str | None, progress: Progress) -> WordCounts:
    """Count every text's stems, leaving out stop words."""
    if language is None:
        some = texts[:: len(texts) // _TEXTS_FOR_GUESS + 1]
        language = guess_language([word for text in some for word in split_words(text[:_LETTERS_FOR_GUESS])])
    stem, stopped = stemmer(language), stop_words(language)

    # Flat arrays, since a list a text would keep the garbage collector busy and the window waiting.
    forms: dict[str, int] = {}
    used, ends = array("i"), array("i", [0])
    for index, text in enumerate(texts):
        if index % 200 == 0:
            progress(STAGE, 0.8 * index / len(texts))
        used.extend([forms.setdefault(word, len(forms)) for word in split_words(text) if word not in stopped])
        ends.append(len(used))

    spelled = list(forms)
    stems: dict[str, int] = {}
    words: list[str] = []
    stem_of: Ints = np.zeros(len(forms), np.int32)
    for rank, form in enumerate(np.argsort(-np.bincount(used, minlength=len(forms)), kind="stable").tolist()):
        if rank % 5000 == 0:
            progress(STAGE, 0.8 + 0.2 * rank / len(forms))
        key = _ACCENTS.sub("", unicodedata.normalize("NFD", stem(spelled[form])))
        if key not in stems:
            stems[key] = len(words)
            words.append(spelled[form])
        stem_of[form] = stems[key]

    counts = sparse.csr_array(
        (np.ones(len(used), np.float32), stem_of[np.array(used)], np.array(ends)), (len(texts), len(words))
    )
    counts.sum_duplicates()
    return WordCounts(counts, words, language)
