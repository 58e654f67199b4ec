"""The formulas of imprints, read from the language packs."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, NamedTuple

from anyascii import anyascii

from namefold.core.names.forenames import load_forenames
from namefold.resources import FOLDER

ROLES = ("printer", "publisher", "bookseller")
PRINTER, PUBLISHER, BOOKSELLER = 1, 2, 4

# The lists of a pack. Where a phrase is in several, the first of them here counts.
KINDS = (
    VERB, AGENT, LEAD, RELATION, SAME, NOBODY, TRADE, FIRM, GENERATION, CORRECTION, SIC, ASIDE, AND, TOWN,
    SKIPPED, TITLE, SAINT, PARTICLE, AT, ARTICLE, FILLER, STREET, BODY, LANDMARK,
) = (
    "verbs", "agents", "leads", "relations", "same", "nobody", "trades", "firms", "generations",
    "corrections", "sic", "asides", "and", "towns", "skipped", "titles", "saints", "particles", "at",
    "articles", "fillers", "streets", "bodies", "landmarks",
)  # fmt: skip

_FIRST_LANGUAGE = "english"
_OLD_LETTERS = str.maketrans("jyv01", "iiuol", "'[]?-.")
_DOUBLED = re.compile(r"(.)(?=\1)")
_SHORT = 4


class Formula(NamedTuple):
    """`roles` has a bit for each of ROLES. `foreign` formulas are from a language other than the cell's."""

    kind: str
    roles: int = 0
    relation: str = ""
    foreign: bool = False


@dataclass
class Phrase:
    """A word of a tree of phrases: what the words so far mean, and the words that may follow."""

    formula: Formula | None = None
    then: dict[str, "Phrase"] = field(default_factory=dict)


@dataclass(frozen=True)
class Formulas:
    """Every word here is a `key_of`. `phrases` has a tree for each language, which holds the others' too."""

    phrases: Mapping[str, Mapping[str, Phrase]]
    languages_of: Mapping[str, tuple[str, ...]]
    words: frozenset[str]
    cues: frozenset[str]
    elisions: frozenset[str]
    near: frozenset[str]
    compounds: tuple[str, ...]
    after_cues: frozenset[str]
    glued: tuple[str, ...]
    shops: frozenset[str]
    saints_names: frozenset[str]
    bodies: frozenset[str]
    abbreviations: frozenset[str]
    plurals: frozenset[str]
    surname_joins: frozenset[str]
    street_endings: tuple[str, ...]
    shortened_endings: tuple[str, ...]
    reprints: tuple[str, ...]
    house_endings: tuple[str, ...]
    no_surnames: frozenset[str]
    forenames: frozenset[str]
    forename_starts: frozenset[str]


@lru_cache(maxsize=1 << 15)
def key_of(word: str) -> str:
    """What is left of a word when its accents, brackets and period spelling are taken off."""
    key = anyascii(word).lower().replace("vv", "w").translate(_OLD_LETTERS)
    if len(key) < _SHORT:
        return key
    # Short words must stay apart: Anne is not "an", nor Parr "par".
    loose = _DOUBLED.sub("", key).removesuffix("e")
    return loose if len(loose) >= _SHORT else key


def role_names(roles: int) -> str:
    return ", ".join(name for bit, name in enumerate(ROLES) if roles >> bit & 1)


@cache
def load_formulas() -> Formulas:
    paths = sorted(
        (FOLDER / "packs").glob("*/imprints.toml"),
        key=lambda path: (path.parent.name != _FIRST_LANGUAGE, path),
    )
    packs = {path.parent.name: tomllib.loads(path.read_text(encoding="utf-8")) for path in paths}
    entries = {language: list(_entries(pack)) for language, pack in packs.items()}
    languages_of: defaultdict[str, Counter[str]] = defaultdict(Counter)
    every = [entry for own in entries.values() for entry in own]
    # Particles travel with the people, so they say nothing of an imprint's language, and a town says little.
    particles = {keys[0] for keys, formula in every if formula.kind == PARTICLE}
    for language, own in entries.items():
        for keys, formula in own:
            for key in set(keys[:1] if formula.kind == TOWN else keys) - particles:
                votes = languages_of[key]
                votes[language] = max(votes[language], 1 if formula.kind == TOWN else 2)

    def singles(name: str) -> frozenset[str]:
        return frozenset(keys[0] for pack in packs.values() for keys in _phrases(pack.get(name, "")))

    forenames = frozenset(map(key_of, load_forenames("early-modern", tuple(packs))))
    return Formulas(
        phrases={language: _tree(own, every) for language, own in entries.items()},
        languages_of={key: tuple(votes.elements()) for key, votes in languages_of.items()},
        words=frozenset(key for keys, _ in every for key in keys),
        cues=frozenset(
            keys[0] for keys, it in every if len(keys) == 1 and it.kind in (VERB, AGENT, LEAD, AND)
        ),
        elisions=singles("elisions"),
        near=singles("near"),
        compounds=tuple(sorted(singles("compounds"), key=lambda key: (-len(key), key))),
        after_cues=frozenset(
            keys[0] for keys, it in every if it.kind in (ARTICLE, RELATION) and len(keys[0]) > 2
        ),
        glued=tuple(sorted(singles("glued"))),
        shops=singles("shops"),
        saints_names=singles("saints_names"),
        street_endings=tuple(sorted(singles("street_endings"))),
        shortened_endings=tuple(sorted(singles("shortened_endings"))),
        reprints=tuple(
            stem
            for pack in packs.values()
            for each in pack.get("reprints", "").split(",")
            if (stem := each.strip())
        ),
        house_endings=tuple(sorted(singles("house_endings"))),
        bodies=frozenset(keys[0] for keys, it in every if len(keys) == 1 and it.kind == BODY and it.roles),
        abbreviations=singles("abbreviations"),
        plurals=singles("plurals"),
        surname_joins=singles("surname_joins"),
        no_surnames=frozenset(keys[-1] for keys, it in every if it.kind in (FIRM, BODY, STREET)),
        forenames=forenames,
        forename_starts=frozenset(name[:end] for name in forenames for end in range(2, len(name))),
    )


def _phrases(text: str) -> list[tuple[str, ...]]:
    return [keys for phrase in text.split(",") if (keys := tuple(map(key_of, phrase.split())))]


def _entries(pack: dict[str, Any]) -> Iterator[tuple[tuple[str, ...], Formula]]:
    for kind in KINDS:
        lists = pack.get(kind, "")
        for meaning, text in lists.items() if isinstance(lists, dict) else [("", lists)]:
            roles = sum(1 << bit for bit, name in enumerate(ROLES) if name in meaning)
            formula = Formula(kind, roles, meaning if kind == RELATION else "")
            yield from ((keys, formula) for keys in _phrases(text))


def _tree(
    own: list[tuple[tuple[str, ...], Formula]], every: list[tuple[tuple[str, ...], Formula]]
) -> dict[str, Phrase]:
    root = Phrase()
    # A particle of any language comes first among the foreign words: "van" and "de" occur in all of them.
    foreign = sorted(every, key=lambda entry: entry[1].kind != PARTICLE)
    for keys, formula in [*own, *((keys, formula._replace(foreign=True)) for keys, formula in foreign)]:
        phrase = root
        for key in keys:
            phrase = phrase.then.get(key) or phrase.then.setdefault(key, Phrase())
        phrase.formula = phrase.formula or formula
    return root.then
