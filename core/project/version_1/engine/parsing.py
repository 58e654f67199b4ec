"""From spellings to standardised forms."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from namefold.core.base.array_steps import cheapest
from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.plurals import counted
from namefold.core.base.progress import Progress, silent
from namefold.core.matching.settings import Settings
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions
from namefold.core.project.version_1.engine.folding import fold_all
from namefold.core.project.version_1.engine.forename_tables import load_forenames
from namefold.core.project.version_1.engine.forms import Form
from namefold.core.project.version_1.engine.merit import merit_of
from namefold.core.project.version_1.engine.person_parser import PersonParser
from namefold.core.project.version_1.engine.presets import Preset, load_preset
from namefold.core.project.version_1.engine.punctuation import words_of_people, words_of_things
from namefold.core.project.version_1.engine.thing_parser import ThingParser
from namefold.core.project.version_1.engine.words import Words, load_words

NO_FIRST_YEAR = 9999
_LONGEST_VALUE = 500
_SPELLINGS_AT_ONCE = 2000


@dataclass(frozen=True, eq=False)
class Names:
    """`form` and `merit` have one entry a spelling; `count` and the years have one a form.

    A group's standard name is its spelling of highest merit. A form with no year has the first year
    NO_FIRST_YEAR and the last UNKNOWN_YEAR.
    """

    preset: Preset
    words: Words
    spellings: list[str]
    forms: list[Form]
    form: Ints
    merit: Floats
    count: Ints
    first_year: Ints
    last_year: Ints
    notes: tuple[str, ...]

    @cached_property
    def best_spelling(self) -> Ints:
        """Each form's spelling of highest merit."""
        return cheapest(self.form, -self.merit)

    @cached_property
    def letters(self) -> str:
        """The folded letters that the names use, commonest first."""
        sample = self.forms[:: len(self.forms) // 50_000 + 1]
        counts = Counter("".join(word for form in sample for word in form.words))
        return "".join(sorted(filter(str.isalpha, counts), key=lambda letter: (-counts[letter], letter)))


def parse_names(mentions: Mentions, settings: Settings, progress: Progress = silent) -> Names:
    preset = load_preset(settings.preset)
    words = load_words(preset.name, settings.equivalents, settings.ignored)
    forms_of = _standardiser(preset, words)
    number: dict[Form, int] = {}
    form = np.empty(len(mentions.spellings), np.int32)
    merit = np.empty(len(form))
    for start in range(0, len(form), _SPELLINGS_AT_ONCE):
        progress("Standardising names", start / len(form))
        batch = slice(start, start + _SPELLINGS_AT_ONCE)
        found = forms_of(mentions.spellings[batch])
        form[batch] = [number.setdefault(one, len(number)) for one in found]
        merit[batch] = merit_of(mentions.spellings[batch], found, preset)
    forms = list(number)
    of_mention = form[mentions.spelling]
    count = np.bincount(of_mention, minlength=len(forms))
    first_year = np.full(len(forms), NO_FIRST_YEAR, np.int32)
    last_year = np.full(len(forms), UNKNOWN_YEAR, np.int32)
    dated = mentions.year != UNKNOWN_YEAR
    np.minimum.at(first_year, of_mention[dated], mentions.year[dated])
    np.maximum.at(last_year, of_mention[dated], mentions.year[dated])
    merit += np.log2(np.maximum(count[form] * mentions.counts, 1))
    notes = _notes(mentions, forms, form)
    return Names(preset, words, mentions.spellings, forms, form, merit, count, first_year, last_year, notes)


def standardise(spellings: Sequence[str], settings: Settings) -> list[Form]:
    """The form of each spelling."""
    words = load_words(settings.preset, settings.equivalents, settings.ignored)
    return _standardiser(load_preset(settings.preset), words)(spellings) if spellings else []


@lru_cache(maxsize=16)
def _standardiser(preset: Preset, words: Words) -> Callable[[Sequence[str]], list[Form]]:
    parser = PersonParser(words, load_forenames(preset.name)) if preset.personal else ThingParser(words)
    split = words_of_people if preset.personal else words_of_things
    placeholders = words.lists["placeholders"]

    def forms_of(spellings: Sequence[str]) -> list[Form]:
        folded = fold_all([text if len(text) <= _LONGEST_VALUE else "" for text in spellings])
        forms = list(map(parser.parse, split(folded)))
        for at, form in enumerate(forms):
            if not form.words or form.words in placeholders:
                forms[at] = Form((), marks=(" ".join(folded[at].split()) or spellings[at],))
        return forms

    return forms_of


def _notes(mentions: Mentions, forms: Sequence[Form], form: Ints) -> tuple[str, ...]:
    unlinked = np.flatnonzero(np.array([not one.words for one in forms], bool)[form])
    is_long = np.array([len(mentions.spellings[at]) > _LONGEST_VALUE for at in unlinked], bool)
    notes = []
    if nameless := mentions.counts[unlinked[~is_long]].sum():
        values = counted(nameless, "value is", "values are")
        notes.append(f"{values} no name (“?”, “unknown”, a sentence), and will not be linked to any.")
    if long := mentions.counts[unlinked[is_long]].sum():
        values = counted(long, "value is", "values are")
        notes.append(f"{values} over {_LONGEST_VALUE} characters long, and grouped only with exact copies.")
    return tuple(notes)
