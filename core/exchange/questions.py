"""The table of questions, for someone to answer in a spreadsheet."""

from collections.abc import Sequence

import numpy as np

from namefold.core.base.arrays import Ints
from namefold.core.base.progress import Progress, silent
from namefold.core.dates.years import year_span
from namefold.core.exchange.row_keys import row_key
from namefold.core.names.mentions import UNKNOWN_YEAR
from namefold.core.review.questions.answers import text_of
from namefold.core.review.questions.points import points_of
from namefold.core.review.questions.question import Question
from namefold.core.review.state import State
from namefold.core.sheets.numbers import with_numbers
from namefold.core.sheets.sheet import one_line

OTHER = "other "
"""Begins the headers of the second side."""
_FIXED = ("row", "other row", "name", "other name", "chance", "why", "answer", "question")
_OF_EACH_SIDE = ("rows", "years", "also spelled", "column", "file", "key")
_SPELLINGS_SHOWN = 5


def question_table(
    questions: Sequence[tuple[State, Question]], progress: Progress = silent
) -> list[list[str]]:
    """The table's columns, each under its header. Further columns are left out where they would be empty."""
    lines = []
    for done, (state, question) in enumerate(questions):
        progress("Writing the questions", done / len(questions))
        lines.append(_line(state, question))
    further = [*(side + header for header in _OF_EACH_SIDE for side in ("", OTHER)), "entry id", "field"]
    headers = [*_FIXED, *(header for header in further if any(line.get(header) for line in lines))]
    table = [[header, *(line.get(header, "") for line in lines)] for header in headers]
    return with_numbers(table, ("row", "other row", "chance", "rows", "other rows"))


def _line(state: State, question: Question) -> dict[str, str]:
    other = question.other
    line = _side(state, question.mentions, question.typical) | {
        "chance": f"{question.chance:.3f}",
        "why": str(points_of(state, question, other)),
        "question": question.ask.value,
        "field": state.inputs.name,
    }
    if other.entry:
        return line | {"other name": other.entry.name, "entry id": other.entry.id}
    assert other.typical is not None
    return line | {OTHER + key: text for key, text in _side(state, other.mentions, other.typical).items()}


def _side(state: State, these: Ints, typical: int) -> dict[str, str]:
    catalogue, mentions = state.catalogue, state.catalogue.mentions
    place, years = catalogue.place(typical), mentions.year[these]
    batch, years = catalogue.batches[place.batch], years[years != UNKNOWN_YEAR]
    spellings, counts = np.unique(mentions.spelling[these], return_counts=True)
    others = [s for s in spellings[np.argsort(-counts, kind="stable")] if s != mentions.spelling[typical]]
    shown = [one_line(mentions.spellings[spelling]) for spelling in others[:_SPELLINGS_SHOWN]]
    more = [f"{len(others) - len(shown):,} more"] * (len(others) > len(shown))
    return {
        "row": str(catalogue.row_number(typical)),
        "name": text_of(state, typical),
        "rows": str(len(these)),
        "years": year_span(int(years.min()), int(years.max())) if len(years) else "",
        "also spelled": " | ".join(shown + more),
        "column": batch.sheet.column_name(place.column) if len(batch.name_columns) > 1 else "",
        "file": batch.sheet.source.name if len(catalogue.batches) > 1 else "",
        "key": row_key(catalogue, typical),
    }
