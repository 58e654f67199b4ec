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
from namefold.core.exchange.variants import STATUS_WORDS
from namefold.core.matching.letters.costs import ORDINARY_COST, built_in_costs
from namefold.core.names.presets import load_preset
from namefold.core.review.groups import Status
from namefold.core.review.state import State
from namefold.core.sheets.sheet import Sheet
from namefold.resources import FOLDER

_LARGEST_GROUPS = 20
Row = Sequence[object]


def report(state: State, progress: Progress = silent) -> bytes:
    release = version("namefold")
    sections = []
    for heading, body in _sections(state, release):
        progress("Writing the report", 0.5)
        sections.append(f"<h2>{heading}</h2>\n{body}")
    page = Template((FOLDER / "report.html").read_text("utf-8"))
    return page.substitute(
        title=escape(state.catalogue.batches[0].sheet.source.name),
        version=escape(release),
        date=date.today().isoformat(),
        sections="\n".join(sections),
    ).encode()


def _sections(state: State, release: str) -> Iterator[tuple[str, str]]:
    yield "Methods", f"<p>{escape(_methods(state, release))}</p>"
    for batch in state.catalogue.batches:
        name = batch.sheet.column_name
        columns = [
            ("Name columns", ", ".join(map(name, batch.name_columns))),
            ("Year column", "none" if batch.year_column is None else name(batch.year_column)),
            ("Between several names in a cell", " ".join(batch.finding.separators)),
        ]
        yield "Source", _facts([*_file_facts(batch.sheet), *columns])
    if authority := state.inputs.authority:
        yield "Authority list", _facts(_file_facts(authority.sheet))
    yield "Counts", _facts(_counts(state))
    yield "Groups with most spellings", _largest_groups(state)
    yield "Settings", _facts(_settings(state))
    if (curves := state.curves) and not curves.rough:
        plot = _plot(curves.strictness, curves.samples, state.strictness, "Strictness", "Silhouette")
        caption = (
            "The higher the silhouette, the more clearly the groups stand apart. Thin lines are samples, the "
            f"thick one their mean. They suggested {curves.chosen}; the dashed line is the strictness used."
        )
        yield "Choice of strictness", f"{plot}<p>{caption}</p>"
    if themes := state.themes:
        facts = [("Columns", themes.column), ("Themes", len(themes.names)), *vars(themes.settings).items()]
        body = _facts((key.replace("_", " ").capitalize(), value) for key, value in facts)
        if (scores := themes.curves) and scores.samples.size:
            body += _plot(scores.k, scores.samples, scores.chosen, "Number of themes", themes.settings.metric)
        yield "Themes", body
    costs = state.inputs.settings.costs
    swaps = [(f"{a} ↔ {b}" if b else f"add or drop {a}", f"{cost:g}") for a, b, cost in costs.swaps]
    swaps += [("exchange neighbours", f"{costs.exchange:g}"), ("double a letter", f"{costs.doubled:g}")]
    items = "".join(f"<li><span>{escape(swap)}</span> {cost}</li>" for swap, cost in swaps)
    rest = f"Any other change of one letter costs {ORDINARY_COST:g}. A $ marks the end of a word."
    yield "Cost table", f'<ul class="costs">{items}</ul><p>{rest}</p>'


def _methods(state: State, release: str) -> str:
    mentions, groups, settings = state.catalogue.mentions, state.groups, state.inputs.settings
    status = np.bincount(groups.status, minlength=len(Status))
    joining = (
        "Groups were the connected components of those links."
        if settings.follow_every_link
        else "Links were joined cheapest first, refusing any that brought conflicting names together."
    )
    suggested = state.curves and not state.curves.rough and state.curves.chosen == state.strictness
    chosen = ", as suggested by silhouette curves over samples of the spellings" if suggested else ""
    authority = state.inputs.authority
    matched = (
        f" Groups were matched to the authority list {authority.sheet.source.name}." if authority else ""
    )
    return (
        f"The {len(mentions):,} mentions of names, in {len(mentions.spellings):,} spellings, were grouped "
        f"with Namefold {release}, which follows Anupam Basu's name-graph method. Spellings were "
        f"standardised with the preset “{load_preset(settings.preset).title}” and linked by an edit distance "
        f"weighted with the cost table below. {joining} The strictness was {state.strictness} of 100"
        f"{chosen}.{matched} This gave {counted(len(groups), 'group')}. In review, "
        f"{counted(status[Status.SAME], 'was', 'were')} accepted and {status[Status.UNSURE]:,} marked "
        f"unsure; {counted(status[Status.TO_REVIEW], 'remains', 'remain')} unreviewed, and the rest "
        "have one spelling each."
    )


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


def _counts(state: State) -> Iterator[Row]:
    groups = state.groups
    yield "Mentions", f"{len(state.catalogue.mentions):,}"
    yield "Spellings", f"{len(state.catalogue.mentions.spellings):,}"
    yield "Groups", f"{len(groups):,}"
    for status, word in STATUS_WORDS.items():
        chosen = groups.status == status
        yield (
            f"Groups marked “{word}”",
            f"{chosen.sum():,}, with {counted(groups.size[chosen].sum(), 'mention')}",
        )
    yield "Decisions in force", f"{len(state.inputs.history.standing):,}"


def _settings(state: State) -> Iterator[Row]:
    settings = state.inputs.settings
    preset = load_preset(settings.preset)
    yield "Preset", f"{preset.title} ({preset.name})"
    yield "Strictness", state.strictness
    yield "Follow every link", "yes" if settings.follow_every_link else "no"
    yield "Cost table", "the preset's own" if settings.costs == built_in_costs(preset.costs) else "changed"
    yield "Words that count as the same", "; ".join(map(" = ".join, settings.equivalents))
    yield "Words ignored", "; ".join(settings.ignored)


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
