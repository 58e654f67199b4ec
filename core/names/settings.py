"""What the user can set about how names are read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ParseSettings:
    """The words or phrases in each of `equivalents` count as the same; those in `ignored` are left out."""

    preset: str
    equivalents: tuple[tuple[str, ...], ...] = ()
    ignored: tuple[str, ...] = ()
    packs: tuple[str, ...] | None = None
    switched_off: tuple[str, ...] = ()
