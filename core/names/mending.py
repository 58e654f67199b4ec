"""Mending text that was damaged on its way into the spreadsheet."""

import re
from collections.abc import Collection, Sequence

from namefold.core.names.folding import fold_all, unaccented
from namefold.core.names.tuning import SHORTEST_GLUED
from namefold.core.names.words import Words

LOST_LETTER = "\ufffd"
# What UTF-8 leaves when it is read as one of the old code pages. ftfy is slow, so it sees only these.
_SUSPECT = re.compile("[Â-ß×âá-ï√‚≈ƒ–—ĂĹÄРС├┼][^\x00-\x7fа-яё]|Ã |[\x80-\x9f]")
_WORD_WITH_LOST_LETTER = re.compile(rf"(?<![\w{LOST_LETTER}])\w*{LOST_LETTER}[\w{LOST_LETTER}]*")
_BROKEN_WORD = re.compile(r" (?<=[aeiounc] )(?=[a-z]+(?![\w.'’-]))")


def unscrambled(text: str) -> str:
    """The text with its mojibake undone: "CafÃ©" is "Café"."""
    if text.isascii() or not _SUSPECT.search(text):
        return text
    import ftfy  # Takes a tenth of a second, which most files need not pay.

    return ftfy.fix_encoding(text)


def mended(spellings: Sequence[str], words: Words) -> list[str]:
    """Each spelling as it was meant to be. A guess is made only where another spelling bears it out."""
    texts = [text if text.isascii() else unscrambled(text) for text in spellings]
    whole = "\n".join(texts)
    if LOST_LETTER in whole:
        texts = _with_lost_letters(texts, whole)
    if words.preset.personal:
        _close_gaps(texts, whole, words)
        _part_glued_words(texts, words.singles("conjunctions", "agents"))
    return texts


def _with_lost_letters(texts: list[str], whole: str) -> list[str]:
    """Restore a word from the one that has accented letters in its gaps; failing that, take each for an e."""
    intact: dict[str, str] = {}
    for word in sorted(word for word in set(re.findall(r"\w+", whole)) if not word.isascii()):
        intact.setdefault(re.sub(r"[^\x00-\x7f]+", LOST_LETTER, word).lower(), word)

    def restored(match: re.Match[str]) -> str:
        word = re.sub(r"[^\x00-\x7f]+", LOST_LETTER, match[0])
        if word == LOST_LETTER:
            return match[0]
        return intact.get(word.lower(), match[0].replace(LOST_LETTER, "e"))

    return [_WORD_WITH_LOST_LETTER.sub(restored, text) if LOST_LETTER in text else text for text in texts]


def _close_gaps(texts: list[str], whole: str, words: Words) -> None:
    """Close the space that is left where an accent was taken off its letter: "Mu ller"."""
    listed = {word for phrases in words.lists.values() for phrase in phrases for word in phrase}
    broken = {}
    for at, text in enumerate(texts if _BROKEN_WORD.search(whole) else ()):
        if text[:1].isupper() and _BROKEN_WORD.search(text):
            first, *rest = _BROKEN_WORD.split(text)
            if len(rest) < 3 and listed.isdisjoint(part.split()[0].strip(",;:)]") for part in rest):
                broken[at] = "".join((first, *rest))
    if broken:
        known = set(_unaccented(texts))
        for (at, closed), plain in zip(broken.items(), _unaccented(list(broken.values())), strict=True):
            if plain in known:
                texts[at] = closed


def _unaccented(texts: Sequence[str]) -> list[str]:
    return list(map(unaccented, fold_all(texts)))


def _part_glued_words(texts: list[str], small_words: Collection[str]) -> None:
    """Part a whole name from the word that followed it in the source: "Ann Tarlebyand"."""
    endings = tuple(word for word in small_words if len(word) > 2)
    tails = {word[-3:] for word in endings}
    glued = [at for at, text in enumerate(texts) if text[-3:] in tails and text.endswith(endings)]
    known = set(texts) if glued else set()
    for at in glued:
        ending = max(filter(texts[at].endswith, endings), key=len)
        name = texts[at].removesuffix(ending)
        # "Holl" and "Holland" are two names.
        if name in known and len(name) >= SHORTEST_GLUED and len(name.split()[-1]) > 4 and name[-1] != "l":
            texts[at] = f"{name} {ending}"
