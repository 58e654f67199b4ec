import pytest

from namefold.core.base.progress import Cancelled, one_step, still_working


def test_work_deep_inside_a_step_can_be_cancelled_and_work_after_it_cannot():
    reports = []

    def progress(stage, done):
        reports.append((stage, done))
        if len(reports) > 2:
            raise Cancelled

    def work():
        with one_step(progress, "Linking", 0.5):
            for _ in range(10):
                still_working()

    with pytest.raises(Cancelled):
        work()
    still_working()
    assert reports == [("Linking", 0.5)] * 3
