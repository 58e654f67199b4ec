"""The report's account of how one field was grouped and checked, in words fit for an article."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from namefold.core.base.plurals import counted
from namefold.core.names.presets import load_preset
from namefold.core.review.questions.answers import Answered
from namefold.core.review.questions.question import Answer
from namefold.core.review.questions.sample import Sample, Verdict
from namefold.core.review.rulings import Seen
from namefold.core.review.state import State

SEEN_WORDS = {Seen.SINGLY: "Seen singly", Seen.IN_BULK: "Accepted in bulk", Seen.NEVER: "Never seen"}


def methods(state: State, release: str) -> str:
    return " ".join((*_grouping(state, release), *_review(state), *_sample(Sample.of(state))))


def seen_counts(state: State) -> dict[Seen, tuple[int, int, int]]:
    """Mentions, spellings and groups. A spelling or a group counts as its least seen mention does."""
    seen, mentions = state.rulings.seen, state.catalogue.mentions
    counts = [np.bincount(seen, minlength=len(Seen))]
    for of_mention in (mentions.spelling, state.groups.of_mention):
        least = np.full(of_mention.max() + 1, Seen.SINGLY.value, seen.dtype)
        np.minimum.at(least, of_mention, seen)
        counts.append(np.bincount(least, minlength=len(Seen)))
    return {how: (int(counts[0][how]), int(counts[1][how]), int(counts[2][how])) for how in SEEN_WORDS}


def _grouping(state: State, release: str) -> Iterator[str]:
    mentions, settings, batches = state.catalogue.mentions, state.inputs.settings, state.catalogue.batches
    found = " found by rule in the imprints," if any(batch.finding.extract for batch in batches) else ""
    yield (
        f"The {len(mentions):,} mentions of names,{found} in {counted(len(mentions.spellings), 'spelling')}, "
        f"were grouped with Namefold {release}, which builds on Anupam Basu's name-graph method."
    )
    yield f"Spellings were standardised with the preset “{load_preset(settings.preset).title}”."
    if state.kept:
        yield "The groups were kept from an earlier release, which made them by its own method."
    else:
        yield (
            "A fitted model gave each likely pair its chance of being one name, from an edit distance with "
            "weighted letters, the rarity of the words shared and not shared, and the pair's rivals."
        )
        linked = "Groups were formed by average linkage on those chances."
        yield "Groups were the connected components of the links." if settings.follow_every_link else linked
    if state.results.worth and not settings.follow_every_link:
        weighed = _listed([f"“{name}”" for name in state.results.worth])
        yield f"Namesakes were told apart by evidence, with weights learnt from the file, for {weighed}."
    suggested = state.curves and not state.curves.rough and state.curves.chosen == state.strictness
    chosen = ", as suggested by silhouette curves over samples of the spellings" if suggested else ""
    yield f"The strictness was {state.strictness} of 100{chosen}."
    if authority := state.inputs.authority:
        yield f"Groups were matched to the authority list {authority.sheet.source.name}."


def _review(state: State) -> Iterator[str]:
    if said := Counter(value["answer"] for value in Answered.of(state).values):
        kinds = _listed([f"{said[answer]:,} {answer}" for answer in Answer if said[answer]])
        taught = ", and the model was adjusted to the answers" if state.inputs.settings.lesson else ""
        yield (
            f"{counted(said.total(), 'question')}, chosen by the errors that an answer was expected to mend, "
            f"{'was' if said.total() == 1 else 'were'} answered ({kinds}){taught}."
        )
    counts = seen_counts(state)
    singly, in_bulk, never = (counted(counts[how][0], "was", "were") for how in SEEN_WORDS)
    yield (
        f"The result is {counted(len(state.groups), 'group')}. Of the mentions, {singly} judged singly, by "
        f"spelling or by group; {in_bulk} accepted in bulk; and {never} never seen."
    )


def _sample(sample: Sample) -> Iterator[str]:
    if not sample.judged:
        yield "No random sample was checked, so the rate of error is not known."
        return
    unsure = sample.count(Verdict.UNSURE)
    left_out = f"; {unsure:,} more could not be judged, and {'is' if unsure == 1 else 'are'} left out" * bool(
        unsure
    )
    yield (
        f"To measure the error, {counted(sample.judged, 'mention')} drawn at random "
        f"{'was' if sample.judged == 1 else 'were'} judged without sight of the model's chances{left_out}."
    )
    yield (
        f"Of these, {sample.rate(Verdict.WRONG_MERGE)} had been merged with another name, and "
        f"{sample.rate(Verdict.MISSED_VARIANT)} stood apart from a larger group of the same name "
        "(Clopper-Pearson intervals)."
    )
    yield "The second rate covers only the variants recognised among similar groups or by a search."
    if sample.outdated:
        yield "The groups were changed after the sample was begun; the rates are of the groups as checked."


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
