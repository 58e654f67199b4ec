"""The report's account of how one field was grouped and checked, in words fit for an article."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from namefold.core.base.plurals import counted
from namefold.core.edits.differences import Difference
from namefold.core.edits.table import Table
from namefold.core.mentions.pairing import Pairing
from namefold.core.names.presets import load_preset
from namefold.core.review.decisions import Kind
from namefold.core.review.groups import Status
from namefold.core.review.history import LEARN
from namefold.core.review.links.standing import RowLinks
from namefold.core.review.questions.checking import FROM_THE_SAMPLE
from namefold.core.review.questions.question import Answer
from namefold.core.review.questions.sample import Sample, Unit, Verdict
from namefold.core.review.rulings import Seen
from namefold.core.review.state import State

SEEN_WORDS = {Seen.SINGLY: "Seen singly", Seen.IN_BULK: "Accepted in bulk", Seen.NEVER: "Never seen"}


def methods(state: State, release: str) -> str:
    return " ".join(
        (
            *_editing(state),
            *(_linking(state, state.row_links, release) if state.row_links else _grouping(state, release)),
            *(() if state.row_links else _review(state)),
            *_samples([Sample.of(state, unit) for unit in Unit]),
        )
    )


def seen_counts(state: State) -> dict[Seen, tuple[int, int, int]]:
    """Mentions, spellings and groups. A spelling or a group counts as its least seen mention does."""
    seen, mentions = state.rulings.seen, state.catalogue.mentions
    counts = [np.bincount(seen, minlength=len(Seen))]
    for of_mention in (mentions.spelling, state.groups.of_mention):
        least = np.full(of_mention.max() + 1, Seen.SINGLY.value, seen.dtype)
        np.minimum.at(least, of_mention, seen)
        counts.append(np.bincount(least, minlength=len(Seen)))
    return {how: (int(counts[0][how]), int(counts[1][how]), int(counts[2][how])) for how in SEEN_WORDS}


def edits_made(state: State) -> list[str]:
    """In words, oldest first."""
    return [each.label for each in state.inputs.history.standing if each.verb in ("edit", "recipe")]


def _editing(state: State) -> Iterator[str]:
    sheets = [batch.sheet for batch in state.catalogue.batches if batch.sheet.origin]
    for sheet in sheets:
        counts = Difference.between(Table.of(sheet.as_read), Table.back_from(sheet)).counts
        yield from [f"{sheet.source.name} was first edited: {_listed(counts)}."] if counts else []


def _grouping(state: State, release: str) -> Iterator[str]:
    mentions, settings, batches = state.catalogue.mentions, state.inputs.settings, state.catalogue.batches
    found = ""
    if any(batch.finding.extract for batch in batches):
        marked = " or marked by hand" if state.inputs.markings else ""
        found = f" found in the imprints by rule{marked},"
    program = "an earlier release of Namefold" if state.kept else f"Namefold {release}"
    yield (
        f"The {counted(len(mentions), 'mention')} of names,{found} in "
        f"{counted(len(mentions.spellings), 'spelling')}, {'was' if len(mentions) == 1 else 'were'} grouped "
        f"with {program}, which builds on Anupam Basu's name-graph method."
    )
    yield f"Spellings were standardised with the preset “{load_preset(settings.preset).title}”."
    if state.kept:
        yield f"That release made the groups by its own method, and Namefold {release} kept them."
    else:
        yield (
            "A fitted model gave each likely pair its chance of being one name, from an edit distance with "
            "weighted letters, the rarity of the words shared and not shared, and the pair's rivals."
        )
        linked = "Groups were formed by average linkage on those chances."
        yield "Groups were the connected components of the links." if settings.follow_every_link else linked
    used = [f"“{name}”" for name, worth in state.results.worth.items() if not worth.startswith("Not used")]
    if used and not settings.follow_every_link:
        yield f"The evidence of {_listed(used)} was weighed with the spellings."
    suggested = state.curves and not state.curves.rough and state.curves.chosen == state.strictness
    chosen = ", which silhouette curves over samples of the spellings suggested" if suggested else ""
    yield f"The strictness was {state.strictness} of 100{chosen}."
    if authority := state.inputs.authority:
        matched = counted(sum(m.sure and bool(m.entry) for m in state.groups.matches.values()), "group")
        yield f"The authority list {authority.sheet.source.name} gave an entry to {matched}."


def _linking(state: State, links: RowLinks, release: str) -> Iterator[str]:
    pairing = Pairing.of(state.catalogue.batches)
    first, second = (file.sheet.source.name for file in pairing.files)
    yield f"The rows of {first} were linked to those of {second}, {pairing.kind}, with Namefold {release}."
    compared = _listed(["the names", *(f"“{pairing.name_of(pair)}”" for pair in pairing.pairs)])
    yield (
        f"Each likely pair was given odds from {compared}, by a fitted model together with a Fellegi–Sunter "
        "model estimated from the two files without labels."
    )
    if all(file.household is not None for file in pairing.files):
        yield "In a second pass, the links of housemates were evidence for the rest."
    yield (
        "Rival pairs shared the chance, and a row was linked to its likeliest candidate if that had "
        f"{state.strictness}% or more."
    )
    confirmed = int(links.confirmed.sum())
    yield f"In the result, {links.summary}; {counted(confirmed, 'link was', 'links were')} confirmed by hand."


def _review(state: State) -> Iterator[str]:
    asked = [(decision, clause) for decision, clause in state.rulings.clauses if clause.kind is Kind.ASKED]
    # A question that was answered again counts once, and a mended row of a sample was no question.
    latest = {
        frozenset(clause.parts[:2]): clause.value["answer"]
        for decision, clause in asked
        if decision.arguments.get("file") != FROM_THE_SAMPLE
        and clause.value["answer"] not in (Answer.MIXTURE, Answer.OTHER_MIXTURE)
    }
    if said := Counter(latest.values()):
        kinds = _listed([f"{said[answer]:,} {answer}" for answer in Answer if said[answer]])
        adjusted = any(each.verb in (LEARN, "follow answers") for each in state.inputs.history.standing)
        taught = ", and like cases were adjusted to the answers" * adjusted
        yield (
            f"{counted(said.total(), 'question')}, chosen by the errors that an answer was expected to mend, "
            f"{'was' if said.total() == 1 else 'were'} answered ({kinds}){taught}."
        )
    if mended := sum(decision.arguments.get("file") == FROM_THE_SAMPLE for decision, _ in asked):
        yield f"{counted(mended, 'error')} found by sampling {'was' if mended == 1 else 'were'} corrected."
    counts = seen_counts(state)
    nameless = int((state.groups.status == Status.NOT_A_NAME).sum())
    besides = f", besides {nameless:,} that {'names' if nameless == 1 else 'name'} nobody" if nameless else ""
    sampled = ", unless in a sample" if any(c.kind is Kind.CHECKED for _, c in state.rulings.clauses) else ""
    singly, in_bulk, never = (counted(counts[how][0], "was", "were") for how in SEEN_WORDS)
    yield (
        f"The result is {counted(len(state.groups) - nameless, 'group')}{besides}. Of the mentions, "
        f"{singly} judged singly, by spelling or by group; {in_bulk} accepted in bulk; "
        f"and {never} never seen{sampled}."
    )


def _samples(samples: Sequence[Sample]) -> Iterator[str]:
    """Every sample is told of, or one could draw until the rates looked good."""
    if not (drawn := [sample for sample in samples if sample.judged or sample.earlier]):
        yield "No random sample was judged, so the rate of error is not known."
        return
    for sample in drawn:
        for each in (earlier := sample.earlier):
            yield f"In an earlier random sample of {each.unit.count_of(each.judged)}, {_rates(each)}."
        yield from _sample(sample) if sample.judged else ["No later sample was judged."]
        if changed := [each for each in earlier if each.outdated]:
            which = "The earlier rates" if changed == earlier else "Some of the earlier rates"
            yield f"{which} are of rows or groups that have since changed."
    yield "The intervals are Clopper and Pearson's, less what those judged rule out."
    if any(sample.unit is Unit.ROW for sample in drawn):
        yield "The rate of missed links covers only those recognised among the candidates or by a search."
    elif any(Verdict.MISSED_VARIANT in sample.findings for sample in drawn):
        yield "The rate of variants apart covers only those recognised among similar groups or by a search."


def _sample(sample: Sample) -> Iterator[str]:
    unsure = sample.count(Verdict.UNSURE)
    left_out = f"; {unsure:,} more could not be judged, and {'is' if unsure == 1 else 'are'} left out" * bool(
        unsure
    )
    yield (
        f"To measure the error, {sample.unit.count_of(sample.judged)} drawn at random "
        f"{'was' if sample.judged == 1 else 'were'} judged without sight of the model's chances{left_out}."
    )
    yield f"Of these, {_rates(sample)}."
    if sample.outdated:
        yield "The groups were changed after the sample was begun; the rates are of the groups as checked."


def _rates(sample: Sample) -> str:
    *first, last = (f"{sample.rate(verdict)} {each.said}" for verdict, each in sample.findings.items())
    return ", ".join([*first, f"and {last}" if first else last])


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
