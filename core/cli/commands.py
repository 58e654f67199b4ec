"""The commands. Each writes its files and returns the lines to print. Each imports only what it needs."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from namefold.core.base.errors import NamefoldError
from namefold.core.base.plurals import counted
from namefold.core.sheets.outline import NAME
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.saving import check_target, same_file, save_bytes
from namefold.core.sheets.sheet import Edits, ReadOptions, Sheet
from namefold.core.sheets.writing import TEXT_SUFFIXES, check_output, write_sheet, write_table


def clean(args: Namespace) -> list[str]:
    from namefold.core.cli.further import further_outputs
    from namefold.core.cli.grouping import group
    from namefold.core.project.cleaned import cleaned

    sheet = _read(args, _named_columns(args))
    check_output(sheet, args.output, _inputs(args))
    _check_further(args)
    if sheet.outline and not any(
        any(sheet.columns[sheet.find_column(each)]) for each in args.column or [NAME]
    ):
        # The column is the format's and not a mistake of the user's, so a run over many files goes on.
        return ["There are no names to clean.", *sheet.notes, *_write(args, sheet, Edits(), _inputs(args))]
    grouped = group(args, sheet)
    if args.replace and any(s.catalogue.batches[grouped.batch].in_parts for s in grouped.states):
        raise NamefoldError("A name in several columns cannot be replaced in one. Leave out --replace.")
    first, *others = grouped.states
    edits = cleaned(first, grouped.batch, replace=args.replace, accepted_only=False, others=others)
    keep = *_inputs(args), *grouped.sources
    further, said = further_outputs(args, grouped)
    for path in further:
        check_target(path, keep)
    notes = _write(args, first.catalogue.batches[grouped.batch].sheet, edits, keep)
    for path, made in further.items():
        if isinstance(made, bytes):
            save_bytes(path, made)
        else:
            notes += write_table(made, path, guard_formulas=args.guard_formulas).notes
    return [*grouped.report, *said, *sheet.notes, *notes]


def questions(args: Namespace) -> list[str]:
    from namefold.core.cli.grouping import group
    from namefold.core.cli.questions import asked

    sheet = _read(args, _named_columns(args))
    _check_table(args.output, _inputs(args))
    grouped = group(args, sheet)
    table, said = asked(grouped.states, grouped.batch, args.count)
    keep = *_inputs(args), *grouped.sources
    notes = write_table(table, args.output, guard_formulas=args.guard_formulas, keep=keep).notes
    return [*grouped.report, *said, *sheet.notes, *notes]


def themes(args: Namespace) -> list[str]:
    from namefold.core.matching.letters.costs import load_costs
    from namefold.core.themes.settings import ThemeSettings
    from namefold.core.themes.themes import find_themes

    sheet = _read(args, args.column)
    columns = tuple(dict.fromkeys(map(sheet.find_column, args.column)))
    check_output(sheet, args.output, [args.costs])
    settings = ThemeSettings(
        k=args.k,
        max_k=args.max_k,
        samples=args.samples,
        metric=args.metric,
        method=args.method,
        seed=args.seed,
        old_spelling={"yes": True, "no": False}.get(args.old_spelling, True if args.costs else None),
        costs=load_costs(args.costs).to_csv() if args.costs else "",
    )
    headers = [sheet.column_name(column) for column in columns]
    found = find_themes([sheet.columns[column] for column in columns], settings, headers=headers)
    cells = found.cells()
    count = counted(len(set(cells) - {""}), "theme")
    summary = f"{sum(map(bool, cells)):,} of {counted(len(cells), 'row is', 'rows are')} in {count}."
    notes = _write(args, sheet, Edits({}, [(f"{found.column} (theme)", cells)]), ())
    return [summary, *found.notes, *sheet.notes, *notes]


def dates(args: Namespace) -> list[str]:
    from namefold.core.cli.dates import dated

    sheet = _read(args, args.column)
    check_output(sheet, args.output, ())
    edits, report = dated(args, sheet)
    return [*report, *sheet.notes, *_write(args, sheet, edits, ())]


def link(args: Namespace) -> list[str]:
    from namefold.core.cli.linking import linked
    from namefold.core.cli.reading import options_for, refusals_of, said_of
    from namefold.core.exchange.joined import linked_columns, unlinked_table

    first, keep = _read(args, args.column), (args.input, args.second, args.costs)
    with refusals_of("second"):
        headings = args.second_column or args.column
        second = read_sheet(load_source(args.second), options_for(args, "second"), headings=headings)
    check_output(first, args.output, keep)
    if args.unlinked:
        _check_table(args.unlinked, keep)
        if same_file(args.unlinked, args.output):
            raise NamefoldError("--unlinked and --output name the same file. Give each its own.")
    columns = {*range(len(second.header))}
    left_out = columns - {*map(second.find_column, args.bring)} if args.bring else ()
    links, report = linked(args, first, second)
    notes = _write(args, first, linked_columns(links, left_out), keep)
    if args.unlinked:
        notes += write_table(unlinked_table(links), args.unlinked, guard_formulas=args.guard_formulas).notes
    theirs = (f"{second.source.name}: {said_of('second', note)}" for note in second.notes)
    return [*report, *first.notes, *theirs, *notes]


def apply(args: Namespace) -> list[str]:
    from namefold.core.cli.applying import with_recipe
    from namefold.core.exchange.plan import source_paths
    from namefold.core.project.cleaned import cleaned

    sheet = _read(args, ())
    check_output(sheet, args.output, [args.recipe])
    (first, *others), report = with_recipe(sheet, args.recipe)
    edits = cleaned(first, 0, replace=args.replace, accepted_only=False, others=others)
    keep = args.recipe, *source_paths(first, *others)
    return [*report, *sheet.notes, *_write(args, first.catalogue.batches[0].sheet, edits, keep)]


def _named_columns(args: Namespace) -> list[str]:
    named = (
        *args.column,
        args.year_column,
        args.record_column,
        args.census_column,
        *(name for name, _ in args.meaning),
        *(args.evidence or ()),
        *(args.forename_column or ()),
    )
    return list(filter(None, named))


def _inputs(args: Namespace) -> tuple[Path | None, ...]:
    return args.input, args.costs, args.authority, args.project, *args.answers


def _check_table(path: Path, keep: Sequence[Path | None]) -> None:
    check_target(path, keep)
    if path.suffix.lower() not in (*TEXT_SUFFIXES, ".xlsx"):
        raise NamefoldError(
            f"Namefold cannot write {path.name}. End the name with .csv, .tsv, .txt or .xlsx."
        )


def _check_further(args: Namespace) -> None:
    taken = {"output": args.output}
    for option in ("mentions", "duplicates", "families"):
        if path := getattr(args, option):
            is_tree = option == "families" and path.suffix.lower() == ".ged"
            (check_target if is_tree else _check_table)(path, _inputs(args))
            if same := next((name for name, other in taken.items() if same_file(path, other)), None):
                raise NamefoldError(f"--{option} and --{same} name the same file. Give each its own.")
            taken[option] = path


def _read(args: Namespace, headings: Sequence[str]) -> Sheet:
    options = ReadOptions(args.sheet, args.header_row, args.encoding, args.delimiter)
    return read_sheet(load_source(args.input), options, headings=headings)


def _write(args: Namespace, sheet: Sheet, edits: Edits, keep: Sequence[Path | None]) -> tuple[str, ...]:
    guard = args.guard_formulas
    return write_sheet(sheet, edits, args.output, guard_formulas=guard, utf8=args.utf8, keep=keep).notes
