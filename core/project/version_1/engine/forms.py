"""The standardised form of a spelling. Spellings with the same form are always in the same group."""

from typing import NamedTuple

UNKNOWN_SEX, MALE, FEMALE = 0, 1, 2


class Form(NamedTuple):
    """A name without the words around it. A person's `words` are the forenames, then the surname.

    A forename that was typed with a stop, as an abbreviation, keeps it. A form with no words, such as a
    placeholder's, is linked to nothing. `marks` (numbers, "heirs") must be the same in two linked forms.
    `details` (life dates, a county) may be missing from one, which is then a short form of the other.
    """

    words: tuple[str, ...]
    particle: str = ""
    sex: int = UNKNOWN_SEX
    marks: tuple[str, ...] = ()
    details: tuple[str, ...] = ()

    def __str__(self) -> str:
        words = [*self.words[:-1], self.particle, *self.words[-1:], *self.marks, *self.details]
        return " ".join(word.removesuffix(".") for word in words if word)
