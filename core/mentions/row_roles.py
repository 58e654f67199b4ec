"""The people whom one row names, as a baptism names a child, a father and a mother."""

from collections.abc import Callable
from typing import NamedTuple


class Part(NamedTuple):
    """What is known of whoever plays a part. `ages` are the least and greatest in the row's year.

    `spouse`, `father` and `mother` list parts of the same row, and `surname_from` those whose surname stands
    in for a missing one. Those `at_home` live at the place that the row gives.
    """

    said: str
    sex: str = ""
    ages: tuple[int, int] | None = None
    spouse: tuple[str, ...] = ()
    father: str = ""
    mother: str = ""
    surname_from: tuple[str, ...] = ()
    at_home: bool = True


# The ages are wide, since they forbid: they leave out only what hardly ever happens.
_MARRIED = ("husband", "wife", "spouse")
_CHIEF = ("person", "deceased")
PARTS = {
    "child": Part("the child", "", None, (), "father", "mother", ("person", "father", "mother")),
    "father": Part("the father", "m", (16, 75), ("mother",), surname_from=(*_CHIEF, "child")),
    "mother": Part("the mother", "f", (14, 50), ("father",), surname_from=("father", *_CHIEF, "child")),
    "groom": Part("the groom", "m", (15, 85), ("bride",), "groom-father", "groom-mother", ("groom-father",)),
    "bride": Part("the bride", "f", (13, 75), ("groom",), "bride-father", "bride-mother", ("bride-father",)),
    "groom-father": Part("the groom’s father", "m", (32, 120), ("groom-mother",), "", "", ("groom",), False),
    "groom-mother": Part(
        "the groom’s mother", "f", (30, 110), ("groom-father",), "", "", ("groom-father", "groom"), False
    ),
    "bride-father": Part("the bride’s father", "m", (30, 120), ("bride-mother",), "", "", ("bride",), False),
    "bride-mother": Part(
        "the bride’s mother", "f", (28, 110), ("bride-father",), "", "", ("bride-father", "bride"), False
    ),
    "deceased": Part("the one who died", "", (0, 110), _MARRIED, "father", "mother", ("father", "husband")),
    "person": Part("the one whom the row is about", "", None, _MARRIED, "father", "mother", ("father",)),
    "husband": Part("the husband", "m", (15, 120), ("wife", *_CHIEF), surname_from=_CHIEF),
    "wife": Part("the wife", "f", (13, 120), ("husband", *_CHIEF), surname_from=("husband", *_CHIEF)),
    "spouse": Part("the husband or wife", "", (13, 120), _CHIEF, surname_from=_CHIEF),
    "witness": Part("a witness or godparent", "", (7, 100), at_home=False),
    "other": Part("someone else", at_home=False),
}
"""By the word that projects store."""

CHIEF_PARTS = ("child", *_CHIEF)
"""Those to whom a birth, an age or a sex belongs if its header names nobody."""


class Role(NamedTuple):
    """One of a row's people. They are cleaned if `column` is among the batch's name columns.

    The name is the `forenames` columns, which may be one with the whole name, and the first of `surnames`
    that is filled. `about` lists the columns of evidence that describe this person alone.
    """

    label: str
    part: str
    column: int
    forenames: tuple[int, ...]
    surnames: tuple[int, ...] = ()
    about: tuple[int, ...] = ()

    def moved(self, to: Callable[[int], int | None]) -> "Role | None":
        forenames, surnames, about = (
            tuple(column for column in map(to, each) if column is not None)
            for each in (self.forenames, self.surnames, self.about)
        )
        column = to(self.column)
        return None if column is None else Role(self.label, self.part, column, forenames, surnames, about)
