"""What the user can set about how names are read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ParseSettings:
    """The words or phrases in each of `equivalents` count as the same; those in `ignored` are left out.

    `packs` are the languages, the first of which settles what they disagree on, or None to choose them from
    the data. `own_packs` holds the name and text of each that the user has added.
    """

    preset: str
    equivalents: tuple[tuple[str, ...], ...] = ()
    ignored: tuple[str, ...] = ()
    packs: tuple[str, ...] | None = None
    switched_off: tuple[str, ...] = ()
    own_packs: tuple[tuple[str, str], ...] = ()
