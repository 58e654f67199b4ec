import re
import subprocess
import sys
from pathlib import Path


def test_a_short_run_of_the_monkey_meets_no_fault():
    command = [sys.executable, Path(__file__).with_name("monkey"), "--steps", "500"]
    ended = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert ended.returncode == 0, ended.stdout + ended.stderr
    assert re.search(r"^Confirmed: \w", ended.stdout, re.MULTILINE)
    assert re.search(r"^500 steps .* with [1-9]\d* files reopened", ended.stdout, re.MULTILINE)
