"""Presets, language packs and name styles."""

from namefold.core.names.dittos import fill_dittos
from namefold.core.names.folding import fold
from namefold.core.names.glossary import Entry, glossary
from namefold.core.names.languages import choose_packs
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.names.packs import LARGEST_PACK, built_in_packs, example_pack, known_packs, read_pack
from namefold.core.names.presets import PRESET_NAMES, load_preset
from namefold.core.names.settings import ParseSettings
from namefold.core.names.styles import NAME_STYLES, PERSONAL_STYLES, styled
from namefold.core.names.words import switch_keys
from namefold.core.names.years import year_span

__all__ = [
    "LARGEST_PACK",
    "NAME_STYLES",
    "PERSONAL_STYLES",
    "PRESET_NAMES",
    "UNKNOWN_YEAR",
    "Entry",
    "ParseSettings",
    "built_in_packs",
    "choose_packs",
    "example_pack",
    "fill_dittos",
    "fold",
    "glossary",
    "known_packs",
    "load_preset",
    "read_pack",
    "styled",
    "switch_keys",
    "year_span",
]
