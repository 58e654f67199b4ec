"""Skeletons: words with every cheap swap undone, so that likely variants come out the same."""

from collections.abc import Sequence

import numpy as np

from namefold.core.matching.costs import WORD_END, CostTable

# The dearest swap that each kind of skeleton undoes.
SAME_LETTER = 0.05
FINE = 0.25
COARSE = 0.55
_LARGEST_CLASS = 12  # Chains of swaps must not turn the whole alphabet into one letter.


def skeletons(words: Sequence[str], costs: CostTable, ceiling: float, *, drop: bool = True) -> list[str]:
    """Undo the swaps that cost up to `ceiling`. Without `drop`, letters that are cheap to drop stay."""
    text = "\n".join([*words, ""])
    swaps = [(a, b) for a, b, cost in sorted(costs.swaps, key=lambda swap: swap[2]) if cost <= ceiling]
    classes = _letter_classes(swaps)
    for letter, leader in classes.items():
        text = text.replace(chr(letter), leader)
    rules = list(dict.fromkeys((a.translate(classes), b.translate(classes)) for a, b in swaps))
    rules.sort(key=lambda rule: -len(rule[0]))
    for a, b in rules:
        if WORD_END not in a + b and len(a) > 1:
            text = text.replace(a, b)
    if costs.doubled <= ceiling:
        text = _without_doubles(text)
    for a, b in rules:
        if WORD_END in a + b:
            text = text.replace(a.removesuffix(WORD_END) + "\n", b.removesuffix(WORD_END) + "\n")
    if drop and (dropped := "".join(a for a, b in rules if len(a) == 1 and not b)):
        text = text.translate(dict.fromkeys(map(ord, dropped)))
        text = _without_doubles(text) if costs.doubled <= ceiling else text
    return text.split("\n")[:-1]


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
