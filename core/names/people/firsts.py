"""I, V and X are initials, unless the file numbers others of the name."""

import re
from collections.abc import Sequence

from namefold.core.names.forms import Form
from namefold.core.names.punctuation import NUMERALS

_LETTERS = frozenset("ivx")
_STOPPED = re.compile(r"\b[IVX][.:]", re.IGNORECASE)
_NUMBERS = frozenset((*NUMERALS.values(), "junior"))


def with_firsts(texts: Sequence[str], forms: Sequence[Form]) -> Sequence[Form]:
    """Beside "Oake, Hugh II", "Oake, Hugh I" and "Hugh V Oake" are numbered too; "Hugh V. Oake" is not."""
    others = {form.words for form in forms if form.details and not _NUMBERS.isdisjoint(form.details)}
    if not others:
        return forms

    def numbered(text: str, form: Form) -> Form:
        words = tuple(word for word in form.words if word not in _LETTERS)
        if words not in others or form.details or len(words) + 1 != len(form.words):
            return form
        if len(words) < 2 or _STOPPED.search(text):
            return form
        (letter,) = _LETTERS.intersection(form.words)
        return form._replace(words=words, details=(NUMERALS[letter],))

    return [
        form if _LETTERS.isdisjoint(form.words) else numbered(text, form)
        for text, form in zip(texts, forms, strict=True)
    ]
