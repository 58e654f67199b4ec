"""Cutting an imprint into terms: formulas, initials and other words."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from namefold.core.mentions.imprints.formulas import (
    AGENT,
    AND,
    ASIDE,
    FIRM,
    GENERATION,
    LEAD,
    PARTICLE,
    RELATION,
    SKIPPED,
    STREET,
    TOWN,
    TRADE,
    VERB,
    Formula,
    key_of,
    load_formulas,
)

INITIAL, CAPITAL, LOWER, NUMBER, END = "initial", "capital", "lower", "number", "end"

# What stands between two words, as bits.
DOT, COMMA, COLON, BREAK, OPEN, CLOSE, HYPHEN = 1, 2, 4, 8, 16, 32, 64
PAUSE = COMMA | COLON | BREAK

_LETTERS = r"[^\W_][\u0300-\u036f]*+"
_ROMAN_YEAR = re.compile(
    r"(?:M|CI[ƆↃ])[. ]{0,2}(?:D|CCCC|cccc|I[ƆↃ])(?:[. ]{0,2}[CLXVIJclxvij]{1,8}+){1,5}\b"
)
_WORD = re.compile(
    rf"(&(?:amp;)?|{_ROMAN_YEAR.pattern}|(?:{_LETTERS})++(?:(?:[\[\]'’‘-]{{1,2}}+|\.\[(?=[a-z]{{3}}))(?:{_LETTERS})++)*+)"
)
_POSSESSIVE = ("'s", "’s")
_INITIAL = re.compile(r"VV|Vv|vv|[^\W\d][\u0300-\u036f]*")
_JOINT = re.compile(r"\.\[|[\[\]'’‘-]+|(?<=[a-zß-ÿ])(?=[A-ZÀ-Þ])|(?<=[a-z]{2})(?=\d{3})")
_SAMPLE = 300
_OFTEN = 3
_LONGEST_WORD = 40
_LONG_ENOUGH_TO_MEND = 7
_CLEAR_ABROAD = frozenset({VERB, AGENT, LEAD, RELATION, TRADE, FIRM, GENERATION})


class Word(NamedTuple):
    """`shape` is INITIAL, CAPITAL, LOWER or NUMBER, whatever the word means."""

    key: str
    shape: str
    forename: bool
    possessive: bool
    street: bool
    languages: tuple[str, ...]


@dataclass(slots=True)
class Term:
    """A formula, or one word. `word` is its first; `before` and `after` are its punctuation."""

    kind: str
    formula: Formula
    word: Word
    start: int
    end: int
    before: int
    after: int
    words: int = 1


_PLAIN = Formula("")
_NO_WORD = Word("", END, False, False, False, ())


class Cutter:
    """Cuts the imprints of one column, and remembers their words."""

    def __init__(self, cells: Sequence[str]) -> None:
        """The language of most of `cells` is that of any imprint which leaves it open."""
        sample = cells[:: len(cells) // _SAMPLE + 1]
        self._formulas = load_formulas()
        self._no_capitals = 2 * sum(map(str.islower, sample)) > len(sample) > 1
        self._words: dict[str, Word] = {}
        self._joined = _glued_words(cells)
        self._mendable = sorted(
            key
            for key, phrase in next(iter(self._formulas.phrases.values())).items()
            if len(key) >= _LONG_ENOUGH_TO_MEND and phrase.formula and phrase.formula.kind in (VERB, LEAD)
        )
        self._languages = list(self._formulas.phrases)
        votes = Counter(self._language(self._split(cell)[1]) for cell in sample)
        self._languages.sort(key=lambda language: -votes[language])

    def terms(self, cell: str) -> list[Term]:
        """The last term is an END."""
        if self._no_capitals and cell.islower() and len(upper := cell.upper()) == len(cell):
            cell = upper  # Any word may then be a name.
        parts, words = self._split(cell)
        bounds = list(accumulate(map(len, parts)))
        gaps = list(map(_punctuation, parts[::2]))
        phrases = self._formulas.phrases[self._language(words)]
        terms = []
        at, count = 0, len(words)
        while at < count:
            word = words[at]
            formula, last, reach = _PLAIN, at, at
            phrase = phrases.get(word.key)
            while phrase:
                if phrase.formula and _may_mean(phrase.formula, words, gaps, at, reach):
                    formula, last = phrase.formula, reach
                reach += 1
                if reach == count or gaps[reach] & PAUSE:
                    break
                phrase = phrase.then.get(words[reach].key)
            kind = formula.kind or (STREET if word.street else word.shape)
            start, end = bounds[2 * at], bounds[2 * last + 1]
            terms.append(Term(kind, formula, word, start, end, gaps[at], gaps[last + 1], last - at + 1))
            at = last + 1
        terms.append(Term(END, _PLAIN, _NO_WORD, len(cell), len(cell), gaps[-1] | BREAK, BREAK))
        return terms

    def _split(self, cell: str) -> tuple[list[str], list[Word]]:
        """The cell as gap, word, gap ... gap, and what its words are."""
        parts = _WORD.split(cell)
        try:
            return parts, [self._words[word] for word in parts[1::2]]
        except KeyError:
            apart = parts[:1]
            for word, gap in zip(parts[1::2], parts[2::2], strict=True):
                if word not in self._words and word not in self._joined:
                    self._learn(word)
                apart += self._joined.get(word) or [word]
                apart.append(gap)
            return apart, [self._words.get(word) or self._word(word) for word in apart[1::2]]

    def _learn(self, text: str) -> None:
        pieces = self._pieces(text) if len(text) <= _LONGEST_WORD else [text]
        if len(pieces) > 1:
            self._joined[text] = pieces
        else:
            self._words[text] = self._word(text)

    def _pieces(self, text: str) -> list[str]:
        """Word, gap, word ... of words that were run together: "Printedby", "forJohn", "d'Anvers"."""
        formulas, key = self._formulas, key_of(text)
        if (key in formulas.words or key in formulas.forenames) and (text[0].isupper() or text.islower()):
            return [text]
        for joint in _JOINT.finditer(text):
            left, right = text[: joint.start()], text[joint.end() :]
            first, rest = key_of(left), key_of(right)
            if joint[0] in ("'", "’", "‘"):
                apart = first in formulas.elisions
            elif joint[0] == "-":
                phrase = next(iter(formulas.phrases.values())).get(first)
                apart = bool(phrase and key_of(right.partition("-")[0]) in phrase.then)
                apart = apart or rest in formulas.bodies or (left.isdigit() and rest in formulas.words)
            elif joint[0] == ".[":
                apart = len(left) > 1
            else:
                # A bracket before small letters mostly supplies the rest of a word: "And[rew]".
                new_word = not right[0].islower() or (rest in formulas.cues and len(left) > 2)
                apart = new_word and (first in formulas.cues or rest in formulas.cues or right.isdigit())
                apart = apart or (not joint[0] and len(left) > 3 and first in formulas.forenames)
                apart = apart or (
                    joint[0] == "]" and len(left) > 3 and len(rest) > 2 and rest in formulas.words
                )
                apart = apart or (
                    new_word and (left.islower() or len(self._pieces_of_cues(left)) > 1) and len(left) > 1
                )
            if apart:
                return [*self._pieces_of_cues(left), joint[0], *self._pieces(right)]
        return self._pieces_of_cues(text)

    def _pieces_of_cues(self, text: str) -> list[str]:
        """Formulas of one language with no space between them: "Soldby", "forthe", "Cumprivilegio"."""
        formulas = self._formulas
        if len(text) > 4 and text.isalpha() and key_of(text) not in formulas.words:
            phrases = next(iter(formulas.phrases.values()))
            for cut in range(2, len(text) - _LONG_ENOUGH_TO_MEND + 1):
                phrase = phrases.get(key_of(text[:cut]))
                whole = phrase.then.get(key_of(text[cut:])) if phrase else None
                if whole and whole.formula and whole.formula.kind in (ASIDE, AGENT, LEAD):
                    return [text[:cut], "", text[cut:]]
            for cut in range(2 if text.islower() else 4, len(text) - 1):
                if (first := key_of(text[:cut])) in formulas.cues:
                    rest = self._pieces_of_cues(text[cut:])
                    second, languages = key_of(rest[0]), formulas.languages_of
                    fits = len(second) > 1 and (second in formulas.cues or second in formulas.after_cues)
                    if fits and {*languages.get(first, ())} & {*languages.get(second, ())}:
                        return [text[:cut], "", *rest]
        return [text]

    def _word(self, text: str) -> Word:
        formulas = self._formulas
        key = "&" if text[0] == "&" else key_of(text[:_LONGEST_WORD])
        if (text[0].isdigit() and sum(map(str.isalpha, text)) < 3) or _ROMAN_YEAR.fullmatch(text):
            return Word(text, NUMBER, False, False, False, ())
        capital = not text[0].islower() or not text.islower()
        shape = INITIAL if _INITIAL.fullmatch(text) and capital else CAPITAL if capital else LOWER
        # OCR reads the I of Iohn as l.
        forename = key in formulas.forenames or (text[0] == "l" and f"i{key[1:]}" in formulas.forenames)
        forename = forename or ("-" in text and key_of(text.partition("-")[0]) in formulas.forenames)
        if len(key) >= _LONG_ENOUGH_TO_MEND - 1 and key not in formulas.words and not forename:
            key = next((end for end in formulas.compounds if key.endswith(end)), "") or self._mended(
                key, capital
            )
        ending = next((end for end in formulas.street_endings if key.endswith(end)), "")
        # Whitchurch and Churchill are people; Fleet-street and Fleetstreet are not.
        street = len(key) > len(ending) > 0 and ("-" in text or ending.startswith(("str", "gas", "gra")))
        possessive = text.lower().endswith(_POSSESSIVE)
        return Word(
            key, shape, forename and len(key) > 1, possessive, street, formulas.languages_of.get(key, ())
        )

    def _mended(self, key: str, capital: bool) -> str:
        """The formula of which this is an OCR slip. A capital may be a surname, so it must end alike."""
        near = process.extractOne(key.replace("cl", "d"), self._mendable, scorer=OSA.distance, score_cutoff=1)
        if near and (
            not capital
            or "cl" in key
            or (len(key) == len(near[0]) and key[-1] == near[0][-1])
            or key[-2:] == near[0][-2:]
        ):
            return str(near[0])
        return key

    def _language(self, words: list[Word]) -> str:
        votes = list(chain.from_iterable([word.languages for word in words if word.shape != INITIAL]))
        return max(self._languages, key=votes.count)


def _glued_words(cells: Sequence[str]) -> dict[str, list[str]]:
    """The "Vanefor" of "by J. Vanefor B. Orr", in a column that has Vane more often."""
    text = " ".join(cells)
    counts = Counter(text.replace(",", " ").split())
    formulas = load_formulas()
    glued = {}
    for word, count in counts.items():
        if count < _OFTEN and word.endswith(formulas.glued) and word.istitle() and word.isalpha():
            cue = next(cue for cue in formulas.glued if word.endswith(cue))
            stem, key = word.removesuffix(cue), key_of(word)
            if (
                len(stem) > 2
                and counts[stem] >= _OFTEN
                and key not in formulas.forenames
                and key not in formulas.words
            ):
                glued[word] = [stem, "", cue]
    return glued


def _may_mean(formula: Formula, words: list[Word], gaps: list[int], first: int, last: int) -> bool:
    """Whether these words are the formula here, and not initials or a name that looks like it."""
    word = words[first]
    if first < last:
        if all(each.shape == INITIAL for each in words[first : last + 1]):
            return (
                not gaps[first] & ~OPEN
                and first == 0
                and formula.kind != GENERATION
                and len(words) == last + 1
            )
        if words[last].shape == INITIAL and gaps[last + 1] & (DOT | COLON):
            return formula.kind == FIRM and not formula.foreign and not _capital_after(words, gaps, last)
        return (
            not formula.foreign
            or formula.kind in _CLEAR_ABROAD
            or min(len(word.key), len(words[last].key)) > 1
        )
    if len(word.key) == 1 and word.key != "&":
        dotted = gaps[first + 1] & (DOT | COLON | COMMA)
        if formula.kind == SKIPPED and not formula.foreign:
            return first + 2 < len(words) and (
                words[first + 1].forename
                or (words[first + 1].shape == CAPITAL and _capital_after(words, gaps, first + 1))
            )
        if word.shape == INITIAL:
            return (
                not dotted
                and not formula.foreign
                and (first == 0 or bool(gaps[first]) or formula.kind in (AND, PARTICLE))
            )
        return not formula.foreign or formula.kind == PARTICLE
    if not formula.foreign or formula.kind == PARTICLE:
        return True
    if word.shape == LOWER:
        return formula.kind in _CLEAR_ABROAD or formula.kind == AND or len(word.key) > 2
    return (
        not word.forename
        and len(word.key) > 3
        and (formula.kind in _CLEAR_ABROAD or formula.kind == TOWN or (formula.kind == ASIDE and not first))
    )


def _capital_after(words: list[Word], gaps: list[int], at: int) -> bool:
    return at + 1 < len(words) and words[at + 1].shape in (CAPITAL, INITIAL) and not gaps[at + 1] & PAUSE


@lru_cache(maxsize=4096)
def _punctuation(gap: str) -> int:
    if ".." in gap or "…" in gap or ". . ." in gap:
        return BREAK | DOT * gap.startswith(". ..") | COMMA * ("," in gap)
    marks = {
        DOT: ".", COMMA: ",", COLON: ":", BREAK: ";/|=–—\n", OPEN: "[(<", CLOSE: "])>", HYPHEN: "-",
    }  # fmt: skip
    bits = sum(bit for bit, signs in marks.items() if any(sign in gap for sign in signs))
    return bits | BREAK * (" :" in gap or " -" in gap)
