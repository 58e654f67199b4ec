"""Counts in messages."""


def counted(count: int, one: str, many: str = "") -> str:
    """“1 row”, or “2,000 rows”. `many` is for words that do not just add an s."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
