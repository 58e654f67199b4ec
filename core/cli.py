"""namefold-cli: the window's core calls, for batches and benchmarks."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from namefold.core.base.errors import NamefoldError
from namefold.core.base.plurals import counted
from namefold.core.matching.letters.costs import load_costs
from namefold.core.matching.settings import Settings
from namefold.core.names.presets import PRESET_NAMES
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import Edits, ReadOptions, Sheet
from namefold.core.sheets.writing import check_output, write_sheet
from namefold.core.themes.settings import METHODS, METRICS, ThemeSettings

if TYPE_CHECKING:
    from namefold.core.mentions.catalogue import Batch


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise NamefoldError(f"{message}. See {self.prog} --help.")


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args = _parser().parse_args(argv)
        options = ReadOptions(args.sheet, args.header_row, args.encoding, args.delimiter)
        headings = [*args.column, *filter(None, [args.year_column])]
        sheet = read_sheet(load_source(args.input), options, headings=headings)
        columns = tuple(dict.fromkeys(map(sheet.find_column, args.column)))
        keep = args.costs, args.authority, args.project
        check_output(sheet, args.output, keep)
        edits, summary = args.run(args, sheet, columns)
        written = write_sheet(
            sheet, edits, args.output, guard_formulas=args.guard_formulas, utf8=args.utf8, keep=keep
        )
    except NamefoldError as error:
        hint = f" (option: {error.option})" if error.option and error.option not in str(error) else ""
        print("namefold-cli:", " ".join(str(error).splitlines()) + hint, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    report = "\n".join((*summary, *sheet.notes, *written.notes))
    print(report.encode(encoding := sys.stdout.encoding or "utf-8", "replace").decode(encoding))
    return 0


def _clean(args: argparse.Namespace, sheet: Sheet, columns: tuple[int, ...]) -> tuple[Edits, list[str]]:
    from namefold.core.exchange.cleaned import cleaned
    from namefold.core.mentions.catalogue import Batch, guess_batch_preset
    from namefold.core.project.pipeline import derive
    from namefold.core.project.project import read_state
    from namefold.core.review.authority import guess_authority
    from namefold.core.review.state import Inputs

    year_column = None if args.year_column is None else sheet.find_column(args.year_column)
    batch = Batch(sheet, columns, year_column, args.split)
    before = read_state(args.project) if args.project else None
    if before:
        inputs = before.inputs
        if not any(_is_same(known, batch) for known in inputs.batches):
            inputs = replace(inputs, batches=(*inputs.batches, batch))
    else:
        inputs = Inputs((batch,), Settings.for_preset(args.preset or guess_batch_preset(batch)))
    inputs = replace(inputs, settings=_settings(args, inputs.settings))
    if args.authority:
        try:
            authority = guess_authority(read_sheet(load_source(args.authority)))
        except NamefoldError as error:
            # The reading options are for the input, so they would be no remedy here.
            raise NamefoldError(f"Authority list: {error}") from error
        inputs = replace(inputs, authority=authority)

    state = derive(inputs, before)
    number = next(n for n, known in enumerate(inputs.batches) if _is_same(known, batch))
    summary = [
        f"{state.summary} (preset {inputs.settings.preset}, strictness {state.strictness}).",
        *state.notes,
    ]
    return cleaned(state, number, replace=args.replace, accepted_only=False), summary


def _is_same(known: "Batch", batch: "Batch") -> bool:
    return known is batch or (
        known.sheet.columns == batch.sheet.columns
        and known.sheet.header == batch.sheet.header
        and (known.name_columns, known.split) == (batch.name_columns, batch.split)
    )


def _settings(args: argparse.Namespace, settings: Settings) -> Settings:
    if args.preset and args.preset != settings.preset:
        preset = Settings.for_preset(args.preset)
        settings = replace(settings, preset=preset.preset, costs=preset.costs, strictness=None)
    if args.costs:
        settings = replace(settings, costs=load_costs(args.costs))
    if args.strictness is not None:
        settings = replace(settings, strictness=None if args.strictness == "auto" else int(args.strictness))
    return replace(settings, follow_every_link=settings.follow_every_link or args.follow_every_link)


def _themes(args: argparse.Namespace, sheet: Sheet, columns: tuple[int, ...]) -> tuple[Edits, list[str]]:
    from namefold.core.themes.themes import find_themes

    settings = ThemeSettings(
        k=args.k,
        max_k=args.max_k,
        samples=args.samples,
        metric=args.metric,
        method=args.method,
        seed=args.seed,
    )
    headers = [sheet.column_name(column) for column in columns]
    themes = find_themes([sheet.columns[column] for column in columns], settings, headers=headers)
    cells = themes.cells()
    found = counted(len(set(cells) - {""}), "theme")
    summary = f"{sum(map(bool, cells)):,} of {counted(len(cells), 'row is', 'rows are')} in {found}."
    return Edits({}, [(f"{themes.column} (theme)", cells)]), [summary, *themes.notes]


def _strictness(text: str) -> str:
    if text.lower() != "auto" and not (text.isdecimal() and int(text) <= 100):
        raise argparse.ArgumentTypeError(f"must be auto or a whole number from 0 to 100, not {text!r}")
    return text.lower()


def _parser() -> argparse.ArgumentParser:
    shared = _Parser(add_help=False)
    add = shared.add_argument
    add("input", type=Path, metavar="INPUT", help="a spreadsheet: CSV, TSV, a list, xlsx, xlsm, xls or ods")
    add("-o", "--output", type=Path, required=True, help="the file to write; its extension sets the format")
    add("--column", action="append", required=True, metavar="NAME", help="a header or a letter; repeatable")
    add("--sheet", metavar="NAME", help="the workbook's sheet")
    add("--header-row", type=int, metavar="N", help="the row of headers, from 1; 0 if there is none")
    add("--encoding", metavar="NAME", help="a text file's encoding, such as utf-8 or cp1252")
    add("--delimiter", metavar="TEXT|none",
        help="what separates a text file's columns; 'tab', or 'none' for one column")  # fmt: skip
    add("--utf8", action="store_true", help="write text as UTF-8, not in the input's encoding")
    add("--no-formula-guard", dest="guard_formulas", action="store_false",
        help="put no apostrophe before written CSV cells that look like formulas")  # fmt: skip

    parser = _Parser(prog="namefold-cli", description="Clean a spreadsheet without the window.")
    commands = parser.add_subparsers(required=True, metavar="clean|themes")
    clean = commands.add_parser("clean", parents=[shared], help="group the variant spellings of names")
    clean.set_defaults(run=_clean)
    add = clean.add_argument
    add("--preset", type=str.lower, choices=PRESET_NAMES, help="the kind of name (default: guessed)")
    add("--year-column", metavar="NAME", help="years, which decide between the owners of an initial")
    add("--strictness", type=_strictness, metavar="auto|0-100", help="100 is strictest (default: auto)")
    add("--costs", type=Path, metavar="FILE", help="a cost table saved from the Letter swaps tab")
    add("--follow-every-link", action="store_true", help="join whatever is linked, however long the chain")
    add("--split", default="", metavar="TEXT", help="what separates several names in one cell")
    add("--authority", type=Path, metavar="FILE", help="a list of standard names, perhaps with ids")
    add("--project", type=Path, metavar="FILE", help="apply this project's settings and decisions first")
    add("--replace", action="store_true", help="write standard names into the column itself")

    themes = commands.add_parser("themes", parents=[shared], help="sort text or numbers into themes")
    themes.set_defaults(run=_themes, year_column=None, costs=None, authority=None, project=None)
    add = themes.add_argument
    add("--k", type=int, metavar="N", help="the number of themes (default: read from the curves)")
    add("--max-k", type=int, metavar="F", help="the most themes to try")
    add("--samples", type=int, metavar="B", help="the number of bootstrap samples")
    add("--metric", type=str.lower, choices=METRICS, default=METRICS[0], help="what scores each K")
    add("--method", type=str.lower, choices=METHODS, default=METHODS[0], help="which Buckshot++")
    add("--seed", type=int, default=0, metavar="N", help="another seed draws other samples")
    return parser
