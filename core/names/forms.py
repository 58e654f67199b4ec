"""The standardised form of a spelling. Spellings with the same form are always in the same group."""

from typing import NamedTuple

UNKNOWN_SEX, MALE, FEMALE = 0, 1, 2
FIRM = "a firm"
"""The mark of an organisation in a column of people."""


class Form(NamedTuple):
    """A name, sorted into its parts. A person's `words` are the forenames, then the surname.

    A forename that was typed with a stop, as an abbreviation, keeps it. A form with no words, such as a
    placeholder's, is linked to nothing.

    `marks` (a number, "heirs", a second person, "trust") must be the same in two linked forms.
    `details` ("junior", a county, a qualifier in brackets) may be missing from one, which is then a short
    form of the other; if each has one that the other lacks, they are two names.
    `born` and `died` are life dates given with the name, and `active` a year of "fl."; 0 if not given.
    `about` holds words known to describe the name: an office, a department, an address.
    `unread` holds words that were not understood. They count against a link to a form that lacks them.
    """

    words: tuple[str, ...]
    particle: str = ""
    sex: int = UNKNOWN_SEX
    marks: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    born: int = 0
    died: int = 0
    active: int = 0
    about: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()

    def __str__(self) -> str:
        years = (str(year) for year in (self.born, self.died) if year)
        name = (*self.words[:-1], self.particle, *self.words[-1:])
        words = dict.fromkeys(word for word in (*self.marks, *self.details, *self.unread) if word not in name)
        return " ".join(word.removesuffix(".") for word in (*name, *words, *years) if word)
