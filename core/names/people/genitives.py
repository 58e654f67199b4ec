"""A man's name in the genitive that looks like a woman's: "Jana Nowaka" is "of Jan Nowak"."""

from collections.abc import Sequence

from namefold.core.names.forms import FEMALE, Form
from namefold.core.names.people.name_order import NameOrder
from namefold.core.names.words import Words


def without_genitives(forms: Sequence[Form], words: Words) -> Sequence[Form]:
    """Such a name is put in the nominative only if the file has that too, and the surname is no woman's."""
    if "oblique_surnames" not in words.endings:
        return forms
    order, forenames, found = NameOrder(words), words.forenames, list(forms)
    womens = tuple(ending for ending, _ in words.endings.get("gendered_surnames", ()))
    names = {form.words for form in forms}
    for at, form in enumerate(forms):
        known = forenames.get(form.words[0]) if len(form.words) == 2 else None
        if not known or known.sex != FEMALE or form.sex or form.words[1].endswith(womens):
            continue
        forename, surname = order.nominative(form.words[0], is_man=True), form.words[1]
        for ending, plain in words.endings.get("cases", ()) if forename != form.words[0] else ():
            for old, new in ((ending, plain), (plain, ending)):
                if (
                    old
                    and surname.endswith(old)
                    and (name := (forename, surname[: -len(old)] + new)) in names
                ):
                    found[at] = form._replace(words=name)
    return found
