"""Presets: what kind of names a column holds. Each is a file in resources/presets."""

import tomllib
from dataclasses import dataclass
from functools import cache

from namefold.core.base.errors import NamefoldError
from namefold.resources import FOLDER

PRESET_NAMES = tuple(sorted(path.stem for path in (FOLDER / "presets").glob("*.toml")))


@dataclass(frozen=True)
class Preset:
    """The fields are described in docs/languages.md."""

    name: str
    title: str
    description: str
    costs: str
    personal: bool
    historic: bool = False
    added_words: float = 0.5
    headers: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()
    packs: tuple[str, ...] = ()


@cache
def load_preset(name: str) -> Preset:
    if name not in PRESET_NAMES:
        raise NamefoldError(f"There is no preset “{name}”. Choose from {', '.join(PRESET_NAMES)}.")
    fields = tomllib.loads((FOLDER / "presets" / f"{name}.toml").read_text(encoding="utf-8"))
    fields.update({key: tuple(value) for key, value in fields.items() if isinstance(value, list)})
    return Preset(name, **fields)
