import sys
import threading

import pytest

from namefold.core.base.errors import NamefoldError
from namefold.gui.work.jobs import Jobs


@pytest.fixture
def jobs(qapp):
    jobs = Jobs()
    yield jobs
    jobs.shut_down()


def endless(progress):
    while True:
        progress("Working", 0.5)


def test_work_runs_off_the_gui_thread_and_reports_its_stage(qtbot, jobs):
    threads = []
    with qtbot.waitSignal(jobs.progressed) as progressed:
        jobs.start(lambda progress: progress("Linking", 0.25) or threading.get_ident(), threads.append)
    qtbot.waitUntil(lambda: not jobs.busy)
    assert progressed.args == ["Linking", 0.25]
    assert len(threads) == 1
    assert threads[0] != threading.get_ident()


def test_a_newer_job_replaces_the_older_ones(qtbot, jobs):
    outcomes = []
    for work in (endless, endless, lambda progress: "newest"):
        jobs.start(work, outcomes.append, outcomes.append)
    qtbot.waitUntil(lambda: not jobs.busy)
    assert outcomes == ["", "", "newest"]


def test_cancel_stops_the_job_without_a_message(qtbot, jobs):
    with qtbot.assertNotEmitted(jobs.failed):
        jobs.start(endless, pytest.fail)
        jobs.cancel()
        qtbot.waitUntil(lambda: not jobs.busy)


def test_bad_input_becomes_a_message(qtbot, jobs):
    def refuse(progress):
        raise NamefoldError("The file is empty.")

    with qtbot.waitSignal(jobs.failed) as failed:
        jobs.start(refuse, pytest.fail)
    assert failed.args == ["The file is empty."]


def test_a_fault_of_the_program_goes_to_the_error_dialog(qtbot, jobs, monkeypatch):
    reported = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: reported.append(kind))
    jobs.start(lambda progress: 1 / 0, pytest.fail)
    qtbot.waitUntil(lambda: not jobs.busy)
    assert reported == [ZeroDivisionError]
