"""Bodies that a file names both in full and by their initials."""

import re
from collections.abc import Sequence

from namefold.core.names.folding import fold_all
from namefold.core.names.forms import Form

_PART = re.compile(r"[^,;()]+")
_CAPITAL = re.compile(r"(?<![\w'’])[^\W\d_a-zа-я]")
_LENGTHS = range(3, 8)


def with_acronyms(texts: Sequence[str], forms: Sequence[Form]) -> list[Form]:
    """The forms, with a body's initials among the words about it if they are another form's whole name.

    That speaks for a link, and does not make one: many bodies share their initials.
    """
    short = {form.words[0] for form in forms if len(form.words) == 1 and len(form.words[0]) in _LENGTHS}
    found = list(forms)
    for at, form in enumerate(forms if short else ()):
        if len(form.words) > 1:
            parts = ["".join(_CAPITAL.findall(part)) for part in _PART.findall(texts[at])]
            # "University of California, Los Angeles" has its initials in two parts.
            runs = fold_all([*parts, *map(str.__add__, parts, parts[1:])])
            runs.append("".join(word[0] for word in form.words))
            initials = (run for run in runs if run in short and run[0] == form.words[0][0])
            if new := [run for run in initials if run not in form.about and form.words[1][0] in run]:
                found[at] = form._replace(about=(new[0], *form.about))
    return found
