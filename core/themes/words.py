"""From texts to counts of their stemmed words."""

import re
import unicodedata
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from namefold.core.base.array_steps import numbered
from namefold.core.base.progress import Progress, one_step, still_working
from namefold.core.matching.letters.costs import CostTable
from namefold.core.themes.languages import guess_language, stemmer, stop_words
from namefold.core.themes.old_spelling import looks_old, plain_spellings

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
_STEMS_AT_ONCE = 500
_TEXTS_FOR_GUESS = 1000
_LETTERS_FOR_GUESS = 300


@dataclass(frozen=True)
class WordCounts:
    counts: sparse.csr_array
    """One row a text, one column a stem."""
    words: list[str]
    """Each stem's commonest full form."""
    language: str
    old_spelling: bool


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


def count_words(
    texts: Sequence[str],
    language: str | None,
    progress: Progress,
    costs: CostTable | None = None,
    *,
    surely_old: bool = False,
) -> WordCounts:
    """Count every text's stems, leaving out stop words. Old spelling is read through `costs`, if given."""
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
        used.extend([forms.setdefault(word, len(forms)) for word in split_words(text)])
        ends.append(len(used))

    uses = np.bincount(used, minlength=len(forms))
    by_use = np.argsort(-uses, kind="stable")
    spelled = list(map(list(forms).__getitem__, by_use.tolist()))
    with one_step(progress, STAGE, 0.8):
        old = costs if costs and (surely_old or looks_old(spelled, uses[by_use], costs)) else None
        keys = plain_spellings(spelled, old) if old else spelled
        stopped = frozenset(plain_spellings(sorted(stopped), old)) if old else stopped
        kept = np.flatnonzero([key not in stopped for key in keys])
        # A word is stemmed in its commonest spelling, since “discovered” and “discouered” stem differently.
        usual = dict(zip(reversed(keys), reversed(spelled), strict=True))
        stems = _stems([usual[keys[at]] for at in kept.tolist()], stem)
        word = numbered(plain_spellings(stems, old) if old else stems)[0]
    leaders = np.unique(word, return_index=True)[1]
    word_of = np.full(len(forms), -1, np.int32)
    word_of[by_use[kept]] = word

    column = word_of[np.array(used, np.int32)]
    starts = np.r_[0, np.cumsum(column >= 0, dtype=np.int32)][np.array(ends)]
    column = column[column >= 0]
    counts = sparse.csr_array((np.ones(len(column), np.float32), column, starts), (len(texts), len(leaders)))
    counts.sum_duplicates()
    return WordCounts(counts, [spelled[at] for at in kept[leaders].tolist()], language, old is not None)


def _stems(words: list[str], stem: Callable[[str], str]) -> list[str]:
    stems: list[str] = []
    for start in range(0, len(words), _STEMS_AT_ONCE):
        still_working()
        some = words[start : start + _STEMS_AT_ONCE]
        stems += [_ACCENTS.sub("", unicodedata.normalize("NFD", stem(word))) for word in some]
    return stems
