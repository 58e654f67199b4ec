"""A cell as a row of tokens: words with their meanings, numbers however written, and dates in digits."""

import re
from dataclasses import dataclass
from functools import lru_cache

from namefold.core.dates.numerals import hebrew, roman, spelled, total
from namefold.core.dates.reading import LAST_YEAR, Habits
from namefold.core.dates.vocabulary import Meanings, loose, plain, vocabulary

_TIME = re.compile(
    r"(?:(?<=\d)T|(?<![\d:]))[0-2]?\d:[0-5]\d(?::\d\d(?:[.,]\d+)?)?(?!\d)(?: ?(?:z|utc|gmt|[ap]\.?m|h)\b)?"
    r"(?: ?[+-]\d\d:?\d\d\b)?|(?<!\d)1?\d ?[ap]\.?m\b(?!\.? ?\d)",
    re.I,
)
# Brackets also stand inside a year or a word, around what the cataloguer supplied: 16[42], Sept[ember].
_SUPPLIED = re.compile(r"(?<!\d)(\d{0,3})[\[(](\d{1,3})[\])](\d{0,3})(?!\d)")
_SUPPLIED_LETTERS = re.compile(r"(?<=[a-z])\[([a-z]+)\]", re.I)
_APOSTROPHIC = re.compile(r"(c[ .]?)?i[ .]?[ↄɔ]", re.I)
_TOKEN = re.compile(
    r"""
    (?P<ymd>(?P<y>\d{4}|\d{3}(?=-\d\d-\d\d))(?P<mark>[-/.])\ ?
        (?P<m>\d\d?|[xu?]{2})(?P=mark)\ ?(?P<d>\d\d?|[xu?]{2})(?!\d))
    |(?P<cjk>(?P<cy>\d{3,4})\ ?[年년]\ ?(?P<cm>\d\d?)\ ?[月월](?:\ ?(?P<cd>\d\d?)\ ?[日일])?)
    |(?P<dmy>(?P<a>\d\d?|[x?]{2})(?:\.\ ?|\ ?[-/]\ ?)(?P<b>\d\d?|[x?]{2})(?:\.\ ?|\ ?[-/]\ ?)
        (?P<year>\d{4}|(?<!\ )\d{3})(?!\d))
    |(?P<dry>(?P<rd>\d\d?)[-./\ ]\ ?(?P<rm>[ivx]{1,4})[-./\ ]\ ?(?P<ry>\d{4})(?!\d))
    |(?P<my>(?<![\d/])(?P<mm>0?[1-9]|1[0-2])[-/.](?P<myear>[12]\d{3})(?!\d))
    |(?P<ym>(?P<yy>\d{4})[-./](?P<ymm>0[1-9]|1[0-2])(?![\d-]|\.\d))
    |(?P<century>(?:1\d|20)(?:[-–_?ux*]{2}|\.\.(?!\.?\d))(?!\w))
    |(?P<decade>(?:1\d\d|20\d)(?:[-–_ux*](?!\w|\ +\d)|\?(?!\w|\ *[-–]?\ *\w)))
    |(?P<fraction>(?<![\d/])(?P<nth>[1-4])/(?P<of>[2-4])(?![\d/]))
    |(?P<letters>(?:ה')?[א-ת]+"[א-ת]|(?<![א-ת])[א-ת]'(?![א-ת]))
    |(?P<digits>\d+)
    |(?P<word>[^\W\d_]+)
    |(?P<sign>\.\.+|[-–/?~%,;:()×&+<>=≈±])
    """,
    re.I | re.X,
)
_LONGEST_SHORT_RANGE = 25
_THOUSANDS = re.compile(r"(?<![\d,])(\d\d?),(\d{3})(?![\d,])")
_WITHIN_A_YEAR = ("number_filler", "ordinal_ending", "comma", "and")
_SIGNS: dict[str, Meanings] = {
    "-": {"to": 1}, "–": {"to": 1}, "..": {"to": 1}, "/": {"to": 1}, "×": {"to": 1}, "&": {"and": 1},
    "+": {"and": 1}, "?": {"doubt": 1}, "~": {"circa": 1}, "≈": {"circa": 1}, "±": {"circa": 1},
    "%": {"circa": 1, "doubt": 1}, "<": {"before": 1}, ">": {"after": 1}, ",": {"comma": 1},
    ":": {"comma": 1}, ";": {"stop": 1}, "=": {"equals": 1}, "(": {"bracket": 1}, ")": {"bracket": 1},
}  # fmt: skip


@dataclass(slots=True)
class Token:
    """`number` is in the `script` digits, roman, words or letters. No space precedes a `joined` token."""

    text: str
    means: Meanings
    number: int = 0
    script: str = ""
    ordinal: bool = False
    pieces: tuple[int, ...] = ()
    date: tuple[int, int, int] | None = None
    capital: bool = False
    joined: bool = False
    aside: bool = False
    """It stands in round brackets."""

    def has(self, *lists: str) -> bool:
        return not self.means.keys().isdisjoint(lists)

    @property
    def unknown(self) -> bool:
        return not (self.means or self.number or self.date)


def tokens_of(cell: str, habits: Habits) -> list[Token]:
    text = _THOUSANDS.sub(r"\1\2", _TIME.sub(" ", plain(cell)))
    if "[" in text or "(" in text:
        text = _SUPPLIED.sub(lambda m: whole if len(whole := "".join(m.groups())) == 4 else m[0], text)
        text = _SUPPLIED_LETTERS.sub(r"\1", text)
    if not text.isascii():
        # CIↃ and IↃ are the printers' M and D.
        text = _APOSTROPHIC.sub(lambda found: "M" if found[1] else "D", text)
    found: list[Token] = []
    depth, end = 0, -1
    for match in _TOKEN.finditer(text):
        depth += match[0] == "("
        for at, token in enumerate(_tokens(match, habits)):
            token.joined, token.aside = bool(at) or match.start() == end, depth > 0
            found.append(token)
        depth -= match[0] == ")" and depth > 0
        end = match.end()
    found = _with_phrases(_with_whole_numbers(found))
    for token in found if habits.classical else ():
        if "classical_period" in token.means:
            token.means = {name.removeprefix("classical_"): value for name, value in token.means.items()}
    return found


def day_and_month(first: int, second: int, habits: Habits) -> tuple[int, int]:
    swapped = second > 12 or (habits.month_first and first <= 12)
    return (second, first) if swapped else (first, second)


def _tokens(match: re.Match[str], habits: Habits) -> list[Token]:
    text, kind = match[0].lower(), match.lastgroup

    def numbers(*groups: str) -> list[int]:
        return [int(match[group]) if (match[group] or "").isdigit() else 0 for group in groups]

    if kind == "word":
        return [Token(*word, capital=match[0][0].isupper()) for word in _words(text)]
    if kind == "sign":
        return [Token(text[:2], _SIGNS[text[:2]])]
    if kind == "digits":
        return [Token(text, {}, int(text[:9]), "digits")]
    if kind == "letters":
        known = vocabulary().phrases.get(text.replace('"', " ").strip("'"), {})
        return [Token(text, known, 0 if known else hebrew(text), "letters")]
    if kind == "fraction":
        return [Token(text, {"fraction": int(match["of"]), "nth": int(match["nth"])})]
    if kind in ("century", "decade"):
        return [
            Token(text, {f"masked_{kind}": int(text[:2]) * 100 if kind == "century" else int(text[:3]) * 10})
        ]
    if kind == "ym" and _is_two_years(text, habits):
        start, end = (Token(match[group], {}, int(match[group]), "digits") for group in ("yy", "ymm"))
        return [start, Token(text[4], _SIGNS[text[4]]), end]
    if kind == "dmy":
        year, first, second = numbers("year", "a", "b")
        day, month = day_and_month(first, second, habits)
    elif kind == "dry":
        year, month, day = int(match["ry"]), roman(match["rm"].lower()) or 99, int(match["rd"])
    else:
        groups = {"ymd": ("y", "m", "d"), "cjk": ("cy", "cm", "cd"), "my": ("myear", "mm", "d")}
        year, month, day = numbers(*groups.get(kind or "", ("yy", "ymm", "d")))
    return [Token(text, {}, date=(year, month, day if month else 0))]


def _is_two_years(text: str, habits: Habits) -> bool:
    """Whether 1902-03 or 1902/03 is years rather than a month."""
    ahead = (int(text[5:]) - int(text[:4])) % 100
    if text[4] == "/" and ahead == 1:
        return True
    return text[4] != "." and habits.short_ranges and 0 < ahead < _LONGEST_SHORT_RANGE


@lru_cache(maxsize=65536)
def _words(word: str) -> tuple[tuple[str, Meanings, int, str, bool, tuple[int, ...]], ...]:
    """The first fields of a word's token, or of two where a superscript has run on: "xiiex"."""
    words = vocabulary()
    means = dict(words.phrases.get(word, {}))
    means.pop("number", None)
    if len(word) > 3 and not means.keys() - {"month"} and (month := words.months.get(loose(word))):
        means["month"] = month
    listed = "number" in words.phrases.get(word, {})
    if not listed and (value := roman(word)):
        return ((word, means, value, "roman", False, (value,)),)
    if (listed or (not means and len(word) > 3)) and (pieces := spelled(word)):
        return ((word, means or {"said": 1}, total(pieces), "words", False, pieces),)
    for end in range(min(len(word) - 1, 16), 0, -1) if means.keys() <= {"ordinal_ending"} else ():
        if value := roman(word[:end]):
            rest = word[end:]
            after = words.phrases.get(rest, {})
            if "ordinal_ending" in after and (end > 1 or word[0] in "ivx" or rest == "o"):
                return ((word, means, value, "roman", True, (value,)),)
            if rest == "c" and 2 <= value <= 9:
                return ((word, {}, value * 100, "roman", False, (value * 100,)),)
            if end > 1 and value <= 31 and after.keys() & {"early", "middle", "late", "month", "bris"}:
                return (*_words(word[:end]), *_words(rest))
            if value <= 31 and len(rest) > 3 and (loose(rest) in words.months or "bris" in after):
                return (*_words(word[:end]), *_words(rest))
    return ((word, means, 0, "", False, ()),)


def _with_phrases(tokens: list[Token]) -> list[Token]:
    """Make one token of each phrase, of a number and its ending, and of a month such as "9bris"."""
    words = vocabulary()
    found: list[Token] = []
    at = 0
    while at < len(tokens):
        token, end = tokens[at], at + 1
        phrase, reach = token.text, at + 1
        while phrase in words.openings and reach < len(tokens):
            reach += 1
            if tokens[reach - 1].text != "-":
                phrase += " " + tokens[reach - 1].text
                # In "4th or earlier 5th century", "or earlier" is no phrase.
                goes_on = reach < len(tokens) and (tokens[reach].number or tokens[reach].has("division"))
                means = words.phrases.get(phrase, {})
                if means and not (goes_on and means.keys() & {"or_later", "or_earlier"}):
                    token = Token(phrase, means, joined=token.joined, aside=token.aside)
                    end = reach
        at = end
        last = found[-1] if found else None
        if last and token.has("bris") and 7 <= last.number <= 10:
            found[-1] = Token(last.text + token.text, {"month": last.number + 2}, aside=last.aside)
        elif (
            last
            and last.script in ("digits", "roman")
            and not (last.ordinal or (token.has("plural") and last.number % 10 == 0))
            and token.has("ordinal_ending")
            and (
                token.joined
                or (last.number <= 31 and token.means.keys() <= {"ordinal_ending", "number_ending"})
            )
        ):
            last.ordinal = True
        else:
            found.append(token)
    return found


def _with_whole_numbers(tokens: list[Token]) -> list[Token]:
    """Make one token of "M. DC. XLII", of "mil six cent deux" and of "twenty-first"."""
    found: list[Token] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        pieces, end, value = list(token.pieces), at + 1, token.number
        for reach in range(at + 1, len(tokens)) if value and pieces else ():
            other, is_year = tokens[reach], value >= 1000
            if other.text == "-" and token.script == "words":
                continue
            if is_year and not other.number and (other.has(*_WITHIN_A_YEAR) or other.text == "/"):
                continue
            if not other.pieces or (not is_year and "roman" in (token.script, other.script)):
                break
            following = tokens[reach + 1] if reach + 1 < len(tokens) else other
            if (
                is_year
                and other.number
                and following.has("month", "kalends", "nones", "ides")
                and not following.number
            ):
                break
            pieces += other.pieces
            if not (grown := total(pieces)) or grown > LAST_YEAR or (not is_year and 31 < grown < 1000):
                # "Quatre vingt" is 80 only within a year, and "six cent" starts none.
                break
            if other.number:
                value, end = grown, reach + 1
        if end > at + 1:
            text = "".join(part.text for part in tokens[at:end])
            token = Token(text, {}, value, token.script, joined=token.joined, aside=token.aside)
        if value >= 1000 and token.script in ("roman", "words") and _cut_short(token, tokens[end : end + 6]):
            token = Token(token.text, token.means, joined=token.joined, aside=token.aside)
        found.append(token)
        at = end
    return found


def _cut_short(year: Token, following: list[Token]) -> bool:
    """Whether a year in words or numerals may go on in a word that is not known."""
    if year.number == 1000 or (year.number < 1100 and (year.script == "words" or len(year.text) < 4)):
        return True
    if year.number >= 2000 and year.script == "roman":
        return len(year.text) < 4 and bool(following)
    if year.number % 10 == 0 and year.script == "words" and following and following[0].unknown:
        return True
    rest = [token for token in following if token.number or not token.has(*_WITHIN_A_YEAR)]
    return year.number % 100 == 0 and bool(rest) and (rest[0].unknown or 0 < rest[0].number < 1000)
