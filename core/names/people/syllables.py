"""Romanised Chinese and Korean names, in which every syllable counts and the surname may come first."""

import re

from namefold.core.names.words import Words


class Syllables:
    def __init__(self, words: Words) -> None:
        self._forenames = words.forenames
        # How surely a word is the surname: "Wang" is nothing else, but "Yang" is also a given name.
        self.surnames = dict.fromkeys(words.singles("surnames"), 1)
        self.surnames |= dict.fromkeys(words.singles("common_surnames"), 2)
        starts, ends = (
            "|".join(sorted(words.singles(name))) for name in ("syllable_starts", "syllable_ends")
        )
        self._given = re.compile(f"(?:{starts})?(?:{ends})(?:(?:{starts})?(?:{ends}))?" if ends else "(?!)")

    def read(self, typed: list[str]) -> tuple[str, str] | None:
        """The given name, as one word, and the surname; or None if it is not such a name."""
        words = [word.rstrip("-") for word in typed if word != ","]
        if not 2 <= len(words) <= 3 or typed[-1] == ",":
            return None
        readings = []
        if typed[0][-1] != "-" and "," not in typed[2:]:
            readings.append((self.surnames.get(words[0], 0), False, words[1:], words[0]))
        if typed[-2][-1] != "-" and "," not in typed:
            readings.append((self.surnames.get(words[-1], 0), True, words[:-1], words[-1]))
        for sure, _, parts, surname in sorted(readings, reverse=True):
            given = "".join(parts)
            is_western = len(parts) == 1 and given in self._forenames and (sure == 1 or len(given) > 3)
            if sure and min(map(len, parts)) > 1 and not is_western and self._given.fullmatch(given):
                return given, surname
        return None
