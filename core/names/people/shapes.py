"""Reading many names at once. Most differ only in a surname that no list has, and need one reading."""

from collections.abc import Callable, Sequence

from namefold.core.names.dittos import DITTO_WORDS
from namefold.core.names.folding import fold_all
from namefold.core.names.forms import Form
from namefold.core.names.punctuation import NUMERALS
from namefold.core.names.words import Words

_STAND_IN, _CAPITALISED, _IN_CAPITALS = "qzxqz", "Qzxqz", "QZXQZ"
_IDEOGRAPHS = "\u3040"
_LONGEST = 100

Shape = tuple[tuple[str, ...], tuple[object, ...]]
"""The words of a form but for its surname, and its other fields."""


class Shapes:
    """A shape is a name with a stand-in for its surname. `read` gives the same forms the long way."""

    def __init__(self, words: Words, read: Callable[[Sequence[str]], list[Form]]) -> None:
        self._read = read
        pieces = {piece.strip("-") for piece in words.pieces.get("linking", ())}
        self._listed = words.listed.union(words.forenames, pieces, DITTO_WORDS, NUMERALS)
        self._syllabic = words.singles("surnames", "common_surnames")
        self._starts = tuple(piece[:-1] for piece in words.pieces.get("affixes", ()) if piece[0] != "-")
        self._ends = words.suffixes("affixes") + words.suffixes("patronymics")
        self._ends += tuple(ending for ending, _ in words.endings.get("oblique_surnames", ()))

    def forms_of(self, texts: Sequence[str], known: dict[str, Shape | None]) -> list[Form]:
        """`known` holds the shapes that have been read, and is added to."""
        typed = [text.partition(", ")[0] if ", " in text else text.rpartition(" ")[2] for text in texts]
        surnames = fold_all(typed)
        listed, starts, ends = self._listed, self._starts, self._ends
        shaped = [
            text.replace(surname, _CAPITALISED if surname.istitle() else _stand_in(surname))
            if len(word) > 2
            and len(text) <= _LONGEST
            and word not in listed
            and word.isalpha()
            and word < _IDEOGRAPHS
            and not word.endswith(ends)
            else ""
            for text, surname, word in zip(texts, typed, surnames, strict=True)
        ]
        if starts:
            shaped = [
                text * (not word.startswith(starts)) for text, word in zip(shaped, surnames, strict=True)
            ]
        new = list(set(shaped).difference(known))
        known.update(zip(new, map(self._shape, new, self._read(new)), strict=True))
        shapes = list(map(known.__getitem__, shaped))
        others = iter(self._read([text for text, shape in zip(texts, shapes, strict=True) if not shape]))
        make = tuple.__new__  # Several times quicker than Form(...).
        return [
            make(Form, (shape[0] + (surname,),) + shape[1]) if shape else next(others)
            for shape, surname in zip(shapes, surnames, strict=True)
        ]

    def _shape(self, text: str, form: Form) -> Shape | None:
        """A shape serves only if its stand-in was read as the surname, and as nothing else."""
        if form.words[-1:] != (_STAND_IN,) or text.lower().count(_STAND_IN) > 1:
            return None
        if form.marks or form.unread or "(" in text or not self._syllabic.isdisjoint(form.words):
            return None
        return form.words[:-1], form[1:]


def _stand_in(surname: str) -> str:
    """One in the same case. Three capitals may be initials, so they stay."""
    if surname.isupper():
        return _IN_CAPITALS if len(surname) > 3 else surname
    return _STAND_IN if surname.islower() else surname
