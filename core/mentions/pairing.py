"""Two files to be linked: where their names are, and which of their columns say the same thing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from namefold.core.base.errors import NamefoldError
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.meanings import MEANINGS
from namefold.core.sheets.sheet import Sheet, plain

OF_BIRTH = ("birth", "age", "life")
"""Meanings that can be paired with each other, since each gives a year of birth."""


class Pair(NamedTuple):
    """A column of each file, and what each means."""

    columns: tuple[int, int]
    meanings: tuple[str, str]


@dataclass(frozen=True)
class LinkedFile:
    """`name` has the columns of the name, the surname's last.

    `year` is that of the whole file, in which its ages were given, or 0 if that is not known or not needed.
    """

    sheet: Sheet
    name: tuple[int, ...]
    year_column: int | None = None
    household: int | None = None
    year: int = 0


@dataclass(frozen=True)
class Pairing:
    """With `many_to_one`, several rows of the first file may be linked to one of the second."""

    files: tuple[LinkedFile, LinkedFile]
    pairs: tuple[Pair, ...] = ()
    many_to_one: bool = False

    @classmethod
    def of(cls, batches: Sequence[Batch]) -> "Pairing":
        """Of two batches that are linked."""
        first, second = batches
        one, other = (
            LinkedFile(b.sheet, b.columns_of_names, b.year_column, b.record_column, b.year) for b in batches
        )
        there, meant = {name: at for at, name in second.paired or ()}, [dict(b.evidence) for b in batches]
        pairs = tuple(
            Pair((at, there[name]), (meant[0][at], meant[1][there[name]]))
            for at, name in first.paired or ()
            if at in meant[0] and there.get(name) in meant[1]
        )
        return cls((one, other), pairs, not first.once)

    def batches(self) -> tuple[Batch, Batch]:
        self._check()
        names = [self.name_of(pair) for pair in self.pairs]
        first, second = (
            Batch(
                file.sheet,
                file.name[-1:],
                file.year_column,
                forename_columns=file.name[:-1],
                evidence=tuple((pair.columns[side], pair.meanings[side]) for pair in self.pairs),
                record_column=file.household,
                once=bool(side) or not self.many_to_one,
                paired=tuple(
                    (pair.columns[side], name) for pair, name in zip(self.pairs, names, strict=True)
                ),
                year=file.year,
            )
            for side, file in enumerate(self.files)
        )
        return first, second

    @property
    def kind(self) -> str:
        return "many to one" if self.many_to_one else "one to one"

    def headers(self, pair: Pair) -> list[str]:
        return [file.sheet.column_name(at) for file, at in zip(self.files, pair.columns, strict=True)]

    def name_of(self, pair: Pair) -> str:
        """No two pairs have the same."""

        def plainly(each: Pair) -> str:
            one, other = self.headers(each)
            return one if plain(one) == plain(other) else f"{one} / {other}"

        twins = [each for each in self.pairs if plain(plainly(each)) == plain(plainly(pair))]
        return plainly(pair) + (f" ({twins.index(pair) + 1})" if twins.index(pair) else "")

    def sentences(self) -> Iterator[str]:
        one, other = (" + ".join(map(file.sheet.column_name, file.name)) for file in self.files)
        yield f"The names are in “{one}” and “{other}”. Links are {self.kind}."
        for pair in self.pairs:
            said = MEANINGS["birth" if pair.meanings[0] in OF_BIRTH else pair.meanings[0]].said
            yield f"  {' with '.join(self.headers(pair))}: {said}"
        for file in self.files:
            name = file.sheet.source.name
            if file.household is not None:
                yield f"  {file.sheet.column_name(file.household)}, in {name}: the household"
            if file.year:
                yield f"  The ages in {name} are those of {file.year}."

    def _check(self) -> None:
        for side, file in enumerate(self.files):
            name, used = file.sheet.source.name, [*file.name, *(pair.columns[side] for pair in self.pairs)]
            if not file.name:
                raise NamefoldError(f"Choose the column of {name} that holds the names.", "--column")
            if twice := [at for at in used if used.count(at) > 1]:
                raise NamefoldError(
                    f"“{file.sheet.column_name(twice[0])}” of {name} is used twice. "
                    "A column is a part of the name, or in one pair."
                )
            if file.year_column is None and not file.year and "age" in (p.meanings[side] for p in self.pairs):
                raise NamefoldError(
                    f"{name} does not show in which year its ages were given. Give that year.",
                    ("--year", "--second-year")[side],
                )


def are_linked(batches: Sequence[Batch]) -> bool:
    """A third batch makes one pool of them all again."""
    paired = len(batches) == 2 and all(batch.paired is not None and batch.name_columns for batch in batches)
    return paired and batches[1].once
