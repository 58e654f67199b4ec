"""What resources/marc.toml knows."""

import tomllib
from functools import cache
from typing import NamedTuple

from namefold.resources import FOLDER


class MarcWords(NamedTuple):
    abbreviations: frozenset[str]
    relators: frozenset[str]
    mnemonics: dict[str, int]


@cache
def marc_words() -> MarcWords:
    known = tomllib.loads((FOLDER / "marc.toml").read_text("utf-8"))
    abbreviations, relators = (frozenset(known[key].split()) for key in ("abbreviations", "relators"))
    return MarcWords(abbreviations, relators, known["mnemonics"])
