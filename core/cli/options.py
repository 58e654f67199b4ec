"""The command line's options. docs/command-line.md describes them, and each must keep working."""

import argparse
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path
from typing import NoReturn

from namefold.core.authority.meanings import LIST_MEANINGS
from namefold.core.base.errors import NamefoldError
from namefold.core.dates.reading import DEFAULT_CIRCA, Order
from namefold.core.mentions.meanings import MEANINGS
from namefold.core.names.presets import PRESET_NAMES
from namefold.core.themes.settings import METHODS, METRICS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise NamefoldError(f"{message}. See {self.prog} --help.")


def _strictness(text: str) -> str:
    if text.lower() != "auto" and not (text.isdecimal() and int(text) <= 100):
        raise argparse.ArgumentTypeError(f"must be auto or a whole number from 0 to 100, not {text!r}")
    return text.lower()


def _meaning(text: str, known: Collection[str] = MEANINGS) -> tuple[str, str]:
    name, _, meaning = text.rpartition("=")
    if not name or meaning.strip().lower() not in (*known, "none"):
        raise argparse.ArgumentTypeError(f"must be a column, = and one of {', '.join(known)} or none")
    return name, meaning.strip().lower()


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"must be a whole number from 1, not {text!r}")
    return int(text)


def parsed(argv: Sequence[str] | None) -> argparse.Namespace:
    args = (whole := parser()).parse_args(argv)
    guessed = getattr(args, "guess", False) and not getattr(args, "project", None)
    if not getattr(args, "column", True) and not guessed:
        whole.error("the following arguments are required: --column")
    return args


def parser() -> argparse.ArgumentParser:
    files = _Parser(add_help=False)
    add = files.add_argument
    add(
        "input",
        type=Path,
        metavar="INPUT",
        help="CSV, TSV, a list, xlsx, xlsm, xls, ods, MARC, GEDCOM or EAD",
    )
    add("-o", "--output", type=Path, required=True, help="the file to write; its extension sets the format")
    add("--sheet", metavar="NAME", help="the workbook's sheet")
    add("--header-row", type=int, metavar="N", help="the row of headers, from 1; 0 if there is none")
    add("--encoding", metavar="NAME", help="a text file's encoding, such as utf-8 or cp1252")
    add("--delimiter", metavar="TEXT|none",
        help="what separates a text file's columns; 'tab', or 'none' for one column")  # fmt: skip
    add("--utf8", action="store_true", help="write text as UTF-8, not in the input's encoding")
    add("--no-formula-guard", dest="guard_formulas", action="store_false",
        help="put no apostrophe before written CSV cells that look like formulas")  # fmt: skip
    add = (shared := _Parser(add_help=False, parents=[files])).add_argument
    add("--column", action="append", default=[], metavar="NAME", help="a header or a letter; repeatable")

    whole = _Parser(prog="namefold-cli", description="Clean a spreadsheet without the window.")
    commands = whole.add_subparsers(
        dest="command", required=True, metavar="clean|questions|themes|dates|link|apply"
    )
    add = (names := _Parser(add_help=False)).add_argument
    add("--guess", action="store_true", help="choose whatever is not given as the window would, and print it")
    add("--preset", type=str.lower, choices=PRESET_NAMES, help="the kind of name (default: guessed)")
    add("--year-column", metavar="NAME", help="years, which decide between the owners of an initial")
    add("--strictness", type=_strictness, metavar="auto|0-100", help="100 is strictest (default: auto)")
    add("--costs", type=Path, metavar="FILE", help="a cost table saved from the Letter swaps tab")
    add("--follow-every-link", action="store_true", help="join whatever is linked, however long the chain")
    add(
        "--split",
        action="append",
        metavar="TEXT",
        help="what separates several names in one cell; repeatable",
    )
    add("--extract", type=str.lower, choices=["imprint"], help="find the names in whole imprints")
    add("--evidence", action="append", metavar="NAME", help="a column that tells who is who; repeatable")
    add("--meaning", action="append", type=_meaning, default=[], metavar="NAME=MEANING",
        help=f"what a column means: {', '.join(MEANINGS)} or none; repeatable")  # fmt: skip
    add("--years", type=str.lower, choices=("people", "objects"), help="whose the year column's years are")
    add("--recur", type=str.lower, choices=("yes", "no"), help="no, if each row is another person")
    add("--census-column", metavar="NAME", help="nobody is entered twice within one of its values")
    add("--record-column", metavar="NAME", help="rows that share its value are one record")
    add("--forename-column", action="append", metavar="NAME", help="what comes before --column; repeatable")
    add(
        "--answers",
        action="append",
        type=Path,
        default=[],
        metavar="FILE",
        help="answered questions; repeatable",
    )
    add("--authority", type=Path, metavar="FILE", help="a list of standard names, perhaps with ids")
    add("--authority-meaning", action="append", type=partial(_meaning, known=("name", "id", *LIST_MEANINGS)),
        default=[], metavar="NAME=MEANING", help="what a column of the list holds; repeatable")  # fmt: skip
    add("--bring", action="append", metavar="NAME", help="a column of the list to add; repeatable")
    for file in ("authority", "answers"):
        for option, kind in (("sheet", str), ("header-row", int), ("encoding", str), ("delimiter", str)):
            add(f"--{file}-{option}", type=kind, metavar="VALUE", help=f"as --{option}, for --{file}")
    add("--project", type=Path, metavar="FILE", help="apply this project's settings and decisions first")
    add("--replace", action="store_true", help="write standard names into the column itself")
    add("--mentions", type=Path, metavar="FILE", help="also write a table with a row for each name")
    clean = commands.add_parser("clean", parents=[shared, names], help="group the variant spellings of names")
    clean.add_argument("--duplicates", type=Path, metavar="FILE",
        help="also list the people who seem to be entered twice in a GEDCOM file")  # fmt: skip
    clean.add_argument("--families", type=Path, metavar="FILE",
        help="also write a parish register's families, as GEDCOM (.ged) or as a table")  # fmt: skip
    questions = commands.add_parser(
        "questions", parents=[shared, names], help="list the doubts most worth settling"
    )
    questions.add_argument("--count", type=_count, default=100, metavar="N", help="how many (default: 100)")

    themes = commands.add_parser("themes", parents=[shared], help="sort text or numbers into themes")
    add = themes.add_argument
    add("--k", type=int, metavar="N", help="the number of themes (default: read from the curves)")
    add("--max-k", type=int, metavar="F", help="the most themes to try")
    add("--samples", type=int, metavar="B", help="the number of bootstrap samples")
    add("--metric", type=str.lower, choices=METRICS, default=METRICS[0], help="what scores each K")
    add("--method", type=str.lower, choices=METHODS, default=METHODS[0], help="which Buckshot++")
    add("--seed", type=int, default=0, metavar="N", help="another seed draws other samples")
    add("--old-spelling", type=str.lower, choices=("auto", "yes", "no"), default="auto",
        help="read warre and war as one word (default: if the text looks old)")  # fmt: skip
    add("--costs", type=Path, metavar="FILE", help="the cost table for old spelling")

    add = commands.add_parser("apply", parents=[files], help="clean a file by a recipe").add_argument
    add("--recipe", type=Path, required=True, metavar="FILE", help="a recipe saved from the Sheet tab")
    add("--replace", action="store_true", help="write standard names into the column itself")

    add = commands.add_parser("link", parents=[shared], help="find each row in a second file").add_argument
    add("second", type=Path, metavar="SECOND", help="the file in which the rows of INPUT are looked for")
    add("--guess", action="store_true", help="also pair columns with other headers, as the window would")
    add(
        "--second-column", action="append", default=[], metavar="NAME", help="as --column, if SECOND's differ"
    )
    add("--pair", action="append", default=[], metavar="NAME=NAME", help="a column of each; repeatable")
    add("--ignore", action="append", default=[], metavar="NAME", help="a column of INPUT not to compare")
    add("--household", action="append", default=[], metavar="NAME[=NAME]", help="what housemates share")
    add("--many-to-one", action="store_true", help="several rows of INPUT may be one row of SECOND")
    add("--year", type=_count, metavar="N", help="the year in which INPUT's ages were given")
    add("--second-year", type=_count, metavar="N", help="as --year, for SECOND")
    for option, kind in (("sheet", str), ("header-row", int), ("encoding", str), ("delimiter", str)):
        add(f"--second-{option}", type=kind, metavar="VALUE", help=f"as --{option}, for SECOND")
    add(
        "--bring",
        action="append",
        metavar="NAME",
        help="a column of SECOND to add (default: all); repeatable",
    )
    add("--unlinked", type=Path, metavar="FILE", help="also write the rows of SECOND that have no link")
    add("--preset", type=str.lower, choices=PRESET_NAMES, help="the kind of name (default: guessed)")
    add(
        "--strictness", type=_strictness, metavar="auto|0-100", help="the chance in percent that a link needs"
    )
    add("--costs", type=Path, metavar="FILE", help="a cost table saved from the Letter swaps tab")

    add = commands.add_parser("dates", parents=[shared], help="read dates as EDTF").add_argument
    add("--circa", type=int, default=DEFAULT_CIRCA, metavar="N",
        help=f"how many years 'c.' reaches either way (default: {DEFAULT_CIRCA})")  # fmt: skip
    add("--date-order", type=str.lower, choices=[order.value for order in Order],
        help="how to read 03/04/1820 (default: as the column's other cells show)")  # fmt: skip
    return whole
