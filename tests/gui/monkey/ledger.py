"""The monkey's own account of what was confirmed, held against the project's file."""

import threading
from collections import Counter

from PySide6.QtCore import QThread

from namefold.core.base.errors import NamefoldError
from namefold.core.project.project import read_workspace
from namefold.gui.work.jobs import Job, Queue
from namefold.gui.work.recorder import Recorder


def spy(kind):
    """Put the decorated function in place of the method of its name. It is given that method first."""

    def install(replacement):
        method = getattr(kind, replacement.__name__)
        setattr(kind, replacement.__name__, lambda *given, **named: replacement(method, *given, **named))

    return install


def _picture(workspace):
    return {
        field_id: (
            state.groups.id[state.groups.of_mention].tolist(),
            [state.groups.name(group) for group in range(len(state.groups))],
            state.groups.status.tolist(),
            dict(state.groups.notes),
            state.inputs.settings,
            [(batch.sheet.header, batch.sheet.columns) for batch in state.catalogue.batches],
        )
        for field_id, state in workspace.fields.items()
    }


def _steps(history):
    return [each.id for each in history.decisions], history.done


class Ledger:
    """A confirmed job must end or be stopped by the user, and a confirmed decision must be in the file."""

    def __init__(self, complain):
        self.complain, self.verbs, self.checks = complain, Counter(), 0
        self.waived = False
        """The user has said that what is not finished, or not saved, may go."""
        self.gate = threading.Event()
        """While it is clear, every job stays running."""
        self.gate.set()
        self._owed, self._confirmed = {}, {}
        self._watch_jobs()
        self._watch_decisions()

    def watch(self, recorder):
        confirm = recorder.confirm_overruling

        def confirm_overruling(decision, earlier):
            if not (overruled := confirm(decision, earlier)):
                self._confirmed.pop(decision, None)
            return overruled

        recorder.confirm_overruling = confirm_overruling

    def check_file(self, path, history, shown):
        """`shown` is the workspace on screen."""
        try:
            stored = read_workspace(path)
        except NamefoldError as error:
            self.complain(f"The project cannot be reopened: {error}")
            return
        self.checks += 1
        if _steps(stored.history) != _steps(history):
            self.complain("The reopened project has another history")
        elif shown.history is history and (now := _picture(stored)) != (was := _picture(shown)):
            self.complain(
                "The reopened project has other groups, names, ids, settings or cells", f"{was}\n{now}"
            )
        known = {each.id for each in stored.history.decisions} | stored.history.discarded
        for decision, job in list(self._confirmed.items()):
            if job not in self._owed:
                del self._confirmed[decision]
                self.verbs[decision.verb] += 1
                if decision.id not in known:
                    self.complain(f"A confirmed decision is missing: {decision.verb}")

    def _excuse(self, job):
        self._confirmed = {decision: by for decision, by in self._confirmed.items() if by is not job}

    def _watch_jobs(self):
        @spy(Job)
        def run(method, job):
            while not self.gate.wait(0.002) and not job.cancelled:
                pass
            method(job)

        @spy(Queue)
        def start(method, queue, work, done, stopped=None, **how):
            def finish(result):
                self._owed.pop(job, None)
                done(result)

            def stop(message):
                self._owed.pop(job, None)
                self._excuse(job)
                if stopped:
                    stopped(message)
                elif message:
                    queue.failed.emit(message)

            earlier = [each for each in self._owed if not each.cancelled]
            job = method(queue, work, finish, stop, **how)
            if any(each.cancelled and not (job.kind and each.kind == job.kind) for each in earlier):
                self.complain("A confirmed command was cancelled by a later one")
            if job.confirmed:
                self._owed[job] = work.__qualname__
            return job

        @spy(Queue)
        def abandon(method, queue):
            if self._owed and not self.waived:
                self.complain(f"A confirmed command was dropped: {list(self._owed.values())}")
            abandoned, self._owed = list(self._owed), {}
            running = queue.running
            method(queue)
            if running:
                running.wait()
            for job in abandoned:
                self._excuse(job)

    def _watch_decisions(self):
        def noting(make):
            def noted(workspace, progress):
                if decision := make(workspace, progress):
                    self._confirmed[decision] = QThread.currentThread()
                return decision

            return noted

        @spy(Recorder)
        def commit(method, recorder, make, *more, **how):
            method(recorder, noting(make), *more, **how)

        @spy(Recorder)
        def decide_in_turn(method, recorder, make, **how):
            method(recorder, noting(make), **how)

        @spy(Recorder)
        def decide(method, recorder, decision, **how):
            earlier = set(self._owed)
            if taken := method(recorder, decision, **how):
                self._confirmed[decision] = next((job for job in self._owed if job not in earlier), None)
            return taken

        @spy(Recorder)
        def set_project(method, recorder, successor):
            project, shown, gone = recorder.project, recorder.workspace, recorder.gone
            method(recorder, successor)
            if project and not gone:
                self.check_file(project.path, project.history, shown)
            elif project and not self.waived:
                self.complain("Work that was in no file was closed without asking")
            self._confirmed, self.waived = {}, False
