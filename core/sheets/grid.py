"""Every row of a table as it arrives, before the header is known."""

from collections.abc import Collection
from dataclasses import replace

from namefold.core.base.errors import NamefoldError
from namefold.core.sheets.headings import SAMPLE_ROWS, guess_header_row
from namefold.core.sheets.limits import check_size
from namefold.core.sheets.sheet import Block, ReadOptions, Sheet, Source

# Past this many cells, equal texts are stored once: catalogues repeat themselves, and memory matters more.
_SHARING_FROM = 5_000_000


class Grid:
    def __init__(self) -> None:
        self.columns: list[list[str]] = []
        self.height = 0

    def widen(self, width: int) -> None:
        self.columns.extend([""] * self.height for _ in range(width - len(self.columns)))

    def extend(self, block: Block) -> None:
        self.widen(len(block))
        blank = [""] * len(block[0])
        shared: dict[str, str] | None = {} if self.height * len(block) > _SHARING_FROM else None
        for index, column in enumerate(self.columns):
            cells = block[index] if index < len(block) else blank
            column.extend(cells if shared is None else map(shared.setdefault, cells, cells))
        self.height += len(blank)

    def rows(self, start: int, stop: int) -> list[tuple[str, ...]]:
        return list(zip(*(column[start:stop] for column in self.columns), strict=True))

    def sheet(self, source: Source, options: ReadOptions, headings: Collection[str], skip: int = 0) -> Sheet:
        """Part the rows at the header. The first `skip` rows are never data. This uses the grid up."""
        first = next(
            (row for row in range(skip, self.height) if any(c[row].strip() for c in self.columns)), -1
        )
        if first < 0:
            raise NamefoldError(f"{source.name} has nothing in it: the file is empty. Choose another file.")
        header_row, notes = options.header_row, []
        if header_row is None:
            guess = guess_header_row(self.rows(first, first + SAMPLE_ROWS), headings)
            header_row = guess + first if guess else 0
            if not guess:
                notes.append("No header row was found, so the columns go by their letters.")
            elif guess > 1:
                notes.append(f"Row {header_row} was taken as the header; the rows above it are left alone.")
        if not 0 <= header_row <= self.height:
            raise NamefoldError(
                f"{source.name} has no row {header_row}. Give a header row from 1 to {self.height}, "
                "or 0 if there is no header.",
                "--header-row",
            )
        start = max(header_row, skip)
        check_size(source.name, self.height - start, len(self.columns))
        top = tuple(self.rows(0, start))
        for column in self.columns:
            del column[:start]
        header = top[header_row - 1] if header_row else ("",) * len(self.columns)
        return Sheet(
            source, replace(options, header_row=header_row), header, self.columns, tuple(notes), top=top
        )
