"""What answers mend. Usage: python tests/benchmarks/questions.py SHARED_FOLDER

answers: the labels answer four lots of 50 questions, as the command line asks them; then again with one
answer in twenty wrong.
sample: 100 seeded samples of 200 rows a set, judged by the labels.
It takes about four minutes, and fails if a target is missed.
"""

import argparse
import random
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).parent.parent / "fitting"))

from labelled_fields import FULLY_LABELLED, LabelledField

from namefold.core.cli.questions import after_replies
from namefold.core.exchange.answers import Reply
from namefold.core.review.questions.checking import Surroundings
from namefold.core.review.questions.estimate import estimate
from namefold.core.review.questions.outlook import Outlook
from namefold.core.review.questions.question import Answer
from namefold.core.review.questions.recalling import Asked
from namefold.core.review.questions.sample import Sample, Verdict
from namefold.core.review.questions.survey import Survey

LOTS, LOT, SLIPS = 4, 50, 20
RUNS, SAMPLE = 100, 200


def answered(field, slips=False, seed=0):
    """The state after 200 answers."""
    state, replies, chance = field.state, [], random.Random(seed)
    for _ in range(LOTS):
        start = len(replies)
        for question in Outlook(Survey(state), state).lot(LOT):
            if len(replies) % SLIPS == 0:
                slip = len(replies) + chance.randrange(SLIPS)
            asked = Asked(question.typical, question.other.typical, question.ask)
            one, other = field.label[[asked.one, asked.other]]
            same = (one == other) != (slips and len(replies) == slip)
            said = Answer.UNSURE if not (one and other) else Answer.SAME if same else Answer.DIFFERENT
            replies.append(Reply(asked, said))
        state = after_replies(state, replies[start:])
    return state


def estimated(field, state):
    """The running estimate, and the truth."""
    merged, missed, _ = field.mistakes(state)
    return estimate(Outlook(Survey(state), state)).wrong, int((merged | missed).sum())


def answers(fields):
    print("| Set | F1 | After | Error removed | With slips | Wrong rows: estimate, truth | After |")
    print("|---|---|---|---|---|---|---|")
    removed, close = [], []
    for field in fields:
        states = answered(field), answered(field, slips=True)
        rows = estimated(field, field.state), estimated(field, states[0])
        before, after = field.f1(field.state), np.array([field.f1(state) for state in states])
        removed.append((after - before) / (1 - before))
        close.append(all(truth / 2 <= guess <= truth * 2 for guess, truth in rows))
        cells = [f"{before:.3f}", f"{after[0]:.3f}", *(f"{share:.0%}" for share in removed[-1])]
        print(
            "|",
            " | ".join([field.name, *cells, *(f"{guess:,.0f}, {truth:,}" for guess, truth in rows)]),
            "|",
            flush=True,
        )
    right, slipping = np.mean(removed, axis=0)
    print(f"\nMean error removed: {right:.1%}, and {slipping:.1%} with wrong answers.")
    print(
        f"The estimate is within a factor of two, before and after, on {sum(close)} of {len(close)} sets.\n"
    )
    return right >= 0.3 and min(each[0] for each in removed) >= 0 and slipping > 0 and sum(close) >= 3


def samples(fields):
    """The judge knows every name. The last column is how many missed variants need no search to be found."""
    print("| Set | Wrong merges | Runs that hold it | Missed variants | Runs that hold it | Shown |")
    print("|---|---|---|---|---|---|")
    held = []
    for field in fields:
        merged, missed, largest = field.mistakes(field.state)
        truth, hits = {Verdict.WRONG_MERGE: merged.mean(), Verdict.MISSED_VARIANT: missed.mean()}, []
        for run in range(RUNS):
            sample, checks = Sample(field.state, run, []), []
            for mention in sample.upcoming(SAMPLE).tolist():
                verdict = (
                    Verdict.WRONG_MERGE
                    if merged[mention]
                    else Verdict.MISSED_VARIANT
                    if missed[mention]
                    else Verdict.RIGHT
                )
                checks += sample.check(mention, verdict).clauses
            rates = {verdict: replace(sample, checks=checks).rate(verdict) for verdict in truth}
            hits.append(
                [rates[verdict].low <= share <= rates[verdict].high for verdict, share in truth.items()]
            )
        held += np.sum(hits, axis=0).tolist()
        around, some = (
            Surroundings(field.state),
            np.random.default_rng(0).permutation(np.flatnonzero(missed))[:200],
        )
        shown = np.mean([largest[mention] in around.look_alikes(mention) for mention in some.tolist()])
        print(
            f"| {field.name} | {merged.mean():.1%} | {held[-2]} |",
            f"{missed.mean():.1%} | {held[-1]} | {shown:.0%} |",
        )
    return min(held) >= 0.9 * RUNS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--only", choices=["answers", "sample"])
    args = parser.parse_args()
    fields = [LabelledField.read(args.shared, name) for name in FULLY_LABELLED]
    met = [args.only == "sample" or answers(fields), args.only == "answers" or samples(fields)]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
