"""What a row says of one of its several people: what their part implies, and who their kin are."""

from collections.abc import Iterator, Sequence

from namefold.core.base.arrays import Ints
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.header_words import header_words
from namefold.core.mentions.row_roles import CHIEF_PARTS, PARTS, Role
from namefold.core.names.mentions import UNKNOWN_YEAR

_OF_ONE_PERSON = ("birth", "death", "life", "age", "sex", "identifier")


def columns_about(batch: Batch, role: Role) -> Iterator[tuple[int, str, str]]:
    """The evidence columns that describe a role, each with its meaning and a name that other roles share."""
    owned = {column for each in batch.roles for column in each.about}
    label = {*header_words(role.label)}
    for column, meaning in batch.evidence:
        name = batch.sheet.column_name(column)
        if column in role.about:
            name = " ".join(word for word in header_words(name) if word not in label).capitalize() or name
        elif (
            column in owned
            or (meaning in _OF_ONE_PERSON and role.part not in CHIEF_PARTS)
            or (meaning in ("place", "category") and not PARTS[role.part].at_home)
        ):
            continue
        # One register's "abode" is another's "parish".
        yield column, meaning, "Place" if meaning == "place" else name


def implied(batch: Batch, role: Role, years: Ints) -> Iterator[tuple[str, str, list[str]]]:
    """The name, kind and cells of what follows from the part, for mentions of these years."""
    part = PARTS[role.part]

    def dated(form: str, least: int = 0, most: int = 0) -> list[str]:
        texts = {year: form.format(year - most, year - least) for year in set(years.tolist())}
        return list(map((texts | {UNKNOWN_YEAR: ""}).__getitem__, years.tolist()))

    if part.sex:
        yield "Sex", "sex", [part.sex] * len(years)
    # The parents of someone who is buried, or listed, may be of any age.
    begetting = role.part not in ("father", "mother") or any(each.part == "child" for each in batch.roles)
    if role.part == "child":
        yield "Birth", "birth", dated("{0}")
    elif part.ages and begetting:
        yield "Birth", "birth", dated("{0}/{1}", *part.ages)
    if role.part == "deceased":
        yield "Death", "death", dated("{0}")


def relatives(batch: Batch, role: Role, rows: Sequence[int]) -> Iterator[tuple[str, str, list[str]]]:
    """The name, kind and cells of a column for each relative. A surname that the two share shows nothing."""
    part = PARTS[role.part]
    children = [
        each.part for each in batch.roles if role.part in (PARTS[each.part].father, PARTS[each.part].mother)
    ]
    own = batch.name_cells(role.column)
    for name, parts in (
        ("Spouse", part.spouse),
        ("Father", [part.father]),
        ("Mother", [part.mother]),
        ("Child", children),
    ):
        if kin := next((each for each in batch.roles if each.part in parts and each is not role), None):
            forenames, surnames = batch.name_parts(kin)
            yield name, "person", [_without_surname(forenames[row], own[row]) for row in rows]
            other = ["" if surnames[row].casefold() in own[row].casefold() else surnames[row] for row in rows]
            if any(other):
                yield f"{name}’s surname", "person", other


def _without_surname(name: str, own: str) -> str:
    words = name.split()
    return " ".join(words[:-1]) if len(words) > 1 and words[-1:] == own.split()[-1:] else name
