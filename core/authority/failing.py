"""Why nothing in an authority list matched."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from statistics import median

from namefold.core.authority.pooling import Pool
from namefold.core.sheets.sheet import one_line

_SAMPLE = 200


def likely_cause(pool: Pool, *, doubts: bool) -> str:
    """`doubts` says that some groups may yet be entries."""
    authority, sheet = pool.authority, pool.authority.sheet
    rows = range(0, sheet.row_count, sheet.row_count // _SAMPLE + 1)
    theirs = [name for name in map(authority.name, rows) if name] or [""]
    pooled, count = pool.judge.mentions, int(pool.ask_of_mention.max()) + 1
    ours = [pooled.spellings[at] for at in pooled.spelling[: count : count // _SAMPLE + 1]]
    read = f"Its names were read from “{one_line(sheet.column_name(authority.name_column))}”"
    example = f"such as “{one_line(theirs[0])}”"
    if 2 * sum("://" in name or sum(map(str.isdigit, name)) * 2 > len(name) for name in theirs) > len(theirs):
        cause = f"{read}, which holds codes or web addresses, {example}. Choose the column of names."
    elif _words(theirs) < 2 <= _words(ours) and pool.judge.links.names.preset.personal:
        cause = f"{read}, which holds single words, {example}. Say which column holds the forenames."
    elif _script(theirs) != _script(ours):
        cause = f"{read}, which is in another script, {example}. Mark a column in yours as other forms."
    elif pool.namesakes:
        cause = (
            "Some of your names are in it, but with other dates or places, or borne by several entries. "
            "Check what the columns of both files are taken to mean."
        )
    else:
        cause = f"{read}, {example}. If that is the right column, the list does not have your names."
    return f"Nothing in {sheet.source.name} matches{' for sure' * doubts}. {cause}"


def _words(names: Sequence[str]) -> float:
    return median(len(name.split()) for name in names)


def _script(names: Sequence[str]) -> str:
    scripts = Counter(
        unicodedata.name(letter, " ").partition(" ")[0] for letter in "".join(names) if letter.isalpha()
    )
    return max(scripts, key=scripts.__getitem__, default="")
