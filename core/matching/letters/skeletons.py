"""Skeletons: words with every cheap swap undone, so that likely variants come out the same."""

import tomllib
from collections.abc import Sequence
from functools import cache

import numpy as np

from namefold.core.base.progress import still_working
from namefold.core.matching.letters.costs import WORD_END, CostTable
from namefold.resources import FOLDER

# The dearest swap that each kind of skeleton undoes.
SAME_LETTER = 0.05
FINE = 0.25
COARSE = 0.55
_LARGEST_CLASS = 12  # Chains of swaps must not turn the whole alphabet into one letter.
_WORDS_AT_ONCE = 5000


def skeletons(words: Sequence[str], costs: CostTable, ceiling: float, *, drop: bool = True) -> list[str]:
    """Undo the swaps that cost up to `ceiling`. Without `drop`, letters that are cheap to drop stay."""
    swaps = [(a, b) for a, b, cost in sorted(costs.swaps, key=lambda swap: swap[2]) if cost <= ceiling]
    classes = _letter_classes(swaps)
    rules = list(dict.fromkeys((a.translate(classes), b.translate(classes)) for a, b in swaps))
    rules.sort(key=lambda rule: -len(rule[0]))
    within = [(chr(letter), leader) for letter, leader in classes.items()]
    within += [(a, b) for a, b in rules if WORD_END not in a + b and len(a) > 1]
    at_end = [
        [side.removesuffix(WORD_END) + "\n" for side in rule] for rule in rules if WORD_END in "".join(rule)
    ]
    dropped = dict.fromkeys(ord(a) for a, b in rules if drop and len(a) == 1 and not b)
    undouble = _without_doubles if costs.doubled <= ceiling else str
    found = []
    for start in range(0, len(words), _WORDS_AT_ONCE):
        still_working()
        text = "\n".join([*words[start : start + _WORDS_AT_ONCE], ""])
        for a, b in within:
            text = text.replace(a, b)
        text = undouble(text)
        for a, b in at_end:
            text = text.replace(a, b)
        if dropped:
            text = undouble(text.translate(dropped))
        found += text.split("\n")[:-1]
    return found


def sounds(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Each word's rough sound, and its consonants alone. Neither depends on a cost table."""
    text, found = "\n".join([*words, ""]), []
    if not text.isascii():
        from anyascii import anyascii

        text = text.translate({ord(one): anyascii(one).lower() for one in set(text) if not one.isascii()})
    for stage in ("sound", "consonants"):
        still_working()
        for a, b in _sound_rules()[stage]:
            text = text.replace(a, b)
        text = _without_doubles(text)
        found.append(text.split("\n")[:-1])
    return found[0], found[1]


def whispered(sounds: Sequence[str]) -> list[str]:
    """The rough sounds of words, with voiced and voiceless consonants made one."""
    text = "\n".join([*sounds, ""])
    for a, b in _sound_rules()["whisper"]:
        text = text.replace(a, b)
    return _without_doubles(text).split("\n")[:-1]


@cache
def _sound_rules() -> dict[str, list[tuple[str, str]]]:
    return tomllib.loads((FOLDER / "sounds.toml").read_text(encoding="utf-8"))


def _letter_classes(swaps: Sequence[tuple[str, str]]) -> dict[int, str]:
    """The letter that stands for each letter, as a table for str.translate."""
    members: dict[str, set[str]] = {}
    for a, b in swaps:
        if len(a) == len(b) == 1:
            both = members.get(a, {a}) | members.get(b, {b})
            if sum(letter.isascii() for letter in both) <= _LARGEST_CLASS:
                members.update(dict.fromkeys(both, both))
    return {ord(letter): min(both) for letter, both in members.items()}


def _without_doubles(text: str) -> str:
    letters = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    doubled = np.append(False, letters[1:] == letters[:-1]) & (letters != ord("\n"))
    return str(letters[~doubled].tobytes(), "utf-32-le")
