"""Columns that say nothing of their own: constants, row numbers, and copies of the name or of each other."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from namefold.core.base.array_steps import count_pairs, distinct, pack, unpack
from namefold.core.base.arrays import Bools, Ints
from namefold.core.matching.who.profiles import Profiles
from namefold.core.matching.who.traits import Trait
from namefold.core.names.folding import fold_all
from namefold.core.names.mentions import Mentions

_NEARLY_ALL = 0.95
_OFTEN = 0.01
_SAMPLE = 500
_ENOUGH_FOR_CODES = 200
_WORD = re.compile(r"[^\W_]+")


def idle_traits(traits: Sequence[Trait], mentions: Mentions, record: Ints | None) -> dict[Trait, str]:
    """The traits to leave out, each with the reason."""
    idle: dict[Trait, str] = {}
    kept: list[Trait] = []
    # Of two that repeat each other, a birth date outranks its year, and the fuller the emptier.
    ranked = sorted(traits, key=lambda t: (not t.lifelong, t.kind == "year", -t.held.rows.sum(), t.name))
    for trait in ranked:
        values = len(distinct(trait.held.value))
        if values < 2:
            idle[trait] = "it has one value throughout" if values else "it holds nothing that could be read"
        elif trait.kind in ("category", "text") and values == _occurrences(trait, record) > 2:
            idle[trait] = "no value occurs in two records"
        elif trait.kind != "partners" and _is_part_of_name(trait, mentions):
            idle[trait] = "it repeats the name"
        elif original := next((other for other in kept if _repeats(trait, other)), None):
            idle[trait] = f"it repeats “{original.name}”"
        else:
            kept.append(trait)
    return idle


def _occurrences(trait: Trait, record: Ints | None) -> int:
    held = trait.held
    return len(held.keys if record is None else distinct(pack(record[held.keys >> 32], held.value)))


def without_own_name(trait: Trait, mentions: Mentions) -> Trait:
    """A list of all the authors, say, also holds the one who is named, and that agrees with itself."""
    if not trait.several or not _is_part_of_name(trait, mentions, _OFTEN):
        return trait
    keys = trait.held.keys
    pairs, pair = np.unique(pack(mentions.spelling[keys >> 32], trait.held.value), return_inverse=True)
    own = _in_name(trait, mentions, *unpack(pairs))[pair]
    return replace(trait, held=Profiles.of_sets(keys[~own], len(mentions)))


def _is_part_of_name(trait: Trait, mentions: Mentions, share: float = 0.9) -> bool:
    spelling, value, _ = count_pairs(mentions.spelling[trait.held.keys >> 32], trait.held.value)
    step = len(value) // _SAMPLE + 1
    return trait.year is None and _in_name(trait, mentions, spelling[::step], value[::step]).mean() >= share


def _in_name(trait: Trait, mentions: Mentions, spelling: Ints, value: Ints) -> Bools:
    used = distinct(spelling).tolist()
    folded = fold_all([mentions.spellings[at][:200] for at in used])
    words = {at: set(_WORD.findall(name)) for at, name in zip(used, folded, strict=True)}
    pairs = zip(spelling.tolist(), value.tolist(), strict=True)
    return np.array([words[name].issuperset(trait.keys[at].split()) for name, at in pairs], bool)


def _repeats(trait: Trait, other: Trait) -> bool:
    mine, theirs = trait.held.lead, other.held.lead
    both = (mine > 0) & (theirs > 0)
    if both.sum() < _NEARLY_ALL * np.count_nonzero(mine):
        return False
    a, b, rows = count_pairs(mine[both], theirs[both])
    if trait.year is not None and other.year is not None:
        return bool(rows[trait.year[a] == other.year[b]].sum() >= _NEARLY_ALL * rows.sum())
    step = len(a) // _SAMPLE + 1
    equal = [trait.keys[x] == other.keys[y] for x, y in zip(a[::step], b[::step], strict=True)]
    if rows[::step][equal].sum() >= _NEARLY_ALL * rows[::step].sum():
        return True
    # One code for each value of the other. Values that never recur pair off like that by chance.
    recurring = rows.sum() >= max(_ENOUGH_FOR_CODES, 1.5 * len(a))
    return bool(recurring) and len(a) == len(distinct(a)) == len(distinct(b))
