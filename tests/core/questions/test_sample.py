from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest

from namefold.core.exchange.methods import methods
from namefold.core.exchange.report import report
from namefold.core.network.links import find_network
from namefold.core.project import arranging
from namefold.core.review import commands
from namefold.core.review.questions.checking import Surroundings, mend
from namefold.core.review.questions.estimate import estimate
from namefold.core.review.questions.sample import Rate, Sample, Unit, Verdict


def check(user, verdict, mention=None, other=None, foreseen=None):
    sample = Sample.of(user.state)
    mention = sample.upcoming(1)[0] if mention is None else mention
    user.decide(sample.check(mention, verdict, other, foreseen))


@pytest.mark.parametrize(("found", "judged"), [(0, 50), (3, 100), (20, 20)])
def test_the_interval_is_the_exact_binomial_one(found, judged):
    rate = Rate.of(found, judged, 10**9)
    assert (rate.low, rate.high) == pytest.approx(tuple(binomtest(found, judged).proportion_ci()), abs=1e-6)


def test_checking_every_row_gives_the_rate_exactly():
    assert Rate.of(2, 40, 40)[1:] == pytest.approx((0.05, 0.05, 0.05))


def test_every_row_comes_up_once_and_checking_changes_no_group(asker, printers):
    user, before, drawn = asker.user, asker.user.shown(), []
    while len(upcoming := Sample.of(user.state).upcoming(1)):
        drawn.append(int(upcoming[0]))
        check(user, Verdict.WRONG_MERGE)
    assert sorted(drawn) == list(range(len(printers))) != drawn
    assert user.shown() == before
    assert Sample.of(user.state).narrowing == "Every mention has been checked."


def test_a_sample_outlasts_reopening_and_a_new_one_draws_other_rows(asker):
    user = asker.user
    first = Sample.of(user.state).upcoming(8).tolist()
    check(user, Verdict.RIGHT)
    user.reopen()
    assert Sample.of(user.state).upcoming(7).tolist() == first[1:]
    user.decide(Sample.of(user.state).start_again())
    assert Sample.of(user.state).judged == 0
    assert Sample.of(user.state).upcoming(8).tolist() != first


def test_the_rows_that_it_asks_for_do_narrow_the_interval(asker):
    sample = Sample.of(asker.user.state)
    verdicts = [Verdict.WRONG_MERGE] * 4 + [Verdict.RIGHT] * 96
    sample = replace(sample, checks=[sample.check(0, verdict).clauses[0] for verdict in verdicts])
    vars(sample)["rows"] = 50_000
    assert sample.narrowing == "About 120 more would narrow the rates to within ±3 points."
    rate = Rate.of(9, 220, 50_000)
    assert 0.025 < (rate.high - rate.low) / 2 <= 0.03


def test_a_missed_variant_is_offered_only_larger_groups_and_can_be_mended(strict):
    user = strict.user
    around, stray, main = (
        Surroundings(user.state),
        user.mentions("John Marshbanks")[0],
        user.group("John Marchbank"),
    )
    assert main in around.look_alikes(stray)
    assert user.group("John Marshbanks") not in around.look_alikes(user.mentions("John Marchbank")[0])
    assert around.search(stray, "COLT barn") == [user.group("Barnaby Colthurst")]
    check(user, Verdict.MISSED_VARIANT, stray, around.typical[main])
    assert not Sample.of(user.state).outdated
    user.decide(mend(Sample.of(user.state)))
    assert "John Marshbanks" in user.spellings("John Marchbank")
    assert mend(Sample.of(user.state)) is None
    assert "changed after the sample was begun" in methods(user.state, "2")


def test_a_wrong_merge_can_be_mended(asker_of):
    user = asker_of(strictness=0).user
    check(user, Verdict.WRONG_MERGE, user.mentions("John Marshbanks")[0], user.mentions("John Marchbank")[0])
    user.decide(mend(Sample.of(user.state)))
    assert user.spellings("John Marshbanks") == {"John Marshbanks"}


def test_a_sample_corrects_the_running_estimate(asker):
    before = estimate(asker.outlook)
    for _ in range(10):
        check(asker.user, Verdict.RIGHT, foreseen=before.foreseen / before.rows)
    assert estimate(asker.outlook).wrong < 0.8 * before.wrong


def test_the_report_cites_both_rates_and_leaves_out_the_unsure(asker):
    user = asker.user
    assert "the rate of error is not known" in methods(user.state, "2")
    for verdict in (Verdict.WRONG_MERGE, Verdict.UNSURE, *[Verdict.RIGHT] * 9):
        check(user, verdict)
    user.reopen()
    said = methods(user.state, "2")
    assert "10 mentions drawn at random were judged" in said
    assert "1 more could not be judged" in said
    assert "10.0% (95% interval 2.6% to 44.5%) had been merged" in said
    assert "0.0% (95% interval 0.0% to 30.8%) stood apart" in said
    assert "<bdi>2.6% to 44.5%</bdi>" in report(user.state).decode()


def test_the_report_counts_apart_what_was_seen_singly_in_bulk_and_never(asker, printers):
    user = asker.user
    user.decide(commands.accept(user.state, [user.group("Agnes Penhallow")]))
    user.decide(commands.accept(user.state, [user.group("Barnaby Colthurst"), user.group("Agnes Penhallow")]))
    said = methods(user.state, "2")
    assert "1 was judged singly, by spelling or by group; 7 were accepted in bulk" in said
    assert f"and {len(printers) - 8} were never seen" in said


def test_the_report_covers_every_field(asker, asker_of):
    other = asker_of([("Leith", 1600)]).user.state
    other = replace(other, inputs=replace(other.inputs, name="<Places>"))
    page = report(asker.user.state, others=[other]).decode()
    assert "<h2>Methods: name</h2>" in page
    assert "<h2>What was seen: &lt;Places&gt;</h2>" in page


def test_mended_rows_are_not_called_questions(asker_of):
    user = asker_of(strictness=0).user
    check(user, Verdict.WRONG_MERGE, user.mentions("John Marshbanks")[0], user.mentions("John Marchbank")[0])
    user.decide(mend(Sample.of(user.state)))
    said = methods(user.state, "2")
    assert "question" not in said
    assert "1 error found by sampling was corrected" in said


def test_a_new_sample_does_not_hide_the_earlier_one(asker):
    user = asker.user
    for verdict in (Verdict.WRONG_MERGE, Verdict.RIGHT):
        check(user, verdict)
    user.decide(Sample.of(user.state).start_again())
    check(user, Verdict.RIGHT)
    said = methods(user.state, "2")
    assert "earlier random sample of 2 mentions, 50.0%" in said
    assert "1 mention drawn at random was judged" in said


@pytest.mark.parametrize("release_2", [False, True])
def test_a_sample_ends_when_the_rows_change_and_keeps_its_interval(asker, batch_of, release_2):
    user = asker.user
    for verdict in (Verdict.WRONG_MERGE, *[Verdict.RIGHT] * 9):
        sample = Sample.of(user.state)
        decision = sample.check(sample.upcoming(1)[0], verdict)
        if release_2:
            del decision.clauses[0].value["among"], decision.clauses[0].value["rows"]
        user.decide(decision)
    assert Sample.of(user.state).judged == 10
    user.add(batch_of([("Ann Oake", 1700), ("Hugh Quill", 1701)]))
    check(user, Verdict.RIGHT)
    assert Sample.of(user.state).judged == 1
    user.project.commit(arranging.remove_batch(user.state, 0))
    said = methods(user.state, "2")
    assert f"of 10 mentions, 10.0% (95% interval {'0.3%' if release_2 else '2.6%'} to 44.5%)" in said
    assert "No later sample was judged" in said


def test_only_evidence_that_was_used_is_cited(asker):
    state, worth = asker.user.state, {"town": "Strong.", "shelf": "Not used, since no value recurs."}
    said = methods(replace(state, results=replace(state.results, worth=worth)), "2")
    assert "“town”" in said
    assert "shelf" not in said


def judge_all(user, unit, verdicts, links=None):
    drawn = []
    while len(upcoming := (sample := Sample.of(user.state, unit, links)).upcoming(1).ravel()):
        drawn.append({user.shown()[mention] for mention in upcoming})
        user.decide(sample.check(upcoming[0], verdicts[len(drawn) - 1], *upcoming[1:]))
    return drawn


def test_people_and_links_are_each_drawn_once_however_many_rows_they_have(begin):
    rows = [*[("Ann Lowe; Hugh Platt", 1600)] * 5, ("Ann Lowe; Joan Tapp", 1601), ("Z. Q.", 1602)]
    user, verdicts = begin(rows, split=";"), [Verdict.MISREAD, Verdict.RIGHT, Verdict.WRONG_MERGE]
    people = judge_all(user, Unit.PERSON, verdicts)
    assert sorted(map(min, people)) == ["Ann Lowe", "Hugh Platt", "Joan Tapp"]
    network = find_network(user.state)
    links = judge_all(user, Unit.LINK, verdicts, np.c_[network.a, network.b])
    assert sorted(map(sorted, links)) == [["Ann Lowe", "Hugh Platt"], ["Ann Lowe", "Joan Tapp"]]
    user.reopen()
    said = methods(user.state, "3")
    assert "3 people drawn at random" in said
    assert "33.3% (95% interval 33.3% to 33.3%) held the mentions of more than one person" in said
    assert "50.0% (95% interval 50.0% to 50.0%) rested on a misreading" in said
    assert Sample.of(user.state).judged == 0
