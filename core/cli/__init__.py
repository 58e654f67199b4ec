"""namefold-cli: the window's core calls, for batches and benchmarks."""

import gc
import os
import sys
from collections.abc import Sequence

from namefold.core.base.errors import OUT_OF_MEMORY, NamefoldError
from namefold.core.cli.options import parsed


def program() -> int:
    """`main`, for a process that then ends, and so need not look through all its objects for cycles."""
    gc.disable()
    status = main()
    gc.freeze()
    return status


def main(argv: Sequence[str] | None = None) -> int:
    collecting = gc.isenabled()
    # A command makes millions of small objects and no cycles to speak of, so collecting only costs time.
    gc.disable()
    try:
        args = parsed(argv)
        if args.command != "themes":
            # Before NumPy loads. Its idle threads would spin on the cores that matching uses.
            os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        from namefold.core.cli import commands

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
    finally:
        if collecting:
            gc.enable()
    print(report.encode(encoding := sys.stdout.encoding or "utf-8", "replace").decode(encoding))
    return 0
