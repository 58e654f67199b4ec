"""The packs' forenames: which words are spellings, short forms, cases or translations of which names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from namefold.core.names.forms import FEMALE, MALE, UNKNOWN_SEX
from namefold.core.names.packs import Pack, built_in_packs, entries_of
from namefold.core.names.presets import Preset, load_preset
from namefold.core.names.tuning import SHORTEST_FORENAME_STEM

_SEXES = {"men": MALE, "women": FEMALE, "either": UNKNOWN_SEX}
_ENTRY = re.compile(r"([^(=]*)\(?([^)=]*)\)?[^=]*=?(.*)")


class Forename(NamedTuple):
    """What a word may stand for. `names` are folded. A word that fits several names counts as short.

    `latin` marks a Latin or declined form. `kin` is shared by one name's counterparts in other languages.
    """

    names: frozenset[str]
    short: bool
    latin: bool
    sex: int
    kin: frozenset[str] = frozenset()


class _Entry(NamedTuple):
    spellings: list[str]
    short: list[str]
    kin: list[str]
    sex: int


@cache
def load_forenames(preset: str, packs: tuple[str, ...] | None = None) -> Mapping[str, Forename]:
    """The forenames of these built-in packs, or of all; without the cases that a living language has."""
    kind, known = load_preset(preset), built_in_packs()
    chosen = [known[name] for name in packs or dict.fromkeys((*kind.packs, *known))]
    latin = forenames_of([pack for pack in chosen if pack.translates], kind)
    return {word: one for word, one in forenames_of(chosen, kind).items() if not one.latin or word in latin}


def forenames_of(
    packs: Sequence[Pack], preset: Preset, switched_off: frozenset[str] = frozenset()
) -> dict[str, Forename]:
    """Every folded word that is a forename. Where packs differ on a word, the earlier is followed."""
    name_of: dict[str, str] = {}
    kin_of: dict[str, frozenset[str]] = {}
    sex_of: dict[str, int] = {}
    short: defaultdict[str, set[str]] = defaultdict(set)
    declined: defaultdict[str, set[str]] = defaultdict(set)
    translated: set[str] = set()
    for pack in sorted(packs, key=lambda pack: pack.translates):
        cases = [
            pair for name, text in pack.lists(preset) if name == "forename_cases" for pair in pairs_of(text)
        ]
        native = frozenset[str]().union(*kin_of.values())
        for entry in _entries(pack, preset, switched_off):
            head = entry.spellings[0]
            name = name_of.get(head, head)
            kin = frozenset(entry.kin or [head])
            kin_of.setdefault(name, (kin & native or kin) if pack.translates else kin)
            if {sex_of.setdefault(name, entry.sex), entry.sex} == {MALE, FEMALE} and head == name:
                sex_of[name] = UNKNOWN_SEX
            for word in entry.spellings:
                if word not in name_of and word not in short:
                    name_of[word] = name
                    if pack.translates:
                        translated.add(word)
                for form in _declined(word, cases, entry.sex):
                    declined[form].add(name)
            for word in entry.short:
                short[word].add(name)

    @cache
    def meaning(names: frozenset[str], is_short: bool, is_latin: bool) -> Forename:
        sexes = {sex_of[name] for name in names}
        kin = frozenset[str]().union(*(kin_of[name] for name in names))
        # Old records put a forename into the language that they are written in.
        names = kin if preset.historic else names
        sex = sexes.pop() if len(sexes) == 1 and not is_short else UNKNOWN_SEX
        return Forename(names, is_short or len(names) > 1, is_latin, sex, kin)

    return (
        {
            word: meaning(frozenset(names), False, True)
            for word, names in declined.items()
            if word not in switched_off
        }
        | {word: meaning(frozenset(names), True, False) for word, names in short.items()}
        | {word: meaning(frozenset([name]), False, word in translated) for word, name in name_of.items()}
    )


def pairs_of(text: str) -> list[tuple[str, str]]:
    """The pairs of endings in a list such as "-a -us, -ia -"."""
    return [(first[1:], second[1:]) for first, second in map(str.split, entries_of(text))]


def _entries(pack: Pack, preset: Preset, switched_off: frozenset[str]) -> Iterator[_Entry]:
    for name, text in pack.lists(preset):
        for entry in entries_of(text) if name in _SEXES else ():
            spellings, short, kin = map(str.split, _ENTRY.findall(entry)[0])
            if switched_off:
                spellings, short = (
                    [w for w in words if w not in switched_off] for words in (spellings, short)
                )
            if spellings:
                yield _Entry(spellings, short, kin, _SEXES[name])


def _declined(word: str, cases: Sequence[tuple[str, str]], sex: int) -> list[str]:
    """A pair with no first ending is for men's names that end in a consonant, in the script of its second."""
    fitting = [(old, new) for old, new in cases if old and word.endswith(old)]
    if not fitting and sex == MALE and word[-1] not in "aeiouyаеиоуя":
        fitting = [(old, new) for old, new in cases if not old and new.isascii() == word.isascii()]
    return [
        word.removesuffix(old) + new for old, new in fitting if len(word) - len(old) >= SHORTEST_FORENAME_STEM
    ]
