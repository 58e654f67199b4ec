"""Questions and answers on the command line."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from namefold.core.base.plurals import counted
from namefold.core.exchange.answers import Reply, read_answers
from namefold.core.exchange.questions import question_table
from namefold.core.project.pipeline import derive
from namefold.core.review.questions.answers import answer_all
from namefold.core.review.questions.estimate import estimate
from namefold.core.review.questions.outlook import Outlook
from namefold.core.review.questions.recalling import recall
from namefold.core.review.questions.survey import Survey
from namefold.core.review.state import State
from namefold.core.sheets.reading import load_source
from namefold.core.sheets.sheet import ReadOptions


def asked(states: Sequence[State], batch: int, count: int) -> tuple[list[list[str]], list[str]]:
    """The table of the best questions about these fields, and what to say of it."""
    outlooks = [Outlook(Survey(state), state) for state in states]
    found = [(outlook.state, question) for outlook in outlooks for question in outlook.lot(count)]
    if len(states) > 1:
        found = sorted(found, key=lambda each: -each[1].worth)[:count]
    said = [f"Wrote {counted(len(found), 'question')}."]
    for each in map(estimate, outlooks):
        said.append(f"{str(each).capitalize()}. {each.advice}")
    return question_table(found), said


def with_answers(
    state: State, paths: Sequence[Path], batch: int, options: ReadOptions
) -> tuple[State, list[str]]:
    """`batch` is the one whose rows the tables mean, where they name no file."""
    tables = [read_answers(load_source(path), state, batch, options) for path in paths]
    replies = [reply for table in tables for reply in table.replies]
    said = [
        f"Applied {counted(len(replies), 'answer')}.",
        *(note for table in tables for note in table.notes),
    ]
    for path, table in zip(paths, tables, strict=True):
        state = after_replies(state, table.replies, path.name)
    return state, said


def after_replies(state: State, replies: Sequence[Reply], file: str = "") -> State:
    """A table was written about the groups that the tables before it had left, and is read as that."""
    if not replies:
        return state
    questions = recall(state, [reply.asked for reply in replies])
    decision = answer_all(state, [*zip(questions, (reply.said for reply in replies), strict=True)], file)
    return derive(replace(state.inputs, history=state.inputs.history.then(decision)), state)
