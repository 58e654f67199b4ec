"""From texts to forms: the steps, in their order."""

from collections.abc import Sequence
from functools import lru_cache

from namefold.core.base.progress import Progress, silent
from namefold.core.names.corrections import Corrections
from namefold.core.names.dittos import is_ditto
from namefold.core.names.folding import fold_all
from namefold.core.names.forms import Form
from namefold.core.names.non_names import is_error_value
from namefold.core.names.organisations import OrganisationParser
from namefold.core.names.people.capitals import Capitals
from namefold.core.names.people.parser import PersonParser
from namefold.core.names.people.shapes import Shape, Shapes
from namefold.core.names.places import PlaceParser
from namefold.core.names.punctuation import words_of_people, words_of_things
from namefold.core.names.things import ThingParser
from namefold.core.names.tuning import SHORT_PLACEHOLDER
from namefold.core.names.words import Words, phrase_of

LONGEST_VALUE = 500
_LONGEST_NON_NAME = 40
_TEXTS_AT_ONCE = 2000
_THING_PARSERS = {"places": PlaceParser, "organisations": OrganisationParser}


class Standardiser:
    def __init__(self, words: Words) -> None:
        self._preset = words.preset
        self._corrections, self._capitals = Corrections(words), Capitals(words)
        self._placeholders = words.lists.get("placeholders", {})
        self._unknown = frozenset(
            word for word in words.singles("placeholders") if len(word) > SHORT_PLACEHOLDER
        )
        self._unnamed = words.phrases("unnamed")
        things = next(
            (kind for name, kind in _THING_PARSERS.items() if name in self._preset.sections), ThingParser
        )
        self._parser = PersonParser(words) if self._preset.personal else things(words)
        self._shapes = Shapes(words, self.read) if self._preset.personal else None

    def forms_of(self, texts: Sequence[str], progress: Progress = silent) -> list[Form]:
        """A value that is no name gets a form with no words."""
        forms, shapes = list[Form](), dict[str, Shape | None]()
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            progress("Standardising names", start / len(texts))
            some = texts[start : start + _TEXTS_AT_ONCE]
            forms += self._shapes.forms_of(some, shapes) if self._shapes else self.read(some)
        return forms

    def read(self, texts: Sequence[str]) -> list[Form]:
        """The same forms, with no short cut."""
        if not texts:
            return []
        ready = self._corrections.applied([text if len(text) <= LONGEST_VALUE else "" for text in texts])
        if isinstance(self._parser, PersonParser):
            folded = fold_all(self._capitals.spelled_out(ready))
            forms = list(map(self._parser.parse, words_of_people(folded), ready))
        else:
            if isinstance(self._parser, OrganisationParser):
                ready = list(map(self._parser.with_subordinates_parted, ready))
            folded = fold_all(ready)
            split = words_of_things(folded, bodies=isinstance(self._parser, OrganisationParser))
            forms = list(map(self._parser.parse, split))
        for at, (form, text) in enumerate(zip(forms, texts, strict=True)):
            is_no_name = len(text) <= _LONGEST_NON_NAME and self._is_no_name(text, folded[at])
            if not form.words or is_no_name or (self._preset.personal and self._is_unnamed(form)):
                forms[at] = Form((), marks=(" ".join(folded[at].split()) or text,))
        return forms

    def _is_unnamed(self, form: Form) -> bool:
        """Whether a placeholder stands for part of the name: "Infant Gray", "N. N. Gray", "Ann Unknown"."""
        forenames = [word.removesuffix(".") for word in form.words[:-1] or form.words]
        is_stand_in = self._unnamed.at(forenames, 0)[0] == len(forenames)
        return is_stand_in or not self._unknown.isdisjoint(form.words)

    def _is_no_name(self, text: str, folded: str) -> bool:
        phrase = phrase_of(folded)
        # "S. N." is somebody's initials, and "s.n." is nobody.
        are_initials = text.isupper() and "/" not in text and all(len(word) == 1 for word in phrase)
        return (phrase in self._placeholders and not are_initials) or is_ditto(text) or is_error_value(text)


@lru_cache(maxsize=16)
def standardiser(words: Words) -> Standardiser:
    return Standardiser(words)
