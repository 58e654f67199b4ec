"""The forename tables: which words are spellings, Latin forms or short forms of which names."""

import csv
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from namefold.core.project.version_1.engine.folding import fold_all
from namefold.core.project.version_1.engine.forms import FEMALE, MALE, UNKNOWN_SEX
from namefold.core.project.version_1.engine.presets import load_preset
from namefold.resources import FOLDER

# The tables give a nominative, or a genitive in -is where the stem differs (Hugonis).
_LATIN_CASES = {
    "ius": ("ius", "ii", "ij", "io", "ium"),
    "us": ("us", "i", "o", "um"),
    "as": ("as", "ae", "am", "a"),
    "es": ("es", "is", "i", "em", "e"),
    "is": ("is", "i", "em", "e"),
    "a": ("a", "ae", "am"),
    "": ("",),
}


class Forename(NamedTuple):
    """What a word may stand for. `names` are folded. A word that fits several names counts as short."""

    names: frozenset[str]
    short: bool
    latin: bool
    sex: int


@cache
def load_forenames(preset: str) -> Mapping[str, Forename]:
    """Every folded word in the preset's tables. A later table overrules an earlier one's spellings."""
    name_of: dict[str, str] = {}
    sex_of: dict[str, int] = {}
    short: defaultdict[str, set[str]] = defaultdict(set)
    latin: defaultdict[str, set[str]] = defaultdict(set)
    for table in load_preset(preset).forenames:
        lines = (FOLDER / "version_1" / "words" / f"{table}.csv").read_text(encoding="utf-8").splitlines()
        rows = list(csv.DictReader(fold_all(lines)))
        latin_here = {form for row in rows for word in row.get("latin", "").split() for form in _cases(word)}
        overruled = latin_here.union(*(row["short forms"].split() for row in rows))
        # The other spellings of a name that this table absorbs follow it.
        absorbed = {word: row["name"] for row in rows for word in row["spellings"].split()}
        name_of = {word: absorbed.get(name, name) for word, name in name_of.items() if word not in overruled}
        for row in rows:
            name = row["name"]
            sex_of[name] = {"m": MALE, "f": FEMALE}.get(row["sex"], UNKNOWN_SEX)
            name_of.update(dict.fromkeys([name, *row["spellings"].split()], name))
            for word in row["short forms"].split():
                short[word].add(name)
            for word in row.get("latin", "").split():
                for form in _cases(word):
                    latin[form].add(name)

    def entry(names: set[str], *, is_short: bool = False, is_latin: bool = False) -> Forename:
        sexes = {sex_of[name] for name in names}
        sex = sexes.pop() if len(sexes) == 1 and not is_short else UNKNOWN_SEX
        current = frozenset(name_of.get(name, name) for name in names)
        return Forename(current, is_short or len(current) > 1, is_latin, sex)

    return (
        {word: entry(names, is_short=True) for word, names in short.items()}
        | {word: entry(names, is_latin=True) for word, names in latin.items()}
        | {word: entry({name}) for word, name in name_of.items()}
    )


def _cases(word: str) -> list[str]:
    ending = next(ending for ending in _LATIN_CASES if word.endswith(ending))
    return [word.removesuffix(ending) + case for case in _LATIN_CASES[ending]]
