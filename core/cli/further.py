"""What `clean` writes besides the cleaned file."""

from argparse import Namespace
from pathlib import Path

from namefold.core.base.plurals import counted
from namefold.core.cli.grouping import Grouped
from namefold.core.exchange.duplicates import can_list_duplicates, duplicate_table
from namefold.core.exchange.mentions import mention_table

Made = list[list[str]] | bytes


def further_outputs(args: Namespace, grouped: Grouped) -> tuple[dict[Path, Made], list[str]]:
    """Each file's table or bytes, and the lines to print."""
    states, batch = grouped.states, grouped.batch
    made: dict[Path, Made] = {}
    said = []
    if args.mentions:
        made[args.mentions] = mention_table(states, batch)
    trees = [state for state in states if can_list_duplicates(state.catalogue.batches[batch])]
    if trees or args.duplicates:
        table = duplicate_table((trees or states)[0], batch)
        if args.duplicates:
            made[args.duplicates] = table
        if count := len(table[0]) - 1:
            where = "" if args.duplicates else " --duplicates lists them."
            said.append(
                f"{counted(count, 'record seems', 'records seem')} to repeat another. None is merged.{where}"
            )
    if args.families:
        from namefold.core.exchange.couples import family_table
        from namefold.core.exchange.family_tree import family_tree

        make = family_tree if args.families.suffix.lower() == ".ged" else family_table
        made[args.families] = make(states[0])
    return made, said
