"""One form for a body's name, whatever departments and addresses it is written with."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from namefold.core.names.forms import Form
from namefold.core.names.tuning import MOST_POOLED


def with_pooled_descriptions(forms: Sequence[Form]) -> list[Form]:
    """Forms that differ only in the words about them become one, with the commonest of those words.

    Compared one by one, they would crowd each other out, and be parted by their departments.
    """
    words = defaultdict[Form, Counter[str]](Counter)
    for form in forms:
        if form.about:
            words[form._replace(about=())].update(form.about)
    if not words:
        return list(forms)
    pooled = {}
    for name, counts in words.items():
        around = sorted(counts.keys() - {*name.words, *name.details}, key=lambda word: (-counts[word], word))
        pooled[name] = name._replace(about=tuple(around[:MOST_POOLED]))
    return [pooled.get(form._replace(about=()) if form.about else form, form) for form in forms]
