"""Language packs: reading them from resources/packs, or from the text of a user's own."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache

from namefold.core.base.errors import NamefoldError
from namefold.core.names.folding import fold_all
from namefold.core.names.presets import Preset
from namefold.core.names.settings import ParseSettings
from namefold.resources import FOLDER

LARGEST_PACK = 1_000_000
"""In characters."""
SECTIONS = ("all", "people", "historic", "things", "places", "organisations", "text")

# The kinds of list. docs/languages.md says what each list does.
FORENAME_LISTS = ("men", "women", "either")
SET_LISTS = (
    "same", "generations", "ordinals", "relations", "successors", "bodies", "regions", "countries", "affixes",
)  # fmt: skip
"""Hold sets of words that mean the same, the first of which stands for all."""
PAIR_LISTS = ("cases", "forename_cases", "oblique_surnames", "gendered_forenames", "gendered_surnames")
ENDING_LISTS = ("linking", "patronymics", "surname_endings", "place_endings")
DATE_LISTS = ("born", "died", "active", "century", "hijri", "date_words")
WORD_LISTS = (
    "placeholders", "unnamed", "corrections", "ignored", "leading", "trailing", "conjunctions", "male_titles",
    "female_titles", "wives_titles", "agents", "descriptions", "ranks", "of", "roles", "aliases",
    "particles", "filiation",
    "articles", "joins_next", "joins_previous", "surnames", "common_surnames", "syllable_starts",
    "syllable_ends", "distinguishing", "negations", "qualifiers", "minor", "kinds", "legal_forms",
    "everyday_legal_forms", "seats", "institutions", "units", "branches", "telltales", *DATE_LISTS,
)  # fmt: skip
_LISTS = (*FORENAME_LISTS, *SET_LISTS, *PAIR_LISTS, *ENDING_LISTS, *WORD_LISTS)
_FIELDS = {"title": str, "letters": str, "translates": bool, "surname_first": bool}

_BETWEEN_ENTRIES = re.compile("[,;\n،，、]")
_BETWEEN_SETS = re.compile(r";|(?<![,\s])[ \t]*\n")
_PAIR = re.compile(r"-\S*\s+-\S*")


@dataclass(frozen=True, eq=False)
class Pack:
    """`sections` holds the text of each list. `letters` are typical of the language.

    A pack that `translates` holds forenames that scribes put in place of people's own.
    """

    name: str
    title: str
    sections: Mapping[str, Mapping[str, str]]
    letters: str = ""
    translates: bool = False
    surname_first: bool = False

    def lists(self, preset: Preset, *, folded: bool = True) -> Iterator[tuple[str, str]]:
        """The name and text of each list that a preset reads. Its most particular section comes first."""
        for section in reversed(preset.sections):
            yield from (_folded(self, section) if folded else self.sections.get(section, {})).items()


def entries_of(text: str) -> list[str]:
    return list(filter(None, map(str.strip, _BETWEEN_ENTRIES.split(text))))


def sets_of(text: str) -> list[list[str]]:
    return list(filter(None, map(entries_of, _BETWEEN_SETS.split(text))))


def known_packs(settings: ParseSettings) -> dict[str, Pack]:
    """The built-in packs and the user's own, by name."""
    return built_in_packs() | {name: read_pack(name, text) for name, text in settings.own_packs}


@cache
def built_in_packs() -> dict[str, Pack]:
    return {
        path.parent.name: read_pack(
            path.parent.name,
            *(part.read_text(encoding="utf-8") for part in sorted(path.parent.glob("*names.toml"))),
        )
        for path in sorted((FOLDER / "packs").glob("*/names.toml"))
    }


def example_pack() -> str:
    """The text of a small pack, for a user to start from."""
    return (FOLDER / "packs" / "example.toml").read_text(encoding="utf-8")


@lru_cache(maxsize=64)
def read_pack(name: str, *texts: str) -> Pack:
    """A pack from the texts of its files. Raises NamefoldError, naming the fault, if they are not a pack."""
    fields: dict[str, object] = {"title": name}
    sections: dict[str, dict[str, str]] = {}
    for text in texts:
        if len(text) > LARGEST_PACK:
            raise NamefoldError(f"The pack “{name}” is over the limit of {LARGEST_PACK:,} characters.")
        try:
            content = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise NamefoldError(
                f"The pack “{name}” cannot be read: {error}. Each list needs straight quotes around it."
            ) from error
        for key, value in content.items():
            if key in SECTIONS and isinstance(value, dict):
                sections.setdefault(key, {}).update({one: _list(name, one, value[one]) for one in value})
            elif isinstance(value, _FIELDS.get(key, ())):
                fields[key] = value
            elif key in _LISTS:
                raise NamefoldError(f"In the pack “{name}”, put a heading such as [people] above “{key}”.")
            else:
                raise _unknown(name, key, (*SECTIONS, *_FIELDS))
    title, letters = str(fields["title"]), str(fields.get("letters", ""))
    return Pack(
        name, title, sections, letters, *(bool(fields.get(f)) for f in ("translates", "surname_first"))
    )


def _list(pack: str, name: str, value: object) -> str:
    if name not in _LISTS:
        raise _unknown(pack, name, _LISTS)
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        value = "\n".join(value)
    if not isinstance(value, str):
        raise NamefoldError(f"In the pack “{pack}”, “{name}” must be words in quotes, with commas between.")
    if name in PAIR_LISTS and (odd := [one for one in entries_of(value) if not _PAIR.fullmatch(one)]):
        raise NamefoldError(
            f"In the pack “{pack}”, “{odd[0]}” in “{name}” is not a pair of endings, such as “-a -us”."
        )
    return value


def _unknown(pack: str, key: str, known: tuple[str, ...]) -> NamefoldError:
    near = get_close_matches(key.lower(), known, 1)
    advice = f"Did you mean “{near[0]}”?" if near and near[0] != key else "See Languages in the manual."
    return NamefoldError(f"The pack “{pack}” has “{key}”, which Namefold cannot use as it stands. {advice}")


@lru_cache(maxsize=256)
def _folded(pack: Pack, section: str) -> dict[str, str]:
    lists = pack.sections.get(section, {})
    return {name: "\n".join(fold_all(text.split("\n"))).replace("'", "") for name, text in lists.items()}
