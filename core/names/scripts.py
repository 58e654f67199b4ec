"""One name in two scripts: where a file mixes them, its other scripts are put into its own Latin words."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from anyascii import anyascii

from namefold.core.base.fit import Fit
from namefold.core.names.forenames import Forename
from namefold.core.names.forms import Form
from namefold.core.names.tuning import LEAST_SHARED

_OTHER_SCRIPT = re.compile("[\u0370-\u1cff\u1f00-\u1fff\u3040-\ud7a3]")
_UNVOWELLED = ("ARABIC", "HEBREW", "SYRIAC")
_SYLLABIC = ("CJK", "HANGUL")
# Where the usual spelling of names departs from the library's.
_BEFOREHAND = {
    "ου": "ou",
    "αυ": "av",
    "ευ": "ev",
    "ا": "a",
    "و": "w",
    "ي": "y",
    "ع": "e",
    "ء": "e",
    "श": "sh",
    "ष": "sh",
    "च": "ch",
    "শ": "sh",
    "ו": "w",
    "י": "y",
}
_BARE_CONSONANT = re.compile("[\u0915-\u0939\u0995-\u09b9](?=[\u0901-\u0939\u0981-\u09b9])")
_SOUNDS = {
    "dh": "z", "th": "s", "kh": "h", "ch": "c", "sh": "x", "gh": "g", "ph": "f", "dj": "j", "ts": "c",
    "tz": "c", "q": "k", "x": "ks", "v": "w",
}  # fmt: skip
_SOUND = re.compile("|".join(_SOUNDS))
_CONSONANT = re.compile(r"([^aeiouwy])\1*")
_SAME_VOWEL = str.maketrans("yj", "ii")


def has_other_script(text: str) -> bool:
    return not text.isascii() and _OTHER_SCRIPT.search(text) is not None


def romanised(
    forms: Sequence[Form], personal: bool, forenames: Mapping[str, Forename], fit: Fit
) -> Sequence[Form]:
    """The forms, with each script romanised whose names the file has in Latin letters too."""
    counts = Counter(word.removesuffix(".") for form in forms for word in form.words)
    by_script: defaultdict[str, list[str]] = defaultdict(list)
    for word in counts:
        by_script[_script(word)].append(word)
    latin = sorted(by_script.pop("LATIN", []), key=lambda word: (-counts[word], word))
    if not latin or not by_script:
        return forms
    lexicon = _Lexicon(latin, {})
    shared = {
        script
        for script, words in by_script.items()
        if fit.figure(
            f"romanised {script}",
            sum(bool(lexicon.counterpart(word, personal)) for word in words) >= LEAST_SHARED * len(words),
        )
    }
    if not shared:
        return forms
    lexicon = _Lexicon(latin, forenames)

    @cache
    def in_latin(word: str) -> tuple[str, ...]:
        bare = word.removesuffix(".")
        if _script(bare) not in shared:
            return (word,)
        words = lexicon.counterpart(bare, personal) or lexicon.halves(bare) or (_guess(bare),)
        return (*words[:-1], words[-1] + word[len(bare) :]) if words[-1] else (word,)

    def each(words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(one for word in words for one in in_latin(word))

    def converted(form: Form) -> Form:
        if "".join((*form.words, *form.details, *form.about)).isascii():
            return form
        words, details = each(form.words), each(form.details)
        if words != form.words and words[: len(words) // 2] == words[len(words) // 2 :]:
            words = words[: len(words) // 2]  # The name was given in both scripts.
        if words != form.words and _script(form.words[0]) in _SYLLABIC:
            details += (*words * personal, *form.words)  # Many characters share a sound.
        return form._replace(
            words=words, details=tuple(sorted(set(details))), about=each(form.about), unread=each(form.unread)
        )

    return list(map(converted, forms))


class _Lexicon:
    """Latin words by their consonants, the commonest first."""

    def __init__(self, words: Sequence[str], forenames: Mapping[str, Forename]) -> None:
        self._words, self._forenames = set(words), forenames
        self._by_consonants: defaultdict[str, list[tuple[int, str, list[str]]]] = defaultdict(list)
        for rank, word in enumerate(dict.fromkeys([*words, *filter(str.isascii, forenames)])):
            consonants, vowels = _sounded(anyascii(word))
            self._by_consonants[consonants].append((rank, word, vowels))

    def halves(self, word: str) -> tuple[str, ...]:
        """The counterparts of two forenames that are written as one word, as in Persian."""
        for at in range(3, len(word) - 2) if _script(word) in _UNVOWELLED else ():
            found = self.counterpart(word[:at], False) + self.counterpart(word[at:], False)
            if len(found) == 2 and found[0] in self._forenames:
                return found
        return ()

    def counterpart(self, word: str, personal: bool) -> tuple[str, ...]:
        """The Latin word that sounds the same, or for a Chinese or Korean person the two; else none."""
        script, spelled = _script(word), _spelled(word)
        if script in _SYLLABIC:
            name = (_spelled(word[1:]), _spelled(word[0])) if personal and 1 < len(word) < 4 else (spelled,)
            return name if self._words.issuperset(name) else ()
        if len(word) < 2:
            return ()
        if script in _UNVOWELLED and (known := self._forenames.get(word)) and not known.short:
            return tuple(filter(str.isascii, known.names))
        if spelled in self._words and script not in _UNVOWELLED:
            return (spelled,)
        consonants, vowels = _sounded(spelled)
        fits = _could_be if script in _UNVOWELLED else _sounds_the_same
        offers = self._by_consonants.get(consonants, [])
        if script == "ARABIC":
            # Persians and Turks sound ض as z; and a final ه is often left out.
            ways = {consonants, consonants.replace("d", "z"), consonants.removesuffix("h")}
            offers = sorted(one for way in ways for one in self._by_consonants.get(way, ()))
        return next(((latin,) for _, latin, theirs in offers if fits(vowels, theirs)), ())


@cache
def _script_of_letter(letter: str) -> str:
    return unicodedata.name(letter, "LATIN").split()[0] if letter > "\u036f" and letter.isalpha() else "LATIN"


def _script(word: str) -> str:
    return _script_of_letter(word[:1])


def _spelled(word: str) -> str:
    word = _BARE_CONSONANT.sub(r"\g<0>a", word)
    for letters, latin in _BEFOREHAND.items():
        word = word.replace(letters, latin)
    return "".join(filter(str.isalnum, anyascii(word).lower()))


def _guess(word: str) -> str:
    """A word that the file does not have in Latin letters. Between consonants, w and y are long vowels."""
    spelled = _spelled(word)
    if _script(word) in _UNVOWELLED:
        spelled = re.sub("^e(?=[^awy])", "a", spelled).replace("e", "")
        return re.sub(r"(?<=[^aw])y(?!a)", "i", re.sub(r"(?<=[^ay])w(?![ay])", "u", spelled))
    return spelled


def _sounded(word: str) -> tuple[str, list[str]]:
    """A word's consonants, and the runs of vowels before, between and after them."""
    pieces = _CONSONANT.split(_SOUND.sub(lambda found: _SOUNDS[found[0]], word))
    consonants, vowels = "", [pieces[0]]
    for consonant, after in zip(pieces[1::2], pieces[2::2], strict=True):
        if consonants.endswith(consonant):
            vowels[-1] += after  # With no vowels written, "lal" and "ll" look the same.
        else:
            consonants += consonant
            vowels.append(after)
    return consonants, vowels


def _sounds_the_same(vowels: list[str], others: list[str]) -> bool:
    return all(
        set(a.translate(_SAME_VOWEL)) == set(b.translate(_SAME_VOWEL))
        for a, b in zip(vowels, others, strict=True)
    )


def _could_be(written: list[str], sounded: list[str]) -> bool:
    last = len(sounded) - 1
    return all(
        _fit(a, b, at == 0, at == last) for at, (a, b) in enumerate(zip(written, sounded, strict=False))
    )


@cache
def _fit(written: str, sounded: str, is_first: bool, is_last: bool) -> bool:
    """Whether a script that leaves out short vowels would write these vowels so."""
    if not written and (is_first or is_last):
        return sounded in (("",) if is_first else ("", "a", "e"))
    short = "[aeiou]?"
    letters = {
        "a": "[aeiou]" if is_first and written[0] == "a" else "a",
        "e": "",  # A catch in the voice, which Latin letters leave out.
        "w": "(?:w+|[uo])",
        "y": "(?:y+|[aie])" if is_last else "(?:y+|[ie])",
    }
    pattern = short + "".join(letters.get(letter, letter) + short for letter in written)
    return re.fullmatch(pattern, sounded) is not None
