"""I, V and X are initials, unless the file numbers others of the name."""

from collections.abc import Sequence

from namefold.core.names.forms import Form
from namefold.core.names.punctuation import NUMERALS

_LETTERS = frozenset("ivx")
_NUMBERS = frozenset((*NUMERALS.values(), "junior"))


def with_firsts(forms: Sequence[Form]) -> Sequence[Form]:
    """Beside "Oake, Hugh II", "Oake, Hugh I" and "Hugh V Oake" are numbered too."""
    others = {form.words for form in forms if form.details and not _NUMBERS.isdisjoint(form.details)}
    if not others:
        return forms

    def numbered(form: Form) -> Form:
        words = tuple(word for word in form.words if word not in _LETTERS)
        if words not in others or form.details or len(words) + 1 != len(form.words):
            return form
        (letter,) = _LETTERS.intersection(form.words)
        return form._replace(words=words, details=(NUMERALS[letter],))

    return [form if _LETTERS.isdisjoint(form.words) else numbered(form) for form in forms]
