"""A seeded monkey at the real main window.

    python tests/gui/monkey                       one short run
    python tests/gui/monkey --steps 50000 -j 2    the long one, as 50 seeds in two processes
    python tests/gui/monkey --seed 17 --trace     one seed again, printing each step

It finds its commands, buttons, tables and dialogs in the widget tree, so it needs no change when the window
gains some. It fails on any exception, warning, crash or hang, and on any confirmed action that the project's
file lacks. A seed replays the same steps, except where jobs are left to race with them.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

STEPS_A_SEED = 1000


def run_seed(seed, steps, trace):
    """In a process of its own, so that a crash is seen and the next seed starts clean."""
    with tempfile.TemporaryDirectory(prefix="monkey-") as name:
        folder = Path(name).resolve()
        home = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "XDG_CACHE_HOME"), str(folder))
        fixed = {"QT_QPA_PLATFORM": "offscreen", "PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1"}
        script = Path(__file__).resolve().with_name("session.py")
        ended = subprocess.run(
            [sys.executable, script, str(seed), str(steps), *["trace"] * trace],
            cwd=folder,
            env=os.environ | home | fixed,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
        )
        outcome = {"steps": 0, "faults": {}, "seen": [], "used": {}, "verbs": {}, "checks": 0}
        if (folder / "outcome.json").exists():
            outcome = json.loads((folder / "outcome.json").read_text("utf-8"))
        if ended.returncode or not outcome["steps"]:
            log = folder / "steps.log"
            last = log.read_text("utf-8").splitlines()[-12:] if log.exists() else []
            outcome["faults"][f"exit {ended.returncode}"] = "\n".join([*last, ended.stderr[:5000]])
    print(f"seed {seed}: {outcome['steps']} steps, {len(outcome['faults'])} faults", flush=True)
    for fault in outcome["faults"].values():
        print(f"--- seed {seed}\n{fault}", flush=True)
    return outcome


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--steps", type=int, default=STEPS_A_SEED)
    parser.add_argument("--seed", type=int, default=1, help="the first")
    parser.add_argument("-j", "--processes", type=int, default=1)
    parser.add_argument("--trace", action="store_true")
    asked, started = parser.parse_args(), time.monotonic()
    shares = [min(STEPS_A_SEED, asked.steps - done) for done in range(0, asked.steps, STEPS_A_SEED)]
    with ThreadPoolExecutor(asked.processes) as pool:
        seeds = range(asked.seed, asked.seed + len(shares))
        outcomes = list(pool.map(run_seed, seeds, shares, [asked.trace] * len(shares)))

    seen = {control for outcome in outcomes for control in outcome["seen"]}
    used, verbs = (sum((Counter(each[key]) for each in outcomes), Counter()) for key in ("used", "verbs"))
    steps, checks = (sum(each[key] for each in outcomes) for key in ("steps", "checks"))
    faults = {fault for outcome in outcomes for fault in outcome["faults"]}
    print("Confirmed:", ", ".join(f"{verb} {count}" for verb, count in verbs.most_common()))
    if asked.steps >= 10 * STEPS_A_SEED:
        print("Never used:", "; ".join(sorted(seen - used.keys())) or "nothing")
    print(
        f"{steps:,} steps in {time.monotonic() - started:.0f} s ({sum(os.times()[2:4]):.0f} s of CPU), on "
        f"{len(seen & used.keys())} of {len(seen)} controls seen, with {checks:,} files reopened: "
        f"{len(faults)} faults"
    )
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
