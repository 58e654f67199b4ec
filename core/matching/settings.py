"""Everything the user can set about matching."""

from dataclasses import dataclass, fields

from namefold.core.base.errors import NamefoldError
from namefold.core.matching.letters.costs import CostTable, built_in_costs
from namefold.core.names.presets import load_preset
from namefold.core.names.settings import ParseSettings


@dataclass(frozen=True)
class Settings:
    """`strictness` runs from 0 to 100, the strictest; None chooses it from the data.

    The words or phrases in each of `equivalents` count as the same; those in `ignored` are left out.
    `packs` are the languages, or None to choose them from the data, and `switched_off` holds built-in words
    that do not count. `name_style` is how standard names are written; "" leaves them as they are spelled.
    `own_packs` holds the name and text of each language pack that the user has added.
    `brought` has the headers of the authority list's columns that an export adds.
    """

    preset: str
    costs: CostTable
    strictness: int | None = None
    follow_every_link: bool = False
    equivalents: tuple[tuple[str, ...], ...] = ()
    ignored: tuple[str, ...] = ()
    packs: tuple[str, ...] | None = None
    switched_off: tuple[str, ...] = ()
    name_style: str = ""
    own_packs: tuple[tuple[str, str], ...] = ()
    brought: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        load_preset(self.preset)
        if self.strictness is not None and not 0 <= self.strictness <= 100:
            raise NamefoldError(f"The strictness is {self.strictness}. Give a number from 0 to 100.")

    @property
    def parsing(self) -> ParseSettings:
        return ParseSettings(**{each.name: getattr(self, each.name) for each in fields(ParseSettings)})

    @classmethod
    def for_preset(cls, name: str) -> "Settings":
        return cls(name, built_in_costs(load_preset(name).costs))
