"""The form of a name that is not a person's. Places and organisations add their own ways of dividing it."""

from dataclasses import dataclass, field

from namefold.core.names.affixes import Affixes
from namefold.core.names.forms import Form
from namefold.core.names.punctuation import BREAKS, NUMERALS, SIGNS
from namefold.core.names.tuning import MOST_ABOUT_A_THING
from namefold.core.names.words import Words


@dataclass
class Division:
    """The words of the name itself, and what stood around them. `second` is another name, or a branch."""

    name: list[str]
    details: list[str] = field(default_factory=list)
    about: list[str] = field(default_factory=list)
    second: list[str] = field(default_factory=list)


class ThingParser:
    def __init__(self, words: Words) -> None:
        self._own, self._affixes = words.own, Affixes(words)
        self._same, self._ignored = words.phrases("same"), words.phrases("ignored")
        self._leading = words.singles("leading", "ignored") | BREAKS
        self._distinguishing = words.singles("distinguishing") | set(SIGNS)
        self._listed = words.listed.union(NUMERALS)
        self._kinds = words.singles("kinds")

    def parse(self, text: str) -> Form:
        """`text` comes from `words_of_things`."""
        typed = text.split()
        if self._is_plain(typed):
            return Form(tuple(typed))
        found = self._divide(self._own.replace(typed))
        words = self._full(found.name) or [word for word in found.name if word not in BREAKS]
        name: list[str] = []
        numbers: list[str] = []
        qualities: list[str] = []
        for word in words:
            if word[0].isdigit() or word[0] == "-":
                numbers.append(word)
            elif word in NUMERALS and len(word) > 1 and len(words) > 1:
                numbers.append(NUMERALS[word])
            elif word in self._kinds and (name or numbers):
                found.details.append(word)
            elif word in self._distinguishing or (len(word) == 1 and word < "\u0590" and len(words) > 1):
                qualities.append(word)
            else:
                name.append(word)
        marks = (*numbers, *sorted(qualities))
        second = [word for word in self._full(found.second) if word not in name]
        if second:
            marks += (f"and {second[0][0]}",)
        return Form(
            # A name such as "12 North" is all marks, but still has short forms.
            tuple(name or ("".join(marks),) * bool(marks)),
            marks=marks,
            details=tuple(sorted(set(found.details))),
            about=tuple(dict.fromkeys(self._full(found.about)))[:MOST_ABOUT_A_THING] if found.about else (),
            unread=tuple(second),
        )

    def _is_plain(self, words: list[str]) -> bool:
        """Whether no list has any of the words, as is so for most names."""
        return (
            self._listed.isdisjoint(words) and all(map(_is_word, words)) and not self._affixes.has_any(words)
        )

    def _divide(self, words: list[str]) -> Division:
        return Division(self._standard(words))

    def _standard(self, words: list[str]) -> list[str]:
        """The words in their standard spellings, without those that lead up to the name."""
        words = self._affixes.all_respelled(self._same.replace(words))
        start = 0
        while start < len(words) - 1 and words[start] in self._leading:
            start += 1
        return words[start:]

    def _full(self, words: list[str]) -> list[str]:
        return [word for word in self._ignored.replace(words) if word not in BREAKS]


def _is_word(word: str) -> bool:
    return len(word) > 1 and word.isalpha()


def parts_of(words: list[str]) -> list[tuple[str, list[str]]]:
    """The runs of words between breaks, each with the weightiest break before it."""
    parts: list[tuple[str, list[str]]] = []
    before, is_open = "", False
    for word in words:
        if word in BREAKS:
            before, is_open = ";" if before == ";" else word, False
        elif is_open:
            parts[-1][1].append(word)
        else:
            parts.append((before, [word]))
            before, is_open = "", True
    return parts
