"""A batch: one sheet, and what one field reads from it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from namefold.core.base.progress import Progress, silent
from namefold.core.dates.years import read_years
from namefold.core.mentions.finding import FindSettings, Found, Stretch, find_names
from namefold.core.mentions.identity import Identity
from namefold.core.mentions.row_roles import Role
from namefold.core.names.dittos import fill_dittos
from namefold.core.names.guessing import guess_preset
from namefold.core.sheets.outline import KIND, NAME, PERSON
from namefold.core.sheets.sheet import Sheet, plain

_ENOUGH_PEOPLE = 0.1


@dataclass(frozen=True, eq=False)
class CellCorrections:
    """How the names that were corrected in the spreadsheet keep their decisions."""

    ids: Mapping[int, int] = field(default_factory=dict)
    """From the id that a mention's present text would give it to the id that it has always had."""
    spellings: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """From a spelling to the ids of the mentions that used to have it."""


@dataclass(frozen=True, eq=False)
class Batch:
    """`name_columns` is empty where the field has no column in this sheet.

    A name is its `forename_columns` and then the name column. `evidence` holds columns with their MEANINGS,
    "" for one to be guessed. `active` is whether the years are the people's own. With `once`, nobody is
    entered twice: within each value of `census_column`, or else in the whole sheet. With `dittos`, a ditto
    mark is read as the cell above. Where a row names several people, `roles` says how each name is put
    together, in place of `forename_columns`. `identity` is None until the batch is in a project.

    In a batch that is linked to another, `paired` gives each evidence column the name that it shares with its
    partner there. `year` is that of its ages, where it has no year column.
    """

    sheet: Sheet
    name_columns: tuple[int, ...]
    year_column: int | None = None
    finding: FindSettings = field(default_factory=FindSettings)
    forename_columns: tuple[int, ...] = ()
    evidence: tuple[tuple[int, str], ...] = ()
    record_column: int | None = None
    dittos: bool = False
    active: bool = True
    once: bool = False
    census_column: int | None = None
    roles: tuple[Role, ...] = ()
    paired: tuple[tuple[int, str], ...] | None = None
    year: int = 0
    identity: Identity | None = None
    corrections: CellCorrections = field(default_factory=CellCorrections)

    @property
    def taken_columns(self) -> set[int | None]:
        """Those of the names, the years and the record."""
        return {*self.columns_of_names, self.year_column, self.record_column}

    @property
    def columns_of_names(self) -> tuple[int, ...]:
        """Every column that holds a name or a part of one."""
        of_roles = (column for role in self.roles for column in (*role.forenames, *role.surnames))
        return tuple(dict.fromkeys((*self.forename_columns, *self.name_columns, *of_roles)))

    @property
    def in_parts(self) -> bool:
        """Whether names are put together from several cells, and so cannot be written back into one."""
        return bool(self.forename_columns) or any(
            {*r.forenames, *r.surnames} != {r.column} for r in self.roles
        )

    def role_at(self, column: int) -> Role | None:
        return next((role for role in self.roles if role.column == column), None)

    def name_header(self, column: int) -> str:
        """What a name column's names are called in an export."""
        return (
            role.label if (role := self.role_at(column)) and self.in_parts else self.sheet.column_name(column)
        )

    def name_parts(self, role: Role) -> tuple[list[str], list[str]]:
        """Each row's forenames and surname. Both are blank where there is only a shared surname."""
        blank = [""] * self.sheet.row_count
        forenames = [
            " ".join(" ".join(row).split())
            for row in zip(blank, *map(self.cells, role.forenames), strict=True)
        ]
        shared = {column for other in self.roles if other is not role for column in other.surnames}
        surnames = blank
        for column in role.surnames:
            alone = column not in shared or not role.forenames
            surnames = [
                earlier or (cell.strip() if alone or forename else "")
                for earlier, cell, forename in zip(surnames, self.cells(column), forenames, strict=True)
            ]
        return forenames, surnames

    def cells(self, column: int) -> list[str]:
        return fill_dittos(self.sheet.columns[column]) if self.dittos else self.sheet.columns[column]

    def name_cells(self, column: int) -> list[str]:
        """The text in which a name column's names are found."""
        if role := self.role_at(column):
            return [
                f"{forenames} {surname}".strip()
                for forenames, surname in zip(*self.name_parts(role), strict=True)
            ]
        if not self.forename_columns:
            return self.cells(column)
        parts = zip(*map(self.cells, (*self.forename_columns, column)), strict=True)
        return [" ".join(" ".join(row).split()) for row in parts]

    def names(
        self, column: int, marked: Mapping[int, Sequence[Stretch]] | None = None, progress: Progress = silent
    ) -> Found:
        found = find_names(self.name_cells(column), self.finding, marked, progress)
        if role := self.role_at(column):
            word = role.label.lower() if role.part in ("other", "person") else role.part.replace("-", "’s ")
            return replace(found, role=[word] * len(found.row))
        return found

    def moved(self, to: Callable[[int], int | None]) -> "Batch":
        """The same choices with each column where `to` puts it, without those that it has no place for."""

        def placed(columns: Sequence[int]) -> tuple[int, ...]:
            return tuple(column for column in map(to, columns) if column is not None)

        census = None if self.census_column is None else to(self.census_column)
        return replace(
            self,
            once=self.once and (census is None) == (self.census_column is None),
            census_column=census,
            roles=tuple(filter(None, (role.moved(to) for role in self.roles))),
            name_columns=placed(self.name_columns),
            year_column=None if self.year_column is None else to(self.year_column),
            forename_columns=placed(self.forename_columns),
            evidence=tuple((at, kind) for column, kind in self.evidence if (at := to(column)) is not None),
            paired=self.paired and tuple((at, name) for c, name in self.paired if (at := to(c)) is not None),
            record_column=None if self.record_column is None else to(self.record_column),
        )

    def like(self, sheet: Sheet) -> "Batch":
        """The same choices for another sheet, as far as it has columns with the same headers."""
        headers = [plain(sheet.column_name(column)) for column in range(len(sheet.columns))]

        def to(column: int) -> int | None:
            header = plain(self.sheet.column_name(column))
            if headers[column : column + 1] == [header]:
                return column
            return headers.index(header) if header in headers else None

        return replace(
            self.moved(to), sheet=sheet, paired=None, year=0, identity=None, corrections=CellCorrections()
        )


def guess_batch_preset(batch: Batch) -> str:
    sheet, column = batch.sheet, batch.name_columns[0]
    header = "person" if batch.roles else sheet.column_name(column)
    cells = batch.name_cells(column)
    if sheet.outline and header == NAME:
        kinds = sheet.columns[sheet.header.index(KIND)] if KIND in sheet.header else [PERSON] * len(cells)
        people = [cell for cell, kind in zip(cells, kinds, strict=True) if kind == PERSON]
        # People's names need their preset more than others do, which are compared word by word anyway.
        if len(people) >= _ENOUGH_PEOPLE * len(cells):
            header, cells = PERSON, people
    step = len(cells) // 5000 + 1
    # Sorted first, so that the guess does not depend on the order of the rows.
    names = find_names(sorted(cells)[::step], batch.finding).spelling
    years = None if batch.year_column is None else read_years(batch.cells(batch.year_column))[0]
    return guess_preset(header, names, years)
