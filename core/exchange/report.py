"""A self-contained HTML page from which the work can be cited and repeated."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from html import escape
from importlib.metadata import version
from string import Template

import numpy as np

from namefold.core.base.arrays import Floats, Ints
from namefold.core.base.plurals import counted
from namefold.core.base.progress import Progress, silent
from namefold.core.exchange.joined import unlinked_rows
from namefold.core.exchange.methods import SEEN_WORDS, edits_made, methods, seen_counts
from namefold.core.exchange.variants import STATUS_WORDS
from namefold.core.matching.letters.costs import ORDINARY_COST, built_in_costs
from namefold.core.mentions.batch import Batch
from namefold.core.mentions.meanings import sentences
from namefold.core.names.presets import load_preset
from namefold.core.review.groups import Status
from namefold.core.review.links.standing import RowLinks
from namefold.core.review.questions.sample import Sample, Unit
from namefold.core.review.standing import head_count
from namefold.core.review.state import State
from namefold.core.sheets.sheet import Sheet
from namefold.resources import FOLDER

_LARGEST_GROUPS = 20
Row = Sequence[object]


def report(state: State, progress: Progress = silent, others: Sequence[State] = ()) -> bytes:
    """`others` are the project's other fields."""
    release, states = version("namefold"), (state, *others)

    def titled(heading: str, field: State) -> str:
        return f"{heading}: {field.inputs.name}" if others else heading

    parts = [(titled("Methods", each), f"<p>{escape(methods(each, release))}</p>") for each in states]
    parts += [("Source", _facts(_file_facts(batch.sheet))) for batch in state.catalogue.batches]
    if edits := edits_made(state):
        parts.append(("Edits", f"<ol>{''.join(f'<li>{escape(each)}</li>' for each in edits)}</ol>"))
    for done, each in enumerate(states):
        progress("Writing the report", done / len(states))
        parts += [(titled(heading, each), body) for heading, body in _sections(each)]
    if themes := state.themes:
        facts = [("Columns", themes.column), ("Themes", len(themes.names)), *vars(themes.settings).items()]
        body = _facts((key.replace("_", " ").capitalize(), value) for key, value in facts)
        if (scores := themes.curves) and scores.samples.size:
            body += _plot(scores.k, scores.samples, scores.chosen, "Number of themes", themes.settings.metric)
        parts.append(("Themes", body))
    page = Template((FOLDER / "report.html").read_text("utf-8"))
    return page.substitute(
        title=escape(state.catalogue.batches[0].sheet.source.name),
        version=escape(release),
        date=date.today().isoformat(),
        sections="\n".join(f"<h2>{escape(heading)}</h2>\n{body}" for heading, body in parts),
    ).encode()


def _sections(state: State) -> Iterator[tuple[str, str]]:
    for sample in (Sample.of(state, unit) for unit in Unit):
        if sample.checks:
            yield f"Checked sample of {sample.unit.count_of(len(sample.checks))}", _sample(sample)
    if links := state.row_links:
        yield "Counts", _facts(_link_counts(links))
    else:
        yield "What was seen", _seen(state)
        yield "Counts", _facts(_counts(state))
        yield "Groups with most spellings", _largest_groups(state)
    yield "Columns", "".join(_facts(_columns(b)) for b in state.catalogue.batches if b.name_columns)
    if state.results.worth:
        yield "What the evidence was worth", _facts(state.results.worth.items())
    if authority := state.inputs.authority:
        yield "Authority list", _facts(_file_facts(authority.sheet))
    yield "Settings", _facts(_settings(state))
    if (curves := state.curves) and not curves.rough:
        plot = _plot(curves.strictness, curves.samples, state.strictness, "Strictness", "Silhouette")
        caption = (
            "The higher the silhouette, the more clearly the groups stand apart. Thin lines are samples, the "
            f"thick one their mean. They suggested {curves.chosen}; the dashed line is the strictness used."
        )
        yield "Choice of strictness", f"{plot}<p>{caption}</p>"
    costs = state.inputs.settings.costs
    swaps = [(f"{a} ↔ {b}" if b else f"add or drop {a}", f"{cost:g}") for a, b, cost in costs.swaps]
    swaps += [("exchange neighbours", f"{costs.exchange:g}"), ("double a letter", f"{costs.doubled:g}")]
    items = "".join(f"<li><span>{escape(swap)}</span> {cost}</li>" for swap, cost in swaps)
    rest = f"Any other change of one letter costs {ORDINARY_COST:g}. A $ marks the end of a word."
    yield "Cost table", f'<ul class="costs">{items}</ul><p>{rest}</p>'


def _sample(sample: Sample) -> str:
    rows = [_row("th", ("", "Found", "Of", "Rate", "95% interval"))]
    for verdict, (words, _) in sample.findings.items():
        found, share, low, high = sample.rate(verdict)
        rate = f"{share:.1%}" if sample.judged else ""
        rows.append(_row("td", (words, f"{found:,}", f"{sample.judged:,}", rate, f"{low:.1%} to {high:.1%}")))
    earlier = " The methods give the rates of the earlier samples." * bool(sample.earlier)
    return f"<table>{''.join(rows)}</table><p>{escape(sample.narrowing + earlier)}</p>"


def _seen(state: State) -> str:
    rows = [
        _row("td", (SEEN_WORDS[how], *(f"{count:,}" for count in counts)))
        for how, counts in seen_counts(state).items()
    ]
    note = (
        "A spelling or a group counts as its least seen mention does. An answer vouches for "
        "the spellings that its question showed; one from a table, for the two that it compares."
    )
    return f"<table>{_row('th', ('', 'Mentions', 'Spellings', 'Groups'))}{''.join(rows)}</table><p>{note}</p>"


def _columns(batch: Batch) -> Iterator[Row]:
    name = batch.sheet.column_name
    yield "File", batch.sheet.source.name
    yield "Name columns", ", ".join(map(name, batch.name_columns))
    yield "Forename columns", ", ".join(map(name, batch.forename_columns))
    yield "Names found in", "imprints" if batch.finding.extract else ""
    yield "A widow or heirs count as the person", "yes" if batch.finding.relations_count else ""
    yield "Between several names in a cell", " ".join(batch.finding.separators)
    yield "Ditto marks", "read as the cell above" if batch.dittos else ""
    yield "Year column", "none" if batch.year_column is None else name(batch.year_column)
    yield "Record column", "" if batch.record_column is None else name(batch.record_column)
    yield "What the columns mean", " ".join(line.strip().rstrip(".") + "." for line in sentences(batch))


def _file_facts(sheet: Sheet) -> list[Row]:
    options = sheet.options
    separator = {None: "", "": "none", "\t": "tab", " ": "space"}.get(options.delimiter, options.delimiter)
    return [
        ("File", sheet.source.name),
        ("SHA-256", hashlib.sha256(sheet.source.data).hexdigest()),
        ("Sheet", options.sheet),
        ("Encoding", options.encoding),
        ("Separator", separator),
        ("Header row", options.header_row or "none"),
        ("Rows", f"{sheet.row_count:,}"),
    ]


def _link_counts(links: RowLinks) -> Iterator[Row]:
    first, second = (batch.sheet for batch in links.catalogue.batches)
    linked = int(links.linked.sum())
    yield "Links", f"{linked:,}"
    yield "Of them, confirmed by hand", f"{int(links.confirmed.sum()):,}"
    yield f"Rows of {first.source.name} without a link", f"{first.row_count - linked:,}"
    yield f"Rows of {second.source.name} without a link", f"{len(unlinked_rows(links)):,}"


def _counts(state: State) -> Iterator[Row]:
    groups = state.groups
    yield "Mentions", f"{len(state.catalogue.mentions):,}"
    yield "Spellings", f"{len(state.catalogue.mentions.spellings):,}"
    yield "Groups", f"{len(groups):,}"
    if heads := head_count(state):
        yield "The groups stand for", heads
    for status, word in STATUS_WORDS.items():
        chosen = groups.status == status
        yield (
            f"Groups marked “{word}”",
            f"{chosen.sum():,}, with {counted(groups.size[chosen].sum(), 'mention')}",
        )
    yield "Decisions in force", f"{len(state.rulings.decisions):,}"


def _settings(state: State) -> Iterator[Row]:
    settings = state.inputs.settings
    preset = load_preset(settings.preset)
    yield "Preset", f"{preset.title} ({preset.name})"
    yield "Strictness", state.strictness
    yield "Follow every link", "yes" if settings.follow_every_link else "no"
    yield "Cost table", "the preset's own" if settings.costs == built_in_costs(preset.costs) else "changed"
    yield "Words that count as the same", "; ".join(map(" = ".join, settings.equivalents))
    yield "Words ignored", "; ".join(settings.ignored)
    yield "Built-in words switched off", "; ".join(settings.switched_off)
    yield (
        "Languages",
        "chosen from the data" if settings.packs is None else ", ".join(settings.packs) or "none",
    )
    yield "Own language packs", ", ".join(name for name, _ in settings.own_packs)
    yield "Standard names written as", settings.name_style


def _largest_groups(state: State) -> str:
    groups = state.groups
    rows = [
        _row(
            "td",
            (groups.name(g), groups.id[g], groups.spelling_count[g], groups.size[g], STATUS_WORDS[status]),
        )
        for g in np.lexsort((groups.id, -groups.spelling_count))[:_LARGEST_GROUPS].tolist()
        for status in [Status(groups.status[g])]
    ]
    header = _row("th", ("Standard name", "Group", "Spellings", "Mentions", "Status"))
    return f"<table>{header}{''.join(rows)}</table>"


def _row(tag: str, cells: Row) -> str:
    return "<tr>" + "".join(f"<{tag}><bdi>{escape(str(cell))}</bdi></{tag}>" for cell in cells) + "</tr>\n"


def _facts(facts: Iterable[Row]) -> str:
    return (
        '<table class="facts">' + "".join(_row("td", f) for f in facts if f[1] not in (None, "")) + "</table>"
    )


def _plot(x: Ints, samples: Floats, chosen: int, x_label: str, y_label: str) -> str:
    samples = np.nan_to_num(samples)
    left, right = min(int(x.min()), chosen), max(int(x.max()), chosen)
    low, high = float(samples.min()), float(samples.max())

    def across(value: float) -> float:
        return 70 + 550 * (value - left) / (right - left or 1)

    def up(value: float) -> float:
        return 190 - 175 * (value - low) / (high - low or 1)

    def line(scores: Floats, kind: str) -> str:
        points = " ".join(f"{across(a):.1f},{up(b):.1f}" for a, b in zip(x, scores, strict=True))
        return f'<polyline class="{kind}" points="{points}"/>'

    def text(a: float, b: float, words: object, anchor: str = "middle") -> str:
        return f'<text x="{a:.0f}" y="{b:.0f}" text-anchor="{anchor}">{escape(str(words))}</text>'

    parts = [
        '<path class="axis" d="M70 10V200H625"/>',
        *(line(sample, "sample") for sample in samples),
        line(samples.mean(axis=0), "mean"),
        f'<path class="chosen" d="M{across(chosen):.1f} 10V200"/>',
        *(
            text(across(tick), 216, tick)
            for tick in np.unique(np.linspace(left, right, 6).round().astype(int))
        ),
        *(text(64, up(tick) + 4, f"{tick:.3g}", "end") for tick in np.linspace(low, high, 3)),
        text(345, 236, x_label),
        f'<g transform="rotate(-90)">{text(-105, 14, y_label.capitalize())}</g>',
    ]
    label = f"Curves by {x_label.lower()}"
    return f'<svg viewBox="0 0 640 242" role="img" aria-label="{label}">{"".join(parts)}</svg>'
