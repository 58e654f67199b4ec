"""Firms in a column of people, and people in a column of firms. Each value is read as what it is."""

from collections.abc import Sequence
from dataclasses import replace

from namefold.core.names.forms import FIRM, Form
from namefold.core.names.settings import ParseSettings
from namefold.core.names.standardising import standardiser
from namefold.core.names.words import load_words

_LONGEST_PERSON = 4  # Words, with a title and a middle name.


def with_firms(texts: Sequence[str], forms: Sequence[Form], settings: ParseSettings) -> Sequence[Form]:
    """Those with a word such as "Ltd" or "Museum" are read as organisations, and marked as firms.

    "Aaron Bank", "J. Gray & Co." and "School of Giotto" are still read as people's names.
    """
    people, firms = load_words(settings), load_words(replace(settings, preset="organisations"))
    signs = firms.singles("legal_forms", "seats", "institutions", "telltales") - people.forenames.keys()
    bodies = signs - people.singles("successors")

    def is_firm(form: Form) -> bool:
        if not bodies.issuperset(form.marks) or len(form.words) + len(form.marks) < 2:
            return False
        first = form.words[0]
        has_forename = len(first) == 1 or first in people.forenames or first.endswith(".")
        return len(signs.intersection(form.words)) + len(form.marks) > has_forename

    at = [
        at
        for at, form in enumerate(forms)
        if (form.marks or not signs.isdisjoint(form.words)) and form.words and is_firm(form)
    ]
    found = list(forms)
    for one, form in zip(at, standardiser(firms).forms_of([texts[one] for one in at]), strict=True):
        found[one] = form._replace(marks=(*form.marks, FIRM))
    return found


def with_people(texts: Sequence[str], forms: Sequence[Form], settings: ParseSettings) -> Sequence[Form]:
    """A listed forename and a surname lose their titles, and are put in that order."""
    firms, people = load_words(settings), load_words(replace(settings, preset="people"))
    at = [
        at
        for at, form in enumerate(forms)
        if len(form.words) <= _LONGEST_PERSON and not people.forenames.keys().isdisjoint(form.words)
    ]
    found = list(forms)
    for one, form in zip(at, standardiser(people).forms_of([texts[one] for one in at]), strict=True):
        is_plain = len(form.words) == 2 and not (form.marks or form.about or form.unread)
        if is_plain and form.words[0] in people.forenames and firms.listed.isdisjoint(form.words):
            found[one] = Form(form.words, marks=form.details)
    return found
