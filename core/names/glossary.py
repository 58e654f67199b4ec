"""The packs' words, listed for a user who wants to see what one does, or to switch it off."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from namefold.core.names.packs import FORENAME_LISTS, SET_LISTS, entries_of, sets_of
from namefold.core.names.settings import ParseSettings
from namefold.core.names.words import lists_in_use, switch_keys

# What the entries of each list do. Lists that only help to guess, or to spell syllables, are not shown.
_EFFECTS = {
    "Stands for no name": ("placeholders",),
    "Stands for no forename": ("unnamed",),
    "Brings in a correction": ("corrections",),
    "Is left out": ("ignored", "articles", "linking"),
    "Is left out before a name": ("leading", "agents"),
    "Ends the name": ("trailing",),
    "Brings in a second name": ("conjunctions",),
    "Is a man's title": ("male_titles",),
    "Is a woman's title": ("female_titles",),
    "May stand before a husband's name": ("wives_titles",),
    "Starts a description, not a name": ("descriptions",),
    "Is a rank or office": ("ranks",),
    "Brings in a place, after a rank": ("of",),
    "Is a role": ("roles",),
    "Brings in another name of the same person": ("aliases",),
    "Belongs with the surname": ("particles", "filiation"),
    "Is joined to its neighbour": ("joins_next", "joins_previous"),
    "Is a surname that may come first": ("surnames", "common_surnames"),
    "Tells relatives apart": ("generations", "ordinals"),
    "Makes it another person": ("relations", "successors"),
    "Makes it a body, not a person": ("bodies",),
    "Belongs to a date": ("born", "died", "active", "century", "hijri", "date_words"),
    "Is a pair of case endings": ("cases", "forename_cases", "oblique_surnames"),
    "Tells a woman's name from a man's": ("gendered_forenames", "gendered_surnames"),
    "Ends a patronymic": ("patronymics",),
    "Must be the same in both names": ("distinguishing",),
    "Makes a word its opposite": ("negations",),
    "Brings in a county or the like": ("qualifiers",),
    "Counts for little": ("minor",),
    "May be missing, but must not differ": ("kinds",),
    "Is a legal form, and is left out": ("legal_forms", "everyday_legal_forms"),
    "Marks an institution's name": ("seats", "institutions"),
    "Marks a department": ("units",),
    "Marks a body apart from its firm": ("branches",),
    "Is a county, state or country": ("regions", "countries"),
    "Is the usual spelling": ("same", "affixes"),
}
_EFFECT_OF = {name: effect for effect, names in _EFFECTS.items() for name in names}
_SAME_AS = ("same", "affixes", "regions", "countries")


class GlossaryEntry(NamedTuple):
    """`key` is what goes into `switched_off`. It switches the word off in every list."""

    word: str
    effect: str
    pack: str
    key: str


def glossary(settings: ParseSettings) -> list[GlossaryEntry]:
    """The entries of the packs in the settings, in alphabetical order."""
    found = dict.fromkeys(
        (word, effect, pack.title)
        for pack, name, text in lists_in_use(settings, folded=False)
        for word, effect in _entries(name, text)
    )
    keys = switch_keys([word for word, _, _ in found])
    entries = (GlossaryEntry(*entry, key) for entry, key in zip(found, keys, strict=True))
    return sorted(entries, key=lambda entry: (not entry.key[:1].isalpha(), entry.key, entry))


def _entries(name: str, text: str) -> Iterator[tuple[str, str]]:
    if name in FORENAME_LISTS:
        for entry in entries_of(text):
            spellings, _, short = re.sub(r"[)=].*", "", entry).partition("(")
            for at, word in enumerate(words := spellings.split()):
                yield word, f"Is a spelling of {words[0]}" if at else "Is a forename"
            yield from ((word, f"Is short for {head}") for head in words[:1] for word in short.split())
    elif name in _EFFECT_OF:
        for entries in sets_of(text) if name in SET_LISTS else ([entry] for entry in entries_of(text)):
            for at, word in enumerate(entries):
                if word != "-":
                    yield word, f"Is read as “{entries[0]}”" if at and name in _SAME_AS else _EFFECT_OF[name]
