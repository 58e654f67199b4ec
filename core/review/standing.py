"""What each group stands for, so that people can be listed and counted apart from the rest."""

import re
from enum import IntEnum
from weakref import WeakKeyDictionary

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.plurals import counted
from namefold.core.mentions.imprints import formulas as f
from namefold.core.mentions.imprints.names import STATED
from namefold.core.mentions.imprints.runs import is_house
from namefold.core.mentions.imprints.terms import CAPITAL, INITIAL, NUMBER, Cutter, Term
from namefold.core.names.forms import Form
from namefold.core.names.languages import with_packs
from namefold.core.names.parsing import standardise
from namefold.core.names.presets import load_preset
from namefold.core.names.words import load_words
from namefold.core.review.groups import Groups, Status
from namefold.core.review.state import State
from namefold.core.review.towns import towns_of

_RECURRING = 3
"""A lone word that so many imprints give is someone's surname, and no slip of the reading."""
_ONE_PERSON = ("widow", "executrix")
_INITIAL = re.compile("[a-z]|vv")
_known: WeakKeyDictionary[Groups, Ints] = WeakKeyDictionary()


class Standing(IntEnum):
    """In the order of the register. Where the names are not people's, every placed one counts as PERSON."""

    PERSON = 0
    FIRM = 1
    PSEUDONYM = 2
    INITIALS = 3
    """Or another short form that is not placed with anyone."""
    FRAGMENT = 4
    NOT_A_NAME = 5


KIND_WORDS: dict[int, tuple[str, str]] = {
    Standing.PERSON: ("person", "people"),
    Standing.FIRM: ("firm", "firms"),
    Standing.PSEUDONYM: ("pseudonym", "pseudonyms"),
    Standing.INITIALS: ("unplaced short form", "unplaced short forms"),
    Standing.FRAGMENT: ("fragment", "fragments"),
    Standing.NOT_A_NAME: ("", ""),
}


def head_count(state: State, town: str | None = None) -> str:
    """ "12 people, 1 firm and 3 fragments", or nothing where the names are not people's."""
    if not load_preset(state.inputs.settings.parsing.preset).personal:
        return ""
    standing = standings(state)
    if town is not None:
        standing = standing[np.unique(state.groups.of_mention[towns_of(state.catalogue).within(town)])]
    counts = np.bincount(standing, minlength=len(Standing))[: Standing.NOT_A_NAME].tolist()
    parts = [counted(count, *KIND_WORDS[kind]) for kind, count in enumerate(counts) if count]
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def standings(state: State) -> Ints:
    """A `Standing` for each group."""
    groups = state.groups
    if groups not in _known:
        personal = load_preset(state.inputs.settings.parsing.preset).personal
        standing = _of_people(state) if personal else np.full(len(groups), Standing.PERSON)
        standing[groups.open & (standing != Standing.FIRM)] = Standing.INITIALS
        standing[groups.status == Status.NOT_A_NAME] = Standing.NOT_A_NAME
        _known[groups] = standing
    return _known[groups]


def _of_people(state: State) -> Ints:
    groups, spellings = state.groups, state.catalogue.mentions.spellings
    parsing = with_packs(spellings, state.inputs.settings.parsing)
    names = [groups.decided_names.get(g) or spellings[best] for g, best in enumerate(groups.best_spelling)]
    words = load_words(parsing)
    collective = words.singles("bodies") | frozenset(words.lists.get("successors", {}).values())
    standing = np.array([_by_form(form, collective) for form in standardise(names, parsing)], np.int64)
    if any(batch.finding.extract for batch in state.catalogue.batches):
        cutter = Cutter(sorted(names))
        for group in np.flatnonzero(standing == Standing.PERSON).tolist():
            vouched = group in groups.decided_names or groups.size[group] >= _RECURRING
            standing[group] = _in_an_imprint(cutter.terms(names[group])[:-1], bool(vouched))
    if roles := state.catalogue.role:
        stated = np.bincount(groups.of_mention, np.array([role == STATED for role in roles]))
        standing[2 * stated > groups.size] = Standing.PSEUDONYM
    return standing


def _by_form(form: Form, collective: frozenset[str]) -> Standing:
    if not form.words:
        return Standing.FRAGMENT
    if any(word in collective for mark in form.marks for word in mark.split()):
        return Standing.FIRM
    return Standing.INITIALS if all(map(_INITIAL.fullmatch, form.words)) else Standing.PERSON


def _in_an_imprint(terms: list[Term], vouched: bool) -> Standing:
    relations = [term.formula.relation for term in terms if term.kind == f.RELATION]
    named = len(terms) == 2 and (terms[0].word.forename or terms[0].kind == INITIAL)
    house = any(term.kind in (f.BODY, f.FIRM) for term in terms) or (len(terms) == 1 and is_house(terms[0]))
    if (house and not named) or (terms and terms[0].kind == f.RELATION and {*relations} - {*_ONE_PERSON}):
        return Standing.FIRM
    kinds = [term.kind for term in terms]
    if kinds[-1:] == [INITIAL] and len(terms) > 1:
        return Standing.INITIALS
    two_names = any(kinds[at : at + 3] == [INITIAL, CAPITAL, INITIAL] for at in range(len(kinds)))
    broken = len(terms) < 2 or NUMBER in kinds or two_names
    return Standing.FRAGMENT if broken and not vouched else Standing.PERSON
