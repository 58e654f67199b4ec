"""Which columns of Namefold's own tables are numbers, so that a workbook can add and sort them."""

from collections.abc import Collection


class Numbers(list[str]):
    """A header, and under it numbers or blanks. Users' own text is never such a column."""


def with_numbers(table: list[list[str]], headers: Collection[str]) -> list[list[str]]:
    return [Numbers(column) if column[0] in headers else column for column in table]
