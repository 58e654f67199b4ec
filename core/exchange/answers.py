"""Reading a table of questions in which someone has filled in the answers."""

from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from namefold.core.authority.entries import Entry
from namefold.core.base.arrays import Ints
from namefold.core.base.errors import NamefoldError
from namefold.core.base.plurals import counted
from namefold.core.base.progress import Progress, silent
from namefold.core.exchange.questions import OTHER
from namefold.core.exchange.row_keys import reading_as, with_key, within_years
from namefold.core.review.decisions import Decision
from namefold.core.review.questions.answers import Answered, answer_all, text_of
from namefold.core.review.questions.question import Answer, Ask
from namefold.core.review.questions.recalling import Asked, recall
from namefold.core.review.state import State
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import ReadOptions, Sheet, Source, one_line, plain

_NEEDED = ("row", "other row", "answer")
_WORDS = {
    **dict.fromkeys(("same", "s", "yes", "y"), Answer.SAME),
    **dict.fromkeys(("different", "d", "no", "n"), Answer.DIFFERENT),
    **dict.fromkeys(("unsure", "u", "?", "not sure"), Answer.UNSURE),
    **{each.value: each for each in (Answer.MIXTURE, Answer.OTHER_MIXTURE)},
}
_RECOGNISABLE = 0.8  # A spreadsheet may have saved a name without its accents.


class Reply(NamedTuple):
    asked: Asked
    said: Answer


@dataclass(frozen=True)
class Answers:
    """The replies about one field, and what the user should know of the table's other rows."""

    replies: list[Reply]
    notes: list[str]


def answer_columns(sheet: Sheet) -> dict[int, str]:
    """The columns without which a table holds no answers."""
    headers = [plain(header) for header in sheet.header]
    if missing := [header for header in _NEEDED if header not in headers]:
        raise NamefoldError(
            f"{sheet.source.name} has no column “{missing[0]}”, so it is no table of Namefold's questions. "
            "Choose the table that was written for answering, with its headers unchanged."
        )
    return {headers.index(header): header for header in _NEEDED}


def read_answers(source: Source, state: State, batch: int = 0, options: ReadOptions | None = None) -> Answers:
    """`batch` is the one whose rows are meant where the table names no file."""
    sheet = read_sheet(source, options or ReadOptions(), headings=_NEEDED)
    answer_columns(sheet)
    headers = [plain(header) for header in sheet.header]
    lines = [
        dict(zip(headers[::-1], (cell.strip() for cell in cells[::-1]), strict=True))
        for cells in zip(*sheet.columns, strict=True)
    ]
    own = [
        not state.inputs.name or plain(line.get("field") or state.inputs.name) == plain(state.inputs.name)
        for line in lines
    ]
    finder, replies, blank, elsewhere = _Finder(state, batch, list(compress(lines, own))), [], 0, 0
    for row, line in enumerate(lines):
        if not line["answer"]:
            blank += bool(line["row"])
        elif not own[row]:
            elsewhere += 1
        else:
            try:
                replies.append(_reply(finder, line))
            except NamefoldError as error:
                raise NamefoldError(f"{source.name}, row {sheet.row_number(row)}: {error}") from None
    notes = (
        (blank, f"{counted(blank, 'question has', 'questions have')} no answer"),
        (elsewhere, f"{counted(elsewhere, 'answer is', 'answers are')} about another field"),
        (
            finder.moved,
            f"{counted(finder.moved, 'name was', 'names were')} found in another row than it gives",
        ),
    )
    said = [f"In {source.name}, {text}." for count, text in notes if count]
    return Answers(replies, [*(f"{source.name}: {note}" for note in sheet.notes), *said])


def import_answers(
    source: Source, state: State, progress: Progress = silent, options: ReadOptions | None = None
) -> tuple[Decision | None, list[str]]:
    """One decision for the answers that the project does not have yet, and what to say of the rest."""
    progress("Reading the answers", 0)
    state.stages.judge(progress)
    table, answered = read_answers(source, state, options=options), Answered.of(state)
    ends = zip(answered.one.tolist(), answered.other.tolist(), answered.values, strict=True)
    known = {frozenset((one, other)): value["answer"] for one, other, value in ends}
    new = [
        (asked, said)
        for asked, said in table.replies
        if known.get(frozenset(m for m in asked[:2] if isinstance(m, int))) != said
    ]
    notes = list(table.notes)
    if old := len(table.replies) - len(new):
        notes.append(f"{counted(old, 'answer was', 'answers were')} in the project already.")
    if not new:
        return None, notes
    questions = recall(state, [asked for asked, _ in new])
    return answer_all(state, [*zip(questions, (said for _, said in new), strict=True)], source.name), notes


def _reply(finder: "_Finder", line: dict[str, str]) -> Reply:
    said = _WORDS.get(plain(line["answer"]).rstrip("."))
    if said is None:
        raise NamefoldError(f"“{one_line(line['answer'])}” is no answer. Write same, different or unsure.")
    ask = next((ask for ask in Ask if ask == plain(line.get("question", ""))), None)
    one = finder.mention(line, "")
    if ask is Ask.ENTRY:
        return Reply(Asked(one, finder.entry(line), ask), said)
    other = finder.mention(line, OTHER, besides=one)
    return Reply(Asked(one, other, ask), said)


def _row_number(line: dict[str, str], side: str) -> int:
    """0 for what is none."""
    number = line[side + "row"].removesuffix(".0").replace(",", "")
    return int(number) if number.isdecimal() and len(number) <= 9 else 0


class _Finder:
    """Finds the mentions that a table means: by key, or by row and name unless the rows have moved."""

    def __init__(self, state: State, batch: int, lines: list[dict[str, str]]) -> None:
        self._state, self._batch, self.moved = state, batch, 0
        self._order = np.argsort(state.catalogue.sheet_row, kind="stable")
        self._rows = state.catalogue.sheet_row[self._order]
        # One name that has left its row shows that any other may stand in a namesake's.
        sides = ((line, side) for line in lines for side in ("", OTHER) if _row_number(line, side))
        self._shifted = any(len(self._spelled(*each)) and not self._in_place(*each) for each in sides)

    def mention(self, line: dict[str, str], side: str, besides: int = -1) -> int:
        catalogue, name, key = self._state.catalogue, line.get(side + "name", ""), line.get(side + "key", "")
        if not (number := _row_number(line, side)):
            raise NamefoldError(f"“{one_line(line[side + 'row'])}” under “{side}row” is no row number.")
        if (known := with_key(catalogue, key)) is not None:
            self.moved += catalogue.row_number(known) != number
            return known
        spelled, in_place = self._spelled(line, side), [m for m in self._in_place(line, side) if m != besides]
        if not name and len(in_place) > 1:
            raise NamefoldError(f"row {number} has several names. Say which under “{side}name”.")
        if in_place and not (len(spelled) > 1 and (key or self._shifted)):
            return in_place[0]
        alike = reading_as(catalogue, key, spelled)
        possible = alike if len(alike) else within_years(catalogue, line.get(side + "years", ""), spelled)
        # Where a spelling names several people, or stands on both sides, only the row could have told which.
        if len(possible) and besides not in possible and not np.ptp(self._state.groups.of_mention[possible]):
            found = next(
                (m for m in in_place if m in possible), int(possible[catalogue.ids[possible].argmin()])
            )
            self.moved += found not in in_place
            return found
        if len(spelled):
            raise NamefoldError(
                f"the spreadsheet's rows have moved, and “{one_line(name)}” may now be any of several. "
                "Use the spreadsheet that the questions were written for, or clear this answer."
            )
        for m in self._in_row(number, line, side):
            if m != besides and Indel.normalized_similarity(name, text_of(self._state, m)) >= _RECOGNISABLE:
                return m
        lacking = f"“{one_line(name)}”" if name else "a name to compare"
        raise NamefoldError(
            f"row {number} of the spreadsheet does not hold {lacking}. "
            "Use the spreadsheet and the columns that the questions were written for, or clear this answer."
        )

    def entry(self, line: dict[str, str]) -> Entry:
        listed, name = self._state.listed, line.get("other name", "")
        named = [e for e in (listed.entries if listed else ()) if e.name in (name, name.removeprefix("'"))]
        # A spreadsheet drops the zeros before an id.
        key = line.get("entry id", "").lstrip("'0")
        if fitting := [entry for entry in named if len(named) == 1 or entry.id.lstrip("0") == key]:
            return fitting[0]
        raise NamefoldError(
            f"“{one_line(name)}” is in no authority list that is in use. "
            "Use the list that the questions were written for, or clear this answer."
        )

    def _spelled(self, line: dict[str, str], side: str) -> Ints:
        catalogue, name = self._state.catalogue, line.get(side + "name", "")
        spelling = catalogue.spelling_index.get(name, catalogue.spelling_index.get(name.removeprefix("'")))
        return np.zeros(0, np.int64) if spelling is None else catalogue.spelled(spelling)

    def _in_place(self, line: dict[str, str], side: str) -> list[int]:
        """The mentions in the given row that have the given name, and a year among the given ones."""
        name = line.get(side + "name", "")
        names = {plain(name), plain(name.removeprefix("'"))}
        in_row = self._in_row(_row_number(line, side), line, side)
        named = np.array([m for m in in_row if not name or plain(text_of(self._state, m)) in names], np.int64)
        return list(within_years(self._state.catalogue, line.get(side + "years", ""), named).tolist())

    def _in_row(self, number: int, line: dict[str, str], side: str) -> list[int]:
        """In the named file and column first."""
        catalogue, found = self._state.catalogue, []
        named = [
            at for at, b in enumerate(catalogue.batches) if b.sheet.source.name == line.get(side + "file")
        ]
        for at in named or [self._batch]:
            sheet = catalogue.batches[at].sheet
            if 0 <= (row := number - sheet.row_number(0)) < sheet.row_count:
                start, end = np.searchsorted(
                    self._rows, catalogue.rows_of(at).start + np.array([row, row + 1])
                )
                for mention in self._order[start:end].tolist():
                    column = sheet.column_name(catalogue.place(mention).column)
                    found.append((plain(column) != plain(line.get(side + "column", "")), mention))
        return [mention for _, mention in sorted(found)]
