"""The form of an organisation's name."""

import re

from namefold.core.names.folding import fold
from namefold.core.names.punctuation import BREAKS, NUMERALS
from namefold.core.names.things import Division, ThingParser, parts_of
from namefold.core.names.words import Phrases, Words

# How surely a run of words between commas names the body, and not its address or one of its departments.
_ADDRESS, _UNIT, _UNKNOWN, _INSTITUTION, _FIRM, _SEAT = range(6)

_BEFORE_SUBORDINATE = re.compile(r"(?<![\w.])([^\W\d]{5,})\. (?=[^\W\da-z][^\W\d]{3})")


class OrganisationParser(ThingParser):
    """Finds the body among its departments and its address, which become words about it."""

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self._legal_forms = words.phrases("legal_forms", "everyday_legal_forms")
        self._everyday, self._branches = words.singles("everyday_legal_forms"), words.singles("branches")
        self._seats, self._units = words.phrases("seats"), words.phrases("units")
        self._institutions = words.singles("institutions")
        self._bodies = words.singles("institutions", "telltales", "seats")
        self._regions, self._places = words.phrases("regions"), words.phrases("regions", "countries")

    def with_subordinates_parted(self, text: str) -> str:
        """Catalogues put a stop before a subordinate body, as in "University of Leeds. Senate"."""

        def parted(found: re.Match[str]) -> str:
            word = fold(found[1])
            is_cut_short = len(self._same.whole([word])) > len(word)
            return found[0] if is_cut_short else f"{found[1]}; "

        return _BEFORE_SUBORDINATE.sub(parted, text) if ". " in text else text

    def _divide(self, words: list[str]) -> Division:
        found = Division([])
        words = self._without_inner_brackets(self._standard(words), found)
        if words[1:2] == [","] and self._legal_forms.at(words, 0)[0]:
            del words[1]  # "N.V., Harbin"
        words = self._parted_from_unit(words)
        if BREAKS.isdisjoint(words):
            found.name = words
            self._take_campus([("", words)], 0, found)
        else:
            self._find_body(parts_of(words), found)
        if not self._legal_forms.first_words.isdisjoint(found.name):
            self._drop_legal_forms(found)
        return found

    def _without_inner_brackets(self, words: list[str], found: Division) -> list[str]:
        """Brackets after which the name goes on, as in "Harbin (Leeds) Works", do not divide it."""
        while "(" in words and ")" in words[(start := words.index("(")) :]:
            end = words.index(")", start)
            if end + 1 == len(words) or words[end + 1] in BREAKS:
                break
            inner = self._legal_forms.replace(words[start + 1 : end])
            # "Harbin (Leeds) Ltd" and "Harbin (Hull) Ltd" are two firms.
            (found.details if self._legal_forms.at(words, end + 1)[0] else found.about).extend(
                self._full(inner)
            )
            words = words[:start] + words[end + 1 :]
        return words

    def _parted_from_unit(self, words: list[str]) -> list[str]:
        """Puts back the comma that "Department of Music University of Leeds" lacks."""
        start = 0
        for at, word in enumerate(words if not self._seats.first_words.isdisjoint(words) else ()):
            if word in BREAKS:
                start = at + 1
            elif self._seats.at(words, at)[0] and words[at + 1 : at + 2] == ["of"] and at > start + 1:
                unit = words[start:at]
                if self._has(self._units, unit) and self._bodies.isdisjoint(unit[-1:]):
                    return [*words[:at], ",", *words[at:]]
        return words

    def _find_body(self, parts: list[tuple[str, list[str]]], found: Division) -> None:
        kinds = [self._kind(words, at) for at, (_, words) in enumerate(parts)]
        second = next(
            (
                at
                for at in range(1, len(parts))
                if parts[at][0] == ";" and min(kinds[at], max(kinds[:at])) >= _UNKNOWN
            ),
            0,
        )
        if second:
            found.second = [
                word
                for _, words in parts[second:]
                for word in words
                if not self._legal_forms.at([word], 0)[0]
            ]
            parts, kinds = parts[:second], kinds[:second]
        if not parts:
            return
        start = end = kinds.index(max(kinds))
        if kinds[start] in (_FIRM, _INSTITUTION):
            # The commas in "Smith, Kline and French, Ltd" divide nothing.
            while (
                start and kinds[start - 1] != _UNIT and (kinds[end] == _FIRM or kinds[start - 1] == _UNKNOWN)
            ):
                start -= 1
        if kinds[start] == _SEAT:
            self._take_campus(parts, start, found)
        has_address = kinds[end] != _UNKNOWN or _ADDRESS in kinds[end:]
        while end + 1 < len(parts) and self._goes_on(*parts[end + 1], has_address):
            end += 1
        for at, (before, words) in enumerate(parts):
            length, place = self._places.at(words, 0)
            words = [place] if length == len(words) and at > end else words
            if start <= at <= end and (before != "(" or at == start or self._legal_forms.at(words, 0)[0]):
                found.name += [*[","] * bool(found.name), *words]
            elif at > end and kinds[end] == _FIRM and not self._branches.isdisjoint(words):
                found.second += words
            elif at == end + 1 == len(parts) - 1 and kinds[end] == _INSTITUTION and len(words) < 3:
                found.details += self._full(words)  # Many towns have a "Trinity College".
            elif before == "(" and length and kinds[end] == _UNKNOWN and len(found.name) == 1:
                found.details += words  # "Paris (Tex.)" is a town's government.
            else:
                found.about += words

    def _take_campus(self, parts: list[tuple[str, list[str]]], at: int, found: Division) -> None:
        """A state's university has a campus in each of several towns, which is moved to the details."""
        name = parts[at][1]
        start = self._seats.at(name, 0)[0] if name else 0
        while 0 < start < len(name) and self._ignored.at(name, start)[0]:
            start += 1
        length = self._regions.at(name, start)[0] if 0 < start < len(name) and len(name[start]) > 2 else 0
        if not length:
            return
        campus, following = name[start + length :], parts[at + 1][1] if at + 1 < len(parts) else []
        if not campus and 0 < len(following) <= 3 and self._kind(following, 1) in (_UNKNOWN, _INSTITUTION):
            campus = following * (not self._institutions.intersection(following[-1:]))
        if len(campus) <= 4 and not self._institutions.intersection(campus[-1:]):
            found.details += self._full(campus)
            del name[start + length :]

    def _goes_on(self, before: str, words: list[str], has_address: bool) -> bool:
        """Whether the name goes on after a break."""
        if before == ";" or words[0][0].isdigit():
            return before != ";" and not has_address
        if self._legal_forms.at(words, 0)[0] == len(words):
            return not self._is_place(words)
        return not has_address or ("and" in words[:2] and self._kind(words, 1) == _UNKNOWN)

    def _kind(self, words: list[str], at: int) -> int:
        if self._has(self._seats, words):
            return _SEAT
        if at and (
            self._is_place(words)
            or (any(word[0].isdigit() for word in words) and self._bodies.isdisjoint(words))
        ):
            return _ADDRESS
        if self._has(self._legal_forms, words):
            return _FIRM
        if self._units.at(words, 0)[0] or (
            self._has(self._units, words[-1:]) and self._bodies.isdisjoint(words[-1:])
        ):
            return _UNIT
        return _UNKNOWN if self._institutions.isdisjoint(words) else _INSTITUTION

    def _is_place(self, words: list[str]) -> bool:
        return self._places.at(words, 0)[0] == len(words) and self._legal_forms.at(words, 0)[0] < len(words)

    def _drop_legal_forms(self, found: Division) -> None:
        """What follows a legal form is a seat or an address, unless it names a branch or a second firm."""
        words, kept, at = found.name, list[str](), 0
        opens_with_one = self._legal_forms.at(words, 0)[0] > 0 and words[0] not in self._everyday
        while at < len(words):
            length = self._legal_forms.at(words, at)[0]
            if words[at] == "," and kept and opens_with_one:
                break
            if not length:
                kept.append(words[at])
            elif kept and at + length < len(words) and self._ends_name(words[at], words[at + length]):
                break
            at += length or 1
        if not self._full(kept):
            return
        found.name, after = kept, words[at:]
        rest = self._full(self._legal_forms.replace(after))
        name_at = after.index(rest[0]) if rest else 0
        has_second = "and" in after[:name_at] and self._has(self._legal_forms, after[name_at:])
        # A seat is one word, or comes after a comma.
        is_long = (
            len(rest) > 1 and "," not in after and all(map(str.isalpha, rest)) and not self._is_place(rest)
        )
        if has_second or is_long or not self._branches.isdisjoint(rest):
            found.second = rest + found.second
        else:
            found.about = rest + found.about

    def _ends_name(self, legal_form: str, following: str) -> bool:
        numbered = following[0].isdigit() or following in NUMERALS or following in self._distinguishing
        return (
            following == "," or following in self._branches or not (legal_form in self._everyday or numbered)
        )

    @staticmethod
    def _has(phrases: Phrases, words: list[str]) -> bool:
        return not phrases.first_words.isdisjoint(words) and any(
            phrases.at(words, at)[0] for at in range(len(words))
        )
