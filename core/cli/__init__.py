"""namefold-cli: the window's core calls, for batches and benchmarks."""

import sys
from collections.abc import Sequence

from namefold.core.base.errors import OUT_OF_MEMORY, NamefoldError
from namefold.core.cli import commands
from namefold.core.cli.options import parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args = parser().parse_args(argv)
        report = "\n".join(getattr(commands, args.command)(args))
    except NamefoldError as error:
        hint = f" (option: {error.option})" if error.option and error.option not in str(error) else ""
        print("namefold-cli:", " ".join(str(error).splitlines()) + hint, file=sys.stderr)
        return 2
    except MemoryError:
        print("namefold-cli:", OUT_OF_MEMORY, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    print(report.encode(encoding := sys.stdout.encoding or "utf-8", "replace").decode(encoding))
    return 0
