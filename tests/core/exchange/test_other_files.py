import hashlib
import io
import json
import re
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from namefold.core.exchange.change_log import change_log
from namefold.core.exchange.graphml import graphml
from namefold.core.exchange.openrefine import openrefine_operations
from namefold.core.exchange.plan import Choices, plan_export
from namefold.core.exchange.report import report
from namefold.core.matching.settings import Settings
from namefold.core.matching.strictness import StrictnessCurves
from namefold.core.project.pipeline import derive
from namefold.core.review import commands
from namefold.core.review.state import Inputs

MARKUP = "<script>Ann & Co\x0b</script>"
ROWS = [
    ("John Wolfe", 1580),
    ("John Wolfe", 1581),
    ("Iohn VVolfe", 1585),
    ("John Wolfe", 1690),
    (MARKUP, 1600),
]


@pytest.fixture
def state(batch_of):
    """The last John Wolfe has been split off as a namesake."""
    state = derive(Inputs((batch_of(ROWS),), Settings.for_preset("early-modern")))
    for command, row, value in ((commands.split_at, 0, 1650), (commands.rename, 3, "John Wolfe II")):
        decision = command(state, int(state.groups.of_mention[row]), value)
        state = derive(replace(state.inputs, history=state.inputs.history.then(decision)), state)
    return state


@pytest.mark.parametrize("in_place", [False, True])
def test_the_change_log_has_each_changed_name_by_its_spreadsheet_row(state, in_place):
    assert list(zip(*change_log(plan_export(state, Choices(replace=in_place))), strict=True)) == [
        ("row", "column", "before", "after"),
        ("4", "name", "Iohn VVolfe", "John Wolfe"),
        ("5", "name", "John Wolfe", "John Wolfe II"),
    ]


def test_openrefine_edits_by_spelling_and_picks_out_a_namesake_by_row(state):
    (operation,) = json.loads(openrefine_operations(plan_export(state, Choices(replace=True))))
    assert (operation["op"], operation["columnName"]) == ("core/mass-edit", "name")
    assert '"|3|".contains' in operation["expression"]
    edits = {edit["to"]: edit["from"] for edit in operation["edits"]}
    assert edits == {"John Wolfe": ["Iohn VVolfe"], "John Wolfe II": ["3:John Wolfe"]}


def test_openrefine_adds_each_column_before_it_fills_it(state):
    operations = json.loads(openrefine_operations(plan_export(state, Choices())))
    assert [(step["op"], step.get("newColumnName") or step["columnName"]) for step in operations] == [
        ("core/column-addition", "name (standard)"),
        ("core/mass-edit", "name (standard)"),
        ("core/column-addition", "name (group)"),
        ("core/mass-edit", "name (group)"),
    ]


def test_the_graph_has_counts_on_its_nodes_and_costs_on_its_edges(state):
    graph = nx.read_graphml(io.BytesIO(graphml(state)))
    graph = nx.relabel_nodes(graph, dict(graph.nodes(data="label")))
    assert dict(graph.nodes(data="count")) == {
        "John Wolfe": 3,
        "Iohn VVolfe": 1,
        MARKUP.replace("\x0b", " "): 1,
    }
    assert graph.nodes["Iohn VVolfe"]["standard"] == "John Wolfe"
    assert graph.number_of_edges() == 1
    assert 0 <= graph.edges["John Wolfe", "Iohn VVolfe"]["cost"] < 0.3


def test_the_report_stands_alone_and_keeps_text_as_text(state):
    curves = StrictnessCurves(np.array([0, 50, 100]), np.array([[0.1, 0.4, 0.2], [0.1, 0.5, 0.3]]), 50)
    page = report(replace(state, results=replace(state.results, curves=curves))).decode()
    assert hashlib.sha256(state.catalogue.batches[0].sheet.source.data).hexdigest() in page
    assert "The 5 mentions of names, in 3 spellings" in page
    assert "vv ↔ w" in page
    assert page.count("<polyline") == 3
    assert "&lt;script&gt;Ann &amp; Co" in page
    assert not re.search("<script|src=|href=|url\\(", page)
