"""What a column can mean, and how that is said."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from namefold.core.mentions.row_roles import PARTS

# The command line lists the meanings in its help, before it loads anything slow.
if TYPE_CHECKING:
    from namefold.core.mentions.batch import Batch


class Meaning(NamedTuple):
    """`kind` and `own` are what the judge is told. `said` completes the column's header to a sentence."""

    kind: str
    said: str
    own: bool = True


MEANINGS = {
    "birth": Meaning("birth", "when they were born"),
    "death": Meaning("death", "when they died"),
    "life": Meaning("life", "their life dates"),
    "age": Meaning("birth", "their age in the row’s year"),
    "sex": Meaning("sex", "their sex"),
    "identifier": Meaning("identifier", "an id: two ids are never one"),
    "kind": Meaning("kind", "a kind of thing: two kinds are never one"),
    "date": Meaning("date", "another date"),
    "place": Meaning("place", "a place to do with them"),
    "within": Meaning("within", "the county or country they lie in"),
    "category": Meaning("category", "a detail to do with them"),
    "person": Meaning("person", "another person, met with them"),
    "parent": Meaning("parent", "their father, or their mother"),
    "text": Meaning("text", "words to do with them"),
    "other-date": Meaning("date", "a date of someone else in the row", own=False),
    "other-detail": Meaning("category", "a detail of someone else in the row", own=False),
}
"""By the word that projects store and the command line takes."""

YEARS = {True: "when these people were alive or at work", False: "the date of an object, not of the people"}
"""By whether the years are `active`."""


def recurrence_in_words(batch: "Batch") -> str:
    if batch.once and batch.census_column is not None:
        return f"Nobody is entered twice within one “{batch.sheet.column_name(batch.census_column)}”."
    return "Each row is another person." if batch.once else "They recur from row to row."


def sentences(batch: "Batch") -> Iterator[str]:
    """How a batch is read, a line at a time."""
    name = batch.sheet.column_name
    columns = ", ".join(f"“{name(column)}”" for column in (*batch.forename_columns, *batch.name_columns))
    if batch.roles:
        columns = ", ".join(f"“{batch.name_header(column)}”" for column in batch.name_columns)
    how = " They are found in imprints." if batch.finding.extract else ""
    if batch.finding.separators:
        how = f" Cells are split at {' and '.join(map(repr, batch.finding.separators))}."
    row = f"{batch.sheet.outline.row} " if batch.sheet.outline else ""
    yield f"{row}The names are in {columns}.{how} {recurrence_in_words(batch)}"
    for role in batch.roles:
        parts = [*map(name, role.forenames), *filter(None, [" or else ".join(map(name, role.surnames))])]
        yield f"  {role.label}: {PARTS[role.part].said}, read from {' + '.join(parts)}"
    if batch.year_column is not None:
        yield f"  {name(batch.year_column)}: {YEARS[batch.active]}"
    if batch.record_column is not None:
        yield f"  {name(batch.record_column)}: rows that share it are one record"
    for column, meaning in batch.evidence:
        yield f"  {name(column)}: {MEANINGS[meaning].said if meaning else 'evidence'}"
