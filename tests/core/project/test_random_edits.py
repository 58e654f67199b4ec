"""Random edits, undos, updates and exports, held against the same edits made plainly to a list of rows."""

import random

import pytest

from namefold.core.cli.applying import with_recipe
from namefold.core.edits.facets import Facet, shown
from namefold.core.edits.step import Step
from namefold.core.exchange.recipes import recipe_of
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch
from namefold.core.project import editing
from namefold.core.project.project import Project
from namefold.core.project.updating import plan_update
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import load_source, read_sheet
from namefold.core.sheets.sheet import Edits, ReadOptions
from namefold.core.sheets.writing import write_sheet, write_table

TEXTS = ["", "a", " a ", "B", "a|B", "é|a|c", 'say "x", y', "two\nlines", "12"]


def lines(sheet):
    return [list(sheet.header), *map(list, zip(*sheet.columns, strict=True))]


def random_edit(rng, table, header, rows):
    """The step, and the header and rows that it should leave. The first column is never edited."""
    at, ids, new = rng.randrange(1, len(header)), table.column_ids, f"c{rng.getrandbits(24)}"
    row, text = rng.randrange(len(rows)), rng.choice(TEXTS)
    value, narrowed = rows[row][at], rng.random() < 0.5
    where = (Facet("values", ids[-1], (rows[row][-1],)),) if narrowed else ()
    within = {"rows": table.row_ids[shown(table, where)], "where": where} if narrowed else {}
    inside = [not narrowed or each[-1] == rows[row][-1] for each in rows]
    place = at + 1 if table.source.format == "text" else len(header)

    def cells(do, given, change):
        changed = [
            [*r[:at], change(r[at]) if hit else r[at], *r[at + 1 :]]
            for r, hit in zip(rows, inside, strict=True)
        ]
        return Step(do, (ids[at],), given, **within), header, changed

    def made(do, columns, given, headers, fill):
        longer = [
            [*r[:place], *(fill(r) if hit else [""] * len(headers)), *r[place:]]
            for r, hit in zip(rows, inside, strict=True)
        ]
        return Step(do, columns, given, **within), [*header[:place], *headers, *header[place:]], longer

    def ordered(step, order):
        return step, [header[c] for c in order], [[r[c] for c in order] for r in rows]

    others = [c for c in range(len(header)) if c != at]
    typed = [[*r[:at], text, *r[at + 1 :]] if n == row else r for n, r in enumerate(rows)]
    parted = [
        [*r[:at], part, *r[at + 1 :]]
        for r, hit in zip(rows, inside, strict=True)
        for part in ([p.strip() for p in r[at].split("|")] if hit and "|" in r[at] else [r[at]])
    ]
    plainly = {"pattern": False, "case": True, "whole": False}
    choices = [
        (
            Step(
                "type",
                (ids[at],),
                {"text": text, "as read": table.as_read(row, ids[at])},
                table.row_ids[[row]],
            ),
            header,
            typed,
        ),
        cells("trim", {}, lambda cell: " ".join(filter(None, cell.strip().split(" ")))),
        cells("case", {"to": "upper"}, str.upper),
        cells(
            "rename", {"values": {value: text}, "separator": ""}, lambda cell: text if cell == value else cell
        ),
        cells("replace", plainly | {"find": "a", "put": "aa"}, lambda cell: cell.replace("a", "aa")),
        made("add column", (ids[at],), {"header": new, "copy": True, "text": ""}, [new], lambda r: [r[at]]),
        made(
            "split column",
            (ids[at],),
            {"separator": "|", "headers": [new, new + "b"]},
            [new, new + "b"],
            lambda r: [part.strip() for part in r[at].partition("|")[::2]],
        ),
        (Step("rename column", (ids[at],), {"header": new}), [*header[:at], new, *header[at + 1 :]], rows),
        ordered(Step("move column", (ids[at], ids[0])), [0, at, *others[1:]]),
        (Step("split cells", (ids[at],), {"separator": "|"}, **within), header, parted),
    ]
    if len(header) > 3:
        choices.append(ordered(Step("remove columns", (ids[at],)), others))
    if len(rows) > 5:
        choices.append((Step("remove rows", rows=table.row_ids[[row]]), header, rows[:row] + rows[row + 1 :]))
    return rng.choice(choices)


@pytest.mark.parametrize(
    ("seed", "suffix"), [(0, ".csv"), (1, ".csv"), (2, ".csv"), (3, ".xlsx"), (4, ".xlsx")]
)
def test_the_table_its_export_and_its_recipe_agree_with_plain_edits(seed, suffix, tmp_path):
    rng = random.Random(seed)
    source = [["key", "p", "q", "r"], *([f"no. {n}", *rng.choices(TEXTS, k=3)] for n in range(12))]
    write_table(list(zip(*source, strict=True)), path := tmp_path / f"source{suffix}")
    sheet = read_sheet(load_source(path), ReadOptions(header_row=1))
    project = Project.create(
        tmp_path / "p.namefold", Inputs((Batch(sheet, ()),), Settings.for_preset("text"))
    )
    (batch_id,), expected = editing.batch_ids(project.workspace), [source]
    for _ in range(50):
        table, draw = project.workspace.setup.table(batch_id), rng.random()
        if draw < 0.7:
            step, header, rows = random_edit(rng, table, expected[-1][0], expected[-1][1:])
            if decision := editing.edit(project.workspace, batch_id, step):
                project.commit(decision)
                expected.append([header, *rows])
            assert expected[-1] == [header, *rows]
        elif draw < 0.8 and project.history.done:
            project.record(project.history.undone())
            project.update()
            expected.pop()
        elif draw < 0.85:
            project.close()
            project = Project.open(project.path)
        else:
            write_sheet(table.sheet, Edits(), out := tmp_path / f"out{suffix}")
            assert lines(read_sheet(load_source(out), sheet.options)) == expected[-1]
        assert lines(project.workspace.setup.table(batch_id).sheet) == expected[-1]

    (recipe := tmp_path / "recipe.json").write_bytes(recipe_of(project.workspace, 0))
    shuffled = [source[0], *rng.sample(source[1:], len(source) - 1)]
    write_table(list(zip(*shuffled, strict=True)), path)
    other = read_sheet(load_source(path), sheet.options)
    assert sorted(lines(with_recipe(other, recipe)[0][0].catalogue.batches[0].sheet)) == sorted(expected[-1])
    project.commit(plan_update(project.workspace, 0, other).decision)
    assert sorted(lines(project.workspace.setup.table(batch_id).sheet)) == sorted(expected[-1])
    project.close()
