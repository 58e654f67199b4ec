"""From the options that `clean` and `questions` share to groups."""

from argparse import Namespace
from dataclasses import dataclass, replace
from pathlib import Path

from namefold.core.authority.columns import guess_meanings
from namefold.core.authority.entries import Authority, guess_authority
from namefold.core.authority.meanings import LIST_MEANINGS
from namefold.core.base.errors import NamefoldError
from namefold.core.base.plurals import counted
from namefold.core.cli.reading import options_for, refusals_of, said_of
from namefold.core.matching.letters.costs import load_costs
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch, guess_batch_preset
from namefold.core.mentions.finding import FindSettings
from namefold.core.mentions.guessing import guess_for_names
from namefold.core.mentions.meanings import sentences
from namefold.core.mentions.offering import with_meanings
from namefold.core.project.pipeline import derive
from namefold.core.review.state import Inputs, State
from namefold.core.sheets.outline import NAME, Outline
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import Sheet


@dataclass(frozen=True)
class Grouped:
    """The fields asked for, the input's number among their batches, and the files not to overwrite."""

    states: list[State]
    batch: int
    report: list[str]
    sources: list[Path | None]


def group(args: Namespace, sheet: Sheet) -> Grouped:
    if args.project:
        from namefold.core.cli.from_project import group_with_project

        return group_with_project(args, sheet)
    columns = name_columns(args, sheet)
    batch = guess_for_names(sheet, columns, offer=False) if args.guess else Batch(sheet, columns)
    if args.guess and (args.extract or args.split or args.forename_column):
        batch = replace(batch, finding=FindSettings(), forename_columns=())
    if batch.roles and (args.extract or args.forename_column):
        batch = replace(batch, name_columns=columns or batch.name_columns, roles=())
    batch = with_options(args, batch)
    if sheet.outline and (args.evidence or not args.guess):
        batch = _with_the_rest_of_the_name(batch, sheet.outline)
    settings = with_settings(args, Settings.for_preset(args.preset or guess_batch_preset(batch)))
    if args.guess or batch.evidence:
        guessed = with_meanings(batch, settings.preset, offer=args.guess and not args.evidence)
        batch = replace(guessed, year_column=batch.year_column) if args.year_column else guessed
    batch = with_given_meanings(args, batch)
    state, report = answered(args, derive(Inputs((batch,), settings, authority=authority(args))), 0)
    return Grouped([state], 0, [*(sentences(batch) if args.guess or batch.evidence else ()), *report], [])


def _with_the_rest_of_the_name(batch: Batch, outline: Outline) -> Batch:
    """A heading's dates stand in a column of their own, but two people are no more one for that."""
    sheet = batch.sheet
    if [sheet.header[column] for column in batch.name_columns] != [NAME]:
        return batch
    rest = {sheet.header.index(header) for header in outline.of_the_name} - batch.taken_columns
    stated = {column: "" for column in sorted(rest) if any(sheet.columns[column])}
    return replace(batch, evidence=tuple((stated | dict(batch.evidence)).items()))


def name_columns(args: Namespace, sheet: Sheet) -> tuple[int, ...]:
    return tuple(dict.fromkeys(map(sheet.find_column, args.column)))


def with_options(args: Namespace, batch: Batch) -> Batch:
    """`batch` with whatever the options say of its columns."""
    find = batch.sheet.find_column
    if args.year_column is not None:
        batch = replace(batch, year_column=find(args.year_column))
    if args.record_column is not None:
        batch = replace(batch, record_column=find(args.record_column))
    if args.forename_column:
        batch = replace(batch, forename_columns=tuple(dict.fromkeys(map(find, args.forename_column))))
    if args.evidence:
        kinds = dict(batch.evidence)
        batch = replace(
            batch, evidence=tuple({c: kinds.get(c, "") for c in map(find, args.evidence)}.items())
        )
    if args.split:
        batch = replace(batch, finding=replace(batch.finding, separators=tuple(filter(None, args.split))))
    if args.extract:
        batch = replace(batch, finding=replace(batch.finding, extract=args.extract))
    if batch.forename_columns and (len(batch.name_columns) > 1 or batch.finding.extract):
        raise NamefoldError("--forename-column goes with one --column, which holds the surname.")
    if shared := {*batch.name_columns} & {*batch.forename_columns, *dict(batch.evidence)}:
        column = batch.sheet.column_name(min(shared))
        raise NamefoldError(
            f"“{column}” is the column to clean, so it cannot be a forename or evidence as well."
        )
    return batch


def with_given_meanings(args: Namespace, batch: Batch) -> Batch:
    """`batch` with whatever the options say that its columns mean."""
    given = {batch.sheet.find_column(name): meaning for name, meaning in args.meaning}
    if shared := {*batch.columns_of_names} & given.keys():
        raise NamefoldError(
            f"“{batch.sheet.column_name(min(shared))}” holds the names, so it takes no --meaning."
        )
    if given:
        batch = replace(
            batch,
            evidence=tuple(
                each for each in sorted((dict(batch.evidence) | given).items()) if each[1] != "none"
            ),
            year_column=None if batch.year_column in given and not args.year_column else batch.year_column,
            record_column=None
            if batch.record_column in given and not args.record_column
            else batch.record_column,
        )
    if args.years:
        batch = replace(batch, active=args.years == "people")
    if args.census_column is not None:
        return replace(batch, once=True, census_column=batch.sheet.find_column(args.census_column))
    return replace(batch, once=args.recur == "no", census_column=None) if args.recur else batch


def with_settings(args: Namespace, settings: Settings) -> Settings:
    if args.preset and args.preset != settings.preset:
        preset = Settings.for_preset(args.preset)
        settings = replace(settings, preset=preset.preset, costs=preset.costs, strictness=None)
    if args.costs:
        settings = replace(settings, costs=load_costs(args.costs))
    if args.strictness is not None:
        settings = replace(settings, strictness=None if args.strictness == "auto" else int(args.strictness))
    return replace(settings, follow_every_link=settings.follow_every_link or args.follow_every_link)


def authority(args: Namespace) -> Authority | None:
    if not args.authority:
        return None
    with refusals_of("authority", "Authority list: "):
        sheet = read_sheet(load_source(args.authority), options_for(args, "authority"))
        guess = guess_authority(sheet)
        given = {sheet.find_column(name): meaning for name, meaning in args.authority_meaning}
        if not given:
            return guess
        by_meaning = {meaning: column for column, meaning in given.items()}
        name = by_meaning.get("name", guess.name_column)
        key = by_meaning.get("id", None if guess.id_column in given else guess.id_column)
        meanings = sorted((dict(guess_meanings(sheet, name, key)) | given).items())
        return Authority(sheet, name, key, tuple(each for each in meanings if each[1] in LIST_MEANINGS))


def _of_the_list(args: Namespace, state: State) -> tuple[State, list[str]]:
    """The state with the columns asked for, and how the list was read and what came of it."""
    listed, said = state.inputs.authority, []
    if args.bring:
        if not listed:
            raise NamefoldError("--bring takes a column of the list that --authority names.")
        with refusals_of("authority", "Authority list: "):
            brought = tuple(listed.sheet.column_name(listed.sheet.find_column(name)) for name in args.bring)
        state = derive(replace(state.inputs, settings=replace(state.inputs.settings, brought=brought)), state)
    if args.authority and listed:
        sheet, matches = listed.sheet, state.groups.matches.values()
        said += [f"{sheet.source.name}: {said_of('authority', note)}" for note in sheet.notes]
        ids = "" if listed.id_column is None else f", and the ids in “{sheet.column_name(listed.id_column)}”"
        said.append(f"{sheet.source.name}: the names are in “{sheet.column_name(listed.name_column)}”{ids}.")
        said += (f"  {sheet.column_name(at)}: {LIST_MEANINGS[meant]}" for at, meant in listed.meant.items())
        sure, doubtful = sum(m.sure and bool(m.entry) for m in matches), sum(not m.sure for m in matches)
        said.append(f"{counted(sure, 'group')} matched. Doubtful, and so without an id: {doubtful:,}.")
    return state, said


def answered(args: Namespace, state: State, batch: int) -> tuple[State, list[str]]:
    """The state after any answers, and what to say of it."""
    said: list[str] = []
    if args.answers:
        from namefold.core.cli.questions import with_answers

        with refusals_of("answers"):
            state, said = with_answers(state, args.answers, batch, options_for(args, "answers"))
        said = [said_of("answers", line) for line in said]
    state, of_the_list = _of_the_list(args, state)
    summary = f"{state.summary} (preset {state.inputs.settings.preset}, strictness {state.strictness})."
    worth = [f"{name}: {sentence}" for name, sentence in state.results.worth.items()]
    return state, [summary, *said, *of_the_list, *state.notes, *worth]
