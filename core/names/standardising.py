"""From texts to forms: the steps, in their order."""

from collections.abc import Sequence
from functools import lru_cache

from namefold.core.names.corrections import Corrections
from namefold.core.names.dittos import is_ditto
from namefold.core.names.folding import fold_all
from namefold.core.names.forms import Form
from namefold.core.names.non_names import is_error_value
from namefold.core.names.organisations import OrganisationParser
from namefold.core.names.people.capitals import Capitals
from namefold.core.names.people.parser import PersonParser
from namefold.core.names.places import PlaceParser
from namefold.core.names.punctuation import words_of_people, words_of_things
from namefold.core.names.things import ThingParser
from namefold.core.names.words import Words, phrase_of

LONGEST_VALUE = 500
_THING_PARSERS = {"places": PlaceParser, "organisations": OrganisationParser}


class Standardiser:
    def __init__(self, words: Words) -> None:
        self._preset = words.preset
        self._corrections, self._capitals = Corrections(words), Capitals(words)
        self._placeholders = words.lists.get("placeholders", {})
        # No other value need be looked at again, which saves much time.
        starts = {phrase[0] for phrase in self._placeholders} | {"err", "same", "as", "ditto", "idem", "ibid"}
        self._suspect = tuple(word + " " * (len(word) < 3) for word in starts)
        things = next(
            (kind for name, kind in _THING_PARSERS.items() if name in self._preset.sections), ThingParser
        )
        self._parser = PersonParser(words) if self._preset.personal else things(words)

    def forms_of(self, texts: Sequence[str]) -> list[Form]:
        """A value that is no name gets a form with no words."""
        ready = self._corrections.applied([text if len(text) <= LONGEST_VALUE else "" for text in texts])
        if isinstance(self._parser, PersonParser):
            folded = fold_all(self._capitals.spelled_out(ready))
            forms = list(map(self._parser.parse, words_of_people(folded), ready))
        else:
            folded = fold_all(ready)
            split = words_of_things(folded, bodies=isinstance(self._parser, OrganisationParser))
            forms = list(map(self._parser.parse, split))
        for at, (form, text) in enumerate(zip(forms, texts, strict=True)):
            if not form.words or (
                _looks_odd(text, folded[at], self._suspect) and self._is_no_name(text, folded[at])
            ):
                forms[at] = Form((), marks=(" ".join(folded[at].split()) or text,))
        return forms

    def _is_no_name(self, text: str, folded: str) -> bool:
        phrase = phrase_of(folded)
        # "S. N." is somebody's initials, and "s.n." is nobody.
        are_initials = text.isupper() and "/" not in text and all(len(word) == 1 for word in phrase)
        return (phrase in self._placeholders and not are_initials) or is_ditto(text) or is_error_value(text)


def _looks_odd(text: str, folded: str, starts: tuple[str, ...]) -> bool:
    return len(text) < 9 or " " not in text or not text[0].isalpha() or folded.startswith(starts)


@lru_cache(maxsize=16)
def standardiser(words: Words) -> Standardiser:
    return Standardiser(words)
