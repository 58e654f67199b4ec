"""Bodies that a file names both in full and by their initials."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from namefold.core.names.folding import fold_all
from namefold.core.names.forms import Form
from namefold.core.names.tuning import ALONE_FROM, COMMON_SHARE, MOST_BEARERS

_PART = re.compile(r"[^,;()]+")
_CAPITAL = re.compile(r"(?<![\w'’])[^\W\d_a-zа-я]")
_LENGTHS = range(2, 8)


def with_acronyms(texts: Sequence[str], forms: Sequence[Form]) -> list[Form]:
    """The forms, with initials tied to the names that they may stand for.

    "UC Davis" becomes the one body with those initials that the file also puts at Davis. Initials that no
    other word bears out only join the words about each body that has them. That speaks for a link, and does
    not make one: many bodies share their initials.
    """
    short = {form.words[0] for form in forms if form.words and len(form.words[0]) in _LENGTHS}
    alone = {form.words[0] for form in forms if len(form.words) == 1 and len(form.words[0]) >= ALONE_FROM}
    found, bearers = list(forms), defaultdict[str, list[Form]](list)
    for at, form in enumerate(forms):
        if len(form.words) > 1:
            initials = [run for run in _initials(texts[at], form, alone) if run in short]
            for run in initials:
                bearers[run].append(form)
            if new := [run for run in initials if run in alone and run not in form.about]:
                found[at] = form._replace(about=(new[0], *form.about))
    uses = Counter(word for form in set(forms) for word in _around(form)) if bearers else Counter[str]()
    common = {word for word, count in uses.items() if count > max(COMMON_SHARE * len(forms), 10)}
    for at, form in enumerate(forms):
        named = bearers.get(form.words[0], ()) if form.words else ()
        if 0 < len(named) <= MOST_BEARERS and form.words[0].upper() in texts[at].replace(".", ""):
            found[at] = _spelled_out(form, named, common) or found[at]
    return found


def _initials(text: str, form: Form, alone: set[str]) -> list[str]:
    runs = ["".join(word[0] for word in form.words)]
    if alone:
        parts = ["".join(_CAPITAL.findall(part)) for part in _PART.findall(text)]
        # "University of California, Los Angeles" has its initials in two parts.
        runs[:0] = fold_all([*parts, *map(str.__add__, parts, parts[1:])])
    return [run for run in dict.fromkeys(runs) if run[:1] == form.words[0][0] and form.words[1][0] in run]


def _around(form: Form) -> set[str]:
    return {*form.details, *form.about}


def _spelled_out(form: Form, bearers: Sequence[Form], common: set[str]) -> Form | None:
    rest, around = set(form.words[1:]), _around(form) - common
    fitting = Counter(
        (one.words, one.details)
        for one in bearers
        if one.marks == form.marks and (rest <= _around(one) if rest else around & _around(one))
    )
    if len({words for words, _ in fitting}) != 1:
        return None
    words, details = max(fitting, key=lambda name: (fitting[name], name))
    about = [word for word in (*form.words, *form.details, *form.about) if word not in details]
    return form._replace(words=words, details=details, about=tuple(dict.fromkeys(about)))
