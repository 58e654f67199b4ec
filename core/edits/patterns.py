"""Finding text as the user typed it: plainly, or by a regular expression that cannot run for ever."""

import math
import re
from collections.abc import Callable

import regex

from namefold.core.base.progress import still_working
from namefold.core.edits.table import Misfit
from namefold.core.sheets.sheet import one_line

SECONDS_A_CELL = 2.0
"""A sound pattern takes microseconds. This leaves room for a slower computer to replay the edit."""
_LONGEST_PATTERN = 1_000
# The library writes x{n} out n times before any clock runs, and repeats within repeats multiply.
_MOST_REPEATS = 50_000
_VERBOSE = re.compile(r"\(\?\w*x")
_COUNT = re.compile(r"\{\s*(\d{1,20})")


def replacer(find: str, put: str, *, pattern: bool, case: bool, whole: bool) -> Callable[[str], str]:
    """With `case`, capitals must match. With `whole`, only a whole cell does. A pattern's groups are \\1."""
    if not find:
        raise Misfit("Type what to find.")
    if not pattern:
        if whole:
            return (lambda text: put if text == find else text) if case else _whole_in_any_case(find, put)
        if case:
            return lambda text: text.replace(find, put)
        plain, escaped = re.compile(re.escape(find), re.IGNORECASE), put.replace("\\", "\\\\")
        return lambda text: plain.sub(escaped, text)
    compiled = _compiled(find, case)

    def replaced(text: str) -> str:
        still_working()
        try:
            # `concurrent` lets the window have the interpreter meanwhile.
            if whole:
                found = compiled.fullmatch(text, concurrent=True, timeout=SECONDS_A_CELL)
                return found.expand(put) if found else text
            return compiled.sub(put, text, concurrent=True, timeout=SECONDS_A_CELL)
        except (TimeoutError, MemoryError):
            raise Misfit(
                f"The pattern takes too long on “{one_line(text)}”. Avoid a repeat within a repeat, "
                "such as (a+)+."
            ) from None
        except (regex.error, IndexError) as error:
            raise Misfit(f"The replacement does not fit the pattern: {error}.") from None

    return replaced


def _whole_in_any_case(find: str, put: str) -> Callable[[str], str]:
    folded = find.casefold()
    return lambda text: put if text.casefold() == folded else text


def _compiled(find: str, case: bool) -> "regex.Pattern[str]":
    if len(find) > _LONGEST_PATTERN:
        raise Misfit(f"A pattern may have {_LONGEST_PATTERN:,} characters, and this one has {len(find):,}.")
    counts = [max(int(count), 1) for count in _COUNT.findall(find)]
    within = [max(int(count), 1) for count in re.findall(r"\)\s*\{\s*(\d{1,20})", find)]
    if (len(find) + sum(counts)) * math.prod(counts if _VERBOSE.search(find) else within) > _MOST_REPEATS:
        raise Misfit("The pattern asks for too many repeats. Use + or * in place of the numbers.")
    try:
        return regex.compile(find, 0 if case else regex.IGNORECASE)
    except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
        raise Misfit(f"That is not a regular expression: {error}.") from None
