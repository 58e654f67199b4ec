"""The first of a name: "I" is an initial, unless the file also has the second."""

from collections.abc import Sequence

from namefold.core.names.forms import Form

_LATER = frozenset(("2", "3", "4", "junior"))


def with_firsts(forms: Sequence[Form]) -> Sequence[Form]:
    """Beside "Oake, Hugh II", "Oake, Hugh I" and "Oake, I Hugh" are numbered too."""
    later = {form.words for form in forms if form.details and not _LATER.isdisjoint(form.details)}
    if not later:
        return forms

    def numbered(form: Form) -> Form:
        words = tuple(word for word in form.words if word != "i")
        if words not in later or form.details:
            return form
        return form._replace(words=words, details=("1",))

    return [numbered(form) if "i" in form.words else form for form in forms]
