"""From spellings to standardised forms."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from namefold.core.base.array_steps import cheapest, numbered
from namefold.core.base.arrays import Bools, Floats, Ints
from namefold.core.base.fit import Fit
from namefold.core.base.plurals import counted
from namefold.core.base.progress import Progress, share, silent
from namefold.core.names.acronyms import with_acronyms
from namefold.core.names.dittos import is_ditto
from namefold.core.names.folding import fold_all
from namefold.core.names.forenames import Forename
from namefold.core.names.forms import Form
from namefold.core.names.ideographs import simplified
from namefold.core.names.languages import choose_packs, with_packs
from namefold.core.names.mending import mended
from namefold.core.names.mentions import UNKNOWN_YEAR, Mentions
from namefold.core.names.merit import merit_of, merit_of_script
from namefold.core.names.non_names import is_error_value
from namefold.core.names.people.firsts import with_firsts
from namefold.core.names.people.genitives import without_genitives
from namefold.core.names.pooling import with_pooled_descriptions
from namefold.core.names.presets import Preset
from namefold.core.names.scripts import has_other_script, romanised
from namefold.core.names.settings import ParseSettings
from namefold.core.names.standardising import LONGEST_VALUE, standardiser
from namefold.core.names.strays import with_firms, with_people
from namefold.core.names.words import Words, load_words

NO_FIRST_YEAR = 9999
_SPELLINGS_AT_ONCE = 10_000
_NOTES = {
    "ditto": ("value is a ditto mark, and no name.", "values are ditto marks, and no names."),
    "error": (
        "value is a spreadsheet's error, such as #N/A, and no name.",
        "values are a spreadsheet's errors, such as #N/A, and no names.",
    ),
    "other": tuple(
        f"{values} no name (“?”, “unknown”, a sentence), and will not be linked to any."
        for values in ("value is", "values are")
    ),
    "long": tuple(
        f"{values} over {LONGEST_VALUE} characters long, and grouped only with exact copies."
        for values in ("value is", "values are")
    ),
}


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
    settings: ParseSettings
    """Those that were asked for, with the packs that were used."""
    forenames: Mapping[str, Forename]
    sure_surname: Bools
    """Forms of which a spelling shows which word is the surname, as "Munnery, Paul Sandwith" does."""
    nameless: Bools
    """Spellings that are ditto marks or a spreadsheet's error values."""
    fit: Fit
    """What is kept of the whole file, by this stage and the later ones."""

    @cached_property
    def best_spelling(self) -> Ints:
        """Each form's spelling of highest merit."""
        return cheapest(self.form, -self.merit)

    @cached_property
    def names_father(self) -> Bools:
        """Forms of which a spelling has a father's name after the person's own: "Ezra ben Joel"."""
        endings, between = self.words.suffixes("patronymics"), self.words.singles("filiation")
        found = np.zeros(len(self.forms), bool)
        if endings:
            found[:] = [len(form.words) > 2 and form.words[1].endswith(endings) for form in self.forms]
        if between:
            inner = (text.replace(",", " ").split()[1:-1] for text in fold_all(self.spellings))
            found[self.form[[not between.isdisjoint(words) for words in inner]]] = True
        return found

    @cached_property
    def letters(self) -> str:
        """The folded letters that the names use, commonest first."""
        sample = self.forms[:: len(self.forms) // 50_000 + 1]
        counts = Counter("".join(word for form in sample for word in form.words))
        return "".join(sorted(filter(str.isalpha, counts), key=lambda letter: (-counts[letter], letter)))


def parse_names(
    mentions: Mentions, settings: ParseSettings, progress: Progress = silent, fit: Fit | None = None
) -> Names:
    progress("Standardising names", 0)
    fit = fit or Fit()
    fit.figure("spellings", len(mentions.spellings))  # By which to tell that the file has changed since.
    settings = fitted_settings(mentions.spellings, settings, fit)
    words = load_words(settings)
    texts = mended(mentions.spellings, words)
    found = _forms_of(texts, settings, fit, share(progress, 0, 0.8))
    pooled = with_pooled_descriptions(found) if "organisations" in words.preset.sections else found
    number, forms = numbered(pooled)
    form = number.astype(np.int32)
    merit = np.empty(len(form))
    for start in range(0, len(form), _SPELLINGS_AT_ONCE):
        progress("Standardising names", 0.8 + 0.2 * start / len(form))
        batch = slice(start, start + _SPELLINGS_AT_ONCE)
        merit[batch] = merit_of(mentions.spellings[batch], texts[batch], found[batch], words)
    if _has_other_scripts(texts):
        merit += merit_of_script(texts, fit)
    of_mention = form[mentions.spelling]
    count = np.bincount(of_mention, minlength=len(forms))
    first_year = np.full(len(forms), NO_FIRST_YEAR, np.int32)
    last_year = np.full(len(forms), -NO_FIRST_YEAR, np.int32)
    dated = mentions.year != UNKNOWN_YEAR
    np.minimum.at(first_year, of_mention[dated], mentions.year[dated])
    np.maximum.at(last_year, of_mention[dated], mentions.year[dated])
    last_year[first_year == NO_FIRST_YEAR] = UNKNOWN_YEAR
    merit += np.log2(np.maximum(count[form] * mentions.counts, 1))
    notes, nameless = _without_names(mentions, forms, form)
    sure = (
        np.bincount(form, [", " in text and " " not in text.partition(", ")[0] for text in texts], len(forms))
        > 0
    )
    return Names(
        words.preset, words, mentions.spellings, forms, form, merit, count, first_year, last_year, notes,
        settings, words.forenames, sure, nameless, fit,
    )  # fmt: skip


def fitted_settings(spellings: Sequence[str], settings: ParseSettings, fit: Fit) -> ParseSettings:
    """The settings with the user's packs or, failing those, the fit's."""
    if settings.packs is not None:
        return settings
    return replace(
        settings, packs=tuple(fit.figure("packs", "\n".join(choose_packs(spellings, settings))).split("\n"))
    )


def standardise(spellings: Sequence[str], settings: ParseSettings) -> list[Form]:
    """The form of each spelling."""
    settings = with_packs(sorted(spellings), settings)
    return list(_forms_of(mended(spellings, load_words(settings)), settings, Fit(), silent))


def _forms_of(texts: Sequence[str], settings: ParseSettings, fit: Fit, progress: Progress) -> Sequence[Form]:
    words = load_words(settings)
    forms: Sequence[Form] = standardiser(words).forms_of(texts, progress)
    if words.preset.personal:
        forms = with_firsts(texts, without_genitives(forms, words))
        # Old records name few firms, and spell them too freely for their lists.
        forms = forms if words.preset.historic else with_firms(texts, forms, settings)
    if "organisations" in words.preset.sections:
        forms = with_acronyms(texts, with_people(texts, forms, settings))
    forms = simplified(forms, texts)
    return (
        romanised(forms, words.preset.personal, words.forenames, fit) if _has_other_scripts(texts) else forms
    )


def _has_other_scripts(texts: Sequence[str]) -> bool:
    return has_other_script("".join(texts))


def _without_names(mentions: Mentions, forms: Sequence[Form], form: Ints) -> tuple[tuple[str, ...], Bools]:
    """Notes on the spellings that have no words, and which of them stand in for a value."""
    nameless, counts = np.zeros(len(form), bool), Counter[str]()
    for at in np.flatnonzero(np.array([not one.words for one in forms], bool)[form]).tolist():
        text = mentions.spellings[at]
        kind = "ditto" if is_ditto(text) else "error" if is_error_value(text) else "other"
        nameless[at] = kind != "other"
        counts["long" if len(text) > LONGEST_VALUE else kind] += int(mentions.counts[at])
    notes = (counted(counts[kind], *words) for kind, words in _NOTES.items() if counts[kind])
    return tuple(notes), nameless
