"""The form of a place's name."""

from namefold.core.names.punctuation import BREAKS
from namefold.core.names.things import Division, ThingParser, parts_of
from namefold.core.names.words import Words


class PlaceParser(ThingParser):
    """Reads "Ashby, Leics." and "Ashby in Leicestershire" as Ashby, with the detail Leicestershire."""

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self._minor = words.singles("minor", "ignored", "leading")
        self._qualifiers = words.singles("qualifiers")
        self._common = words.singles("distinguishing", "telltales")
        self._regions = words.phrases("regions", "countries")
        self._countries = words.phrases("countries")

    def _divide(self, words: list[str]) -> Division:
        found = Division([])
        for before, part in parts_of(words) if not BREAKS.isdisjoint(words) else [("", words)] * bool(words):
            length, region = self._regions.at(part, 0)
            if not found.name or self._minor.issuperset(found.name):
                self._take_name(found.name + self._standard(part), found)
            elif length == len(part) and (before != ";" or length == 1):
                found.details.append(region)
            elif found.second or before == ";":
                found.second += self._standard(part)
            else:
                found.details += self._detail(self._same.replace(part))
        if found.details and self._countries.whole(found.name):
            found.second, found.details = found.second + found.details, []  # No region holds a country.
        return found

    def _take_name(self, words: list[str], found: Division) -> None:
        for at in range(1, len(words)):
            length, region = self._regions.at(words, at)
            if self._minor.issuperset(words[:at]):
                continue
            if words[at] in self._qualifiers and at + 1 < len(words):
                words, found.details = words[:at], self._detail(words[at:])
                break
            if words[at] == "and" and at + 1 < len(words):
                words, found.second = words[:at], words[at + 1 :]
                break
            # "Ashby Leics" has a county, but "New York" and "Isle of France" have none.
            is_proper = len(words[at - 1]) > 3 and words[at - 1] not in self._common
            is_clear = len(words[at]) > 3 or (len(words[at]) == 3 and self._countries.whole(words[at:]))
            if length and at + length == len(words) and is_clear and is_proper:
                words, found.details = words[:at], [region]
                break
        found.name = [word for word in words if word not in self._qualifiers] or words

    def _detail(self, words: list[str]) -> list[str]:
        words = [word for word in self._full(words) if word not in self._qualifiers]
        length, region = self._regions.at(words, 0) if words else (0, "")
        return [region, *words[length:]] if length and (length == len(words) or len(words[0]) > 3) else words
