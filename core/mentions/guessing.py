"""Guessing everything that a batch reads from its sheet."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from namefold.core.mentions.batch import Batch, guess_batch_preset
from namefold.core.mentions.evidence_kinds import guess_kind, unheaded_life
from namefold.core.mentions.finding import FindSettings
from namefold.core.mentions.header_words import header_kinds
from namefold.core.mentions.imprints.column import looks_like_imprints
from namefold.core.mentions.offering import with_meanings
from namefold.core.mentions.role_guessing import columns_of, guess_roles, is_bare, roles_with
from namefold.core.mentions.row_roles import Role
from namefold.core.mentions.separators import guess_separators
from namefold.core.sheets import columns
from namefold.core.sheets.outline import IMPRINT, NAME, SEVERAL
from namefold.core.sheets.sheet import Sheet

_MOST_COLUMNS = 200
_SAMPLE = 100


def guess_batch(sheet: Sheet, like: Batch | None = None) -> Batch:
    """With `like`, its choices hold as far as the sheet has their columns, and only the rest is guessed."""
    if like is None or not like.name_columns or (sheet.outline and not like.sheet.outline):
        return guess_for_names(sheet, ())
    batch = like.like(sheet)
    # Marriages that follow baptisms have other people in their rows.
    if len(batch.columns_of_names) < len(like.columns_of_names) and (like.roles or guess_roles(sheet)):
        return guess_for_names(sheet, ())
    if batch.year_column is None and _wants_years(like):
        batch = replace(batch, year_column=records_year_column(sheet))
    if _has_the_names_of(batch, like):
        return batch
    fresh = with_names(batch, *_name_columns(sheet), offer=False)
    if like.finding.extract == fresh.finding.extract and not fresh.forename_columns:
        separators = tuple(dict.fromkeys(like.finding.separators + fresh.finding.separators))
        return replace(fresh, finding=replace(like.finding, separators=separators))
    return fresh


def guess_for_names(
    sheet: Sheet, name_columns: Sequence[int], preset: str = "", *, offer: bool = True
) -> Batch:
    """All that the preview shows once these columns are ticked, or with none, at first.

    The preset is guessed unless given. Without `offer`, the evidence and the meanings are left open.
    """
    if outline := sheet.outline:
        year, record = (
            None if each is None else sheet.header.index(each) for each in (outline.year, outline.record)
        )
        batch = Batch(sheet, (), year, record_column=record)
        return with_names(batch, name_columns or [sheet.header.index(NAME)], offer=offer, preset=preset)
    names, forenames = (name_columns, ()) if name_columns else _name_columns(sheet)
    roles = guess_roles(sheet)
    if roles and not name_columns:
        names, forenames = [role.column for role in roles], ()
    year = records_year_column(sheet, names)
    if year is None and any(role.part in ("child", "deceased") for role in roles) and len(names) > 1:
        year = columns.guess_year_column(sheet, names)
    batch = Batch(sheet, (), year, record_column=columns.guess_record_column(sheet, year))
    return with_names(batch, names, forenames, offer=offer, preset=preset)


def guess_another_field(like: Batch, taken: Collection[int]) -> Batch:
    """The likeliest names in a batch's sheet outside the columns that other fields have."""
    if not like.name_columns:
        return guess_batch(like.sheet)
    batch = replace(like, finding=FindSettings(), roles=(), paired=None, year=0)
    return with_names(batch, [columns.guess_name_column(like.sheet, {*taken, *like.columns_of_names})])


def with_names(
    batch: Batch,
    name_columns: Sequence[int],
    forename_columns: Sequence[int] = (),
    *,
    offer: bool = True,
    preset: str = "",
) -> Batch:
    """The batch with its names in other columns, and a new guess at what depends on them."""
    sheet = batch.sheet
    roles = () if sheet.outline else _roles(batch, name_columns)
    if sheet.outline:
        forename_columns = ()
    elif roles:
        name_columns, forename_columns = columns_of(roles, name_columns), ()
    elif (
        not forename_columns and (parts := columns.guess_name_parts(sheet)) and [*name_columns] == [parts[-1]]
    ):
        forename_columns = parts[:-1]
    finding = FindSettings() if forename_columns else _finding(sheet, name_columns)
    if roles:
        whole = [role.column for role in roles if not role.surnames]
        finding = FindSettings(guess_separators([cell for column in whole for cell in sheet.columns[column]]))
    taken = {
        *name_columns,
        *forename_columns,
        *(c for role in roles for c in (*role.forenames, *role.surnames)),
    }
    batch = replace(
        batch,
        name_columns=tuple(name_columns),
        forename_columns=tuple(forename_columns),
        roles=roles,
        finding=replace(finding, relations_count=batch.finding.relations_count),
        year_column=None if batch.year_column in taken else batch.year_column,
        record_column=None if batch.record_column in taken else batch.record_column,
        evidence=tuple(each for each in batch.evidence if each[0] not in taken),
    )
    return with_meanings(batch, preset or guess_batch_preset(batch), offer=True) if offer else batch


def _roles(batch: Batch, ticked: Sequence[int]) -> tuple[Role, ...]:
    """None for one column that is not headed as one of several people's."""
    roles = batch.roles or guess_roles(batch.sheet)
    chosen = [role for role in roles if role.column in columns_of(roles, ticked) and not is_bare(role)]
    if not chosen or (len(ticked) == 1 and not header_kinds(batch.sheet.header[ticked[0]]) & {"person"}):
        return ()
    return roles_with(batch.sheet, roles, ticked)


def records_year_column(sheet: Sheet, taken: Sequence[int] = ()) -> int | None:
    """The years of the records. Those of a life are evidence instead, and an object's purchase is nothing."""
    passed = [*taken, *unheaded_life(sheet)]
    while (column := columns.guess_year_column(sheet, passed)) is not None:
        cells, said = sheet.columns[column], header_kinds(sheet.header[column])
        kind = guess_kind(sheet.header[column], cells[:: len(cells) // _SAMPLE + 1])
        if "custody" not in said and (kind not in ("birth", "death", "life") or "baptism" in said):
            break
        passed.append(column)
    return column


def _wants_years(like: Batch) -> bool:
    """Not if the user turned down the years that the earlier sheet had."""
    return like.year_column is not None or records_year_column(like.sheet) is None


def _has_the_names_of(batch: Batch, like: Batch) -> bool:
    """Some of several pooled columns are enough, but a name in parts needs its forenames."""
    return bool(batch.name_columns) and bool(batch.forename_columns) == bool(like.forename_columns)


def _name_columns(sheet: Sheet) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The name column, and those of the forenames."""
    by_header = sorted(
        range(min(len(sheet.columns), _MOST_COLUMNS)),
        key=lambda column: not columns.is_headed(sheet.header[column], "imprint"),
    )
    for column in by_header:
        if not columns.is_exported(sheet.header[column]) and _holds_imprints(sheet, column, well_filled=True):
            return (column,), ()
    parts = columns.guess_name_parts(sheet)
    likeliest = columns.guess_name_column(sheet, parts)
    # A column that holds the parts together may have more of the name.
    if not parts or (
        likeliest not in parts and all(columns.overlap(sheet, likeliest, parts[at]) for at in (0, -1))
    ):
        return (likeliest,), ()
    return parts[-1:], parts[:-1]


def _finding(sheet: Sheet, name_columns: Sequence[int]) -> FindSettings:
    if sheet.outline:
        if {sheet.header[column] for column in name_columns} == {IMPRINT}:
            return FindSettings(extract="imprint")
        several = any(SEVERAL in cell for column in name_columns for cell in sheet.columns[column])
        return FindSettings((SEVERAL.strip(),) * several)
    if name_columns and all(_holds_imprints(sheet, column) for column in name_columns):
        return FindSettings(extract="imprint")
    return FindSettings(guess_separators([cell for column in name_columns for cell in sheet.columns[column]]))


def _holds_imprints(sheet: Sheet, column: int, *, well_filled: bool = False) -> bool:
    header, cells = sheet.header[column], sheet.columns[column]
    headed_so = columns.is_headed(header, "imprint")
    if not headed_so and columns.is_headed(header, "title"):
        return False
    sample = cells[:: len(cells) // _SAMPLE + 1]
    wordy = sum(len(cell[:100].split()) > 2 for cell in sample)
    if well_filled and 4 * wordy < len(sample):
        return False
    return looks_like_imprints(cells, headed_so=headed_so)
