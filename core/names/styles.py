"""How standard names are written: as spelled, tidied, or with the surname or the forenames first."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz.fuzz import ratio

from namefold.core.base.errors import NamefoldError
from namefold.core.names.folding import fold_all, unaccented
from namefold.core.names.forms import Form
from namefold.core.names.languages import with_packs
from namefold.core.names.settings import ParseSettings
from namefold.core.names.standardising import standardiser
from namefold.core.names.tidying import Tidier
from namefold.core.names.words import Words, load_words

PERSONAL_STYLES = SURNAME_FIRST, FORENAME_FIRST = "surname-first", "forename-first"
NAME_STYLES = {
    "": "As spelled in the sheet",
    "tidied": "Tidied of catalogue punctuation",
    SURNAME_FIRST: "Surname, Forename",
    FORENAME_FIRST: "Forename Surname",
}
"""Each style's name in the settings, and its title."""

_TOKEN = re.compile(r"\([^)]*\)?|,|[^\s,(]+?(?:\.(?=[^\W\d]{2})|(?=[\s,(])|$)")
_SAME_WORD = 75


def styled(texts: Sequence[str], style: str, settings: ParseSettings) -> list[str]:
    """Each name in this style. One whose parts are not plain, or that is no person's, is only tidied."""
    if style not in NAME_STYLES:
        raise NamefoldError(
            f"There is no name style “{style}”. Choose from {', '.join(filter(None, NAME_STYLES))}."
        )
    if not style:
        return list(texts)
    words = load_words(with_packs(sorted(texts), settings))
    tidy = list(map(Tidier(words).tidied, texts))
    forms = standardiser(words).forms_of(tidy)
    if words.preset.personal and style in PERSONAL_STYLES:
        order = _Reorderer(words, style == SURNAME_FIRST)
        tidy = list(map(order.reordered, tidy, forms))
    return [new if form.words else old for old, new, form in zip(texts, tidy, forms, strict=True)]


def surname_keys(texts: Sequence[str], settings: ParseSettings) -> list[str]:
    """Keys that sort people by surname, less its particle, and then by forenames. Others sort as read."""
    words = load_words(with_packs(sorted(texts), settings))
    keys = fold_all(texts)
    if words.preset.personal:
        for at, form in enumerate(standardiser(words).forms_of(texts)):
            keys[at] = " ".join((*form.words[-1:], "", *form.words[:-1], "", keys[at])).lstrip()
    return [unaccented(key).lstrip("[(\"' ") for key in keys]


class _Reorderer:
    def __init__(self, words: Words, surname_first: bool) -> None:
        self._surname_first, self._forenames = surname_first, words.forenames
        self._particles = words.singles("particles", "articles", "joins_next")
        self._filiation = words.singles("filiation")
        self._titles = words.singles("male_titles", "female_titles", "leading")
        # Where people commonly have two surnames, the first of them is the one to sort by.
        self._two_surnames = "y" in self._particles

    def reordered(self, text: str, form: Form) -> str:
        if len(form.words) < 2 or form.marks or form.unread or not any(len(word) > 1 for word in form.words):
            return text
        tokens = _TOKEN.findall(text)
        keys = [re.sub(r"[\W_]", "", key) * (key[:1] != "(") for key in fold_all(tokens)]
        found = self._parts(tokens, keys, form)
        if found is None:
            return text
        given, surname, rest = (" ".join(part).replace(" ,", ",").strip(", ") for part in found)
        if surname.isupper() and len(surname) > 1 and not given.isupper():
            surname = surname.title()  # The capitals only showed which word it is.
        if rest and not rest.startswith("("):
            rest = f", {rest}"
        name = f"{surname}, {given}" if self._surname_first else f"{given} {surname}"
        return name + (f" {rest}" if rest.startswith("(") else rest)

    def _parts(
        self, tokens: list[str], keys: list[str], form: Form
    ) -> tuple[list[str], list[str], list[str]] | None:
        """The forenames with their titles, the surname with its particles, and what follows."""
        likeness = [ratio(key, form.words[-1]) + 100 * key.endswith(form.words[-1]) for key in keys]
        places = [at for at, value in enumerate(likeness) if value == max(likeness) >= _SAME_WORD]
        if not places or (
            not self._filiation.isdisjoint(keys[1:-1])
            and "," not in tokens
            and len(keys) > 2
            and "b" not in keys
        ):
            return None
        comma = tokens.index(",") if "," in tokens else len(tokens)
        last = max([at for at in places if at < comma], default=-1)
        if last < 0 or tokens[last].islower():
            return None
        first = form.words[0].rstrip(".")
        starts = [
            at
            for at, key in enumerate(keys)
            if key
            and at != last
            and (
                key.startswith(first)
                or (len(key) < 4 and first.startswith(key))
                or ratio(key, first) >= _SAME_WORD
            )
        ]
        if not starts:
            return None
        if starts[-1] > comma and (
            starts[0] > last or (last + 1 == comma and not self._has_forenames(keys[:last], form))
        ):
            return self._inverted(tokens, keys, comma)
        if starts[0] > last:  # "Dendleby M. A."
            return tokens[last + 1 : comma], tokens[: last + 1], tokens[comma:]
        start = last
        if self._two_surnames and self._is_first_surname(keys, start, starts[0]):
            start -= 1 + (keys[start - 1] in ("y", "e", "i"))
        while start - 1 > starts[0] and self._belongs_with_surname(tokens[start - 1], keys[start - 1]):
            start -= 1
        return tokens[:start], tokens[start : last + 1], tokens[last + 1 :]

    def _inverted(
        self, tokens: list[str], keys: list[str], comma: int
    ) -> tuple[list[str], list[str], list[str]]:
        cuts = [at for at, token in enumerate(tokens) if token == ","] + [len(tokens)]
        parts = [(tokens[a + 1 : b], keys[a + 1 : b]) for a, b in pairwise(cuts)]
        given, rest = list(parts[0][0]), list[str]()
        end = next(
            (at for at, token in enumerate(given) if token[0].isdigit() or token[0] == "("), len(given)
        )
        given, rest = given[:end], given[end:]
        for words, folded in parts[1:]:
            if folded and self._titles.issuperset(folded) and not self._surname_first:
                given = words + given
            else:
                rest += [",", *words]
        return given, tokens[:comma], rest

    def _belongs_with_surname(self, token: str, key: str) -> bool:
        """As in a library's catalogue: "La Fontaine, Jean de"."""
        return key in self._particles and token[0].isupper() and not token.endswith(".")

    def _has_forenames(self, keys: list[str], form: Form) -> bool:
        return len([key for key in keys if key and key not in self._particles]) >= len(form.words) - 1

    def _is_first_surname(self, keys: list[str], last: int, first: int) -> bool:
        before = last - 1 - (keys[last - 1] in ("y", "e", "i"))
        word = keys[before] if before > first else ""
        is_spanish = word.endswith("ez") or keys[last].endswith("ez") or keys[last - 1] == "y"
        return is_spanish and len(word) > 2 and word not in self._forenames and word not in self._particles
