"""What the imprints say of each person besides the name: where they were and when, and whose they were."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from rapidfuzz.fuzz import partial_ratio, ratio

from namefold.core.base.arrays import Ints
from namefold.core.dates.years import year_span
from namefold.core.mentions.imprints import formulas as f
from namefold.core.mentions.imprints.relations import relations_after
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.review.state import State

_ALIKE = 75
"""How alike, in percent, the words of two addresses must be to count as the same."""
_SIGN_LETTERS = 10
_MOST_COMPARED = 50
_SAYS_NOTHING = frozenset({f.AT, f.ARTICLE, f.PARTICLE, f.AND, f.FILLER, f.SAINT, f.SAME})


@dataclass
class _Tally:
    wordings: Counter[str] = field(default_factory=Counter)
    years: list[int] = field(default_factory=list)

    def add(self, wording: str, year: int) -> None:
        self.wordings[wording] += 1
        self.years += [year] * (year != UNKNOWN_YEAR)

    def __str__(self) -> str:
        years = year_span(min(self.years), max(self.years)) if self.years else ""
        wording = max(sorted(self.wordings), key=self.wordings.__getitem__)
        return f"{wording} ({', '.join(filter(None, (years, str(self.wordings.total()))))})"


def addresses(state: State, mentions: Ints) -> dict[int, list[str]]:
    """Each group's addresses in order of date, each in its commonest wording with its years and rows."""
    texts, year = state.catalogue.address, state.catalogue.mentions.year
    given: defaultdict[int, defaultdict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for mention, group in zip(mentions.tolist(), state.groups.of_mention[mentions].tolist(), strict=True):
        if texts and texts[mention]:
            given[group][texts[mention]].append(int(year[mention]))
    found = {}
    for group, wordings in given.items():
        places: dict[str, _Tally] = {}
        for text in sorted(wordings, key=lambda text: (-len(wordings[text]), text)):
            words = _words(text)
            key = "".join(words)
            key = next((other for other in list(places)[:_MOST_COMPARED] if _same_place(words, other)), key)
            for each in wordings[text]:
                places.setdefault(key, _Tally()).add(text, each)
        found[group] = _by_date(list(places.values()))
    return found


def relations(state: State, mentions: Ints, names: list[str]) -> dict[int, list[str]]:
    """Under both ends: "widow of John Vane" for her, and "widow: Anne Vane" for him."""
    catalogue, groups = state.catalogue, state.groups
    said: defaultdict[int, defaultdict[str, _Tally]] = defaultdict(lambda: defaultdict(_Tally))
    for mention, (relation, name) in _stated(state, mentions).items():
        group, year = int(groups.of_mention[mention]), int(catalogue.mentions.year[mention])
        other, word = _bearer(state, name, year), relation.removesuffix(" of")
        if other == group:
            lines = {group: f"named through the {word}"}
        elif other is None:
            lines = {} if names[group].startswith(relation) else {group: f"{relation} {name}"}
        else:
            unnamed = names[group].startswith(relation)
            lines = {
                group: f"{relation} {names[other]}",
                other: word if unnamed else f"{word}: {names[group]}",
            }
        for whose, line in lines.items():
            said[whose][line].add(line, year)
    return {group: _by_date(list(lines.values())) for group, lines in said.items()}


def _stated(state: State, mentions: Ints) -> dict[int, tuple[str, str]]:
    catalogue, stated = state.catalogue, dict[int, tuple[str, str]]()
    for number, batch in enumerate(catalogue.batches):
        if batch.finding.extract:
            own = mentions[catalogue.batch[mentions] == number]
            cells = [batch.name_cells(column) for column in batch.name_columns]
            places = zip(
                *(each[own].tolist() for each in (catalogue.slot, catalogue.row, catalogue.end)), strict=True
            )
            after = relations_after([cells[slot][row][end:] for slot, row, end in places])
            stated |= {int(own[at]): found for at, found in after.items()}
    for mention in mentions.tolist():
        if catalogue.relation and (relation := catalogue.relation[mention]):
            spelling = catalogue.mentions.spellings[catalogue.mentions.spelling[mention]]
            stated[mention] = relation, spelling.removeprefix(f"{relation} ")
    return stated


def _bearer(state: State, name: str, year: int) -> int | None:
    """The placed group that has this spelling nearest to this year, and if possible before it."""
    catalogue, groups = state.catalogue, state.groups
    if name not in catalogue.spelling_index:
        return None
    spelled = catalogue.spelled(catalogue.spelling_index[name])
    since = year - catalogue.mentions.year[spelled]
    group = int(
        groups.of_mention[spelled[np.lexsort((groups.of_mention[spelled], abs(since), since < 0))[0]]]
    )
    return None if groups.open[group] else group


def _by_date(tallies: list[_Tally]) -> list[str]:
    return [text for *_, text in sorted((not t.years, min(t.years, default=0), str(t)) for t in tallies)]


def _same_place(words: list[str], other: str) -> bool:
    """Whether an address says only part of a commoner one, or says the same and more."""
    if all(partial_ratio(word, other) >= _ALIKE for word in words):
        return True
    one = "".join(words)
    start = min(_SIGN_LETTERS, len(one), len(other))
    return ratio(one[:start], other[:start]) >= _ALIKE and partial_ratio(one, other) >= _ALIKE


def _words(address: str) -> list[str]:
    return list(filter(None, map(_telling, re.findall(r"[\w']+", address)))) or [address]


@lru_cache(maxsize=1 << 14)
def _telling(word: str) -> str:
    formulas, key = f.load_formulas(), f.key_of(word)
    phrase = next(iter(formulas.phrases.values())).get(key)
    formula = phrase.formula if phrase else None
    idle = key in formulas.shops or (formula and formula.kind in _SAYS_NOTHING and not formula.foreign)
    return "" if idle else key
