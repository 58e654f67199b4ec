import sys
import threading

import pytest
import shiboken6
from PySide6.QtCore import QObject

from namefold.core.base.errors import NamefoldError
from namefold.gui.work.jobs import Jobs, Queue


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


@pytest.fixture
def queue(qapp):
    queue = Queue()
    yield queue
    queue.shut_down()


def test_commands_run_in_the_order_given_and_a_failure_stops_none(qtbot, queue):
    outcomes = []

    def refuse(progress):
        raise NamefoldError("refused")

    for work in (lambda progress: "first", refuse, lambda progress: "last"):
        queue.start(work, outcomes.append, outcomes.append)
    with qtbot.waitSignal(queue.settled):
        assert queue.owing
    assert outcomes == ["first", "refused", "last"]


def test_a_recomputation_gives_way_only_to_its_like_with_nothing_confirmed_between(qtbot, queue):
    outcomes = []
    queue.start(endless, outcomes.append, outcomes.append, replaces="slider")
    for name, kind in (("a", "slider"), ("b", ""), ("c", "slider"), ("d", "slider"), ("e", "themes")):
        queue.start(lambda progress, name=name: name, outcomes.append, replaces=kind)
    qtbot.waitUntil(lambda: not queue.busy)
    assert outcomes == ["", "a", "b", "d", "e"]


def test_a_job_whose_owner_is_deleted_stops_and_delivers_nothing(qtbot):
    owner = QObject()
    job = Jobs(owner).start(endless, pytest.fail, pytest.fail)
    shiboken6.delete(owner)
    assert job.wait(30_000)
    qtbot.wait(10)
