"""Standardising the name of a place, an organisation or anything else that is not a person."""

from namefold.core.project.version_1.engine.forms import Form
from namefold.core.project.version_1.engine.punctuation import NUMERALS, SIGNS
from namefold.core.project.version_1.engine.words import Words


class ThingParser:
    def __init__(self, words: Words) -> None:
        self._own = words.own
        self._same = words.phrases("same")
        self._ignored = words.phrases("ignored")
        self._legal_forms = words.phrases("legal_forms", "everyday_legal_forms")
        self._everyday = words.singles("everyday_legal_forms")
        self._minor = words.singles("minor", "ignored")
        self._leading = words.singles("leading", "ignored")
        self._qualifiers = words.singles("qualifiers")
        self._distinguishing = words.singles("distinguishing") | set(SIGNS)
        self._kinds = words.singles("kinds")

    def parse(self, text: str) -> Form:
        """`text` comes from `words_of_things`."""
        words = self._same.replace(self._own.replace(text.split()))
        while len(words) > 1 and (words[0] in self._leading or words[0] == ","):
            del words[0]
        words, details = self._split_qualifier(self._without_legal_form(words))
        words = [word for word in self._ignored.replace(words) if word != ","] or words
        name: list[str] = []
        numbers: list[str] = []
        qualities: list[str] = []
        for word in words:
            if word[0].isdigit() or word[0] == "-":
                numbers.append(word)
            elif word in NUMERALS and len(word) > 1 and len(words) > 1:
                numbers.append(NUMERALS[word])
            elif word in self._kinds and (name or numbers):
                details.append(word)
            elif word in self._distinguishing or (len(word) == 1 and word < "\u0590" and len(words) > 1):
                qualities.append(word)
            else:
                name.append(word)
        marks = (*numbers, *sorted(qualities))
        # A name such as "12 North" is all marks, but still has short forms.
        return Form(
            tuple(name or ("".join(marks),) * bool(marks)), marks=marks, details=tuple(sorted(set(details)))
        )

    def _without_legal_form(self, words: list[str]) -> list[str]:
        """Drop legal forms, and the seat or address that follows one."""
        if self._legal_forms.first_words.isdisjoint(words):
            return words
        kept: list[str] = []
        opens_with_one = self._legal_forms.at(words, 0)[0] > 0 and words[0] not in self._everyday
        at = 0
        while at < len(words):
            length = self._legal_forms.at(words, at)[0]
            if words[at] == "," and kept and opens_with_one:
                break
            if not length:
                kept.append(words[at])
            elif kept and at + length < len(words) and self._ends_name(words[at], words[at + length]):
                break
            at += length or 1
        return kept if any(word != "," for word in self._ignored.replace(kept)) else words

    def _ends_name(self, legal_form: str, following: str) -> bool:
        numbered = following[0].isdigit() or following in NUMERALS or following in self._distinguishing
        return following == "," or not (legal_form in self._everyday or numbered)

    def _split_qualifier(self, words: list[str]) -> tuple[list[str], list[str]]:
        """Read "Ashby, Kent" and "Ashby in Kent" as Ashby, with the detail Kent."""
        if self._qualifiers:
            for at, word in enumerate(words[1:-1], 1):
                if (word == "," or word in self._qualifiers) and not self._minor.issuperset(words[:at]):
                    rest = self._ignored.replace(words[at:])
                    return words[:at], [word for word in rest if word != "," and word not in self._qualifiers]
        return [word for word in words if word not in self._qualifiers] or words, []
