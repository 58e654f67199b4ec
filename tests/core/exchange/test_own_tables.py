import re
from xml.etree.ElementTree import fromstring

import openpyxl
import pytest

from namefold.core.cli import main
from namefold.core.exchange.change_log import change_log
from namefold.core.exchange.graphml import graphml
from namefold.core.exchange.mentions import mention_table
from namefold.core.exchange.network import edge_table, network_graphml, node_table
from namefold.core.exchange.plan import Choices, plan_export
from namefold.core.exchange.register import register
from namefold.core.exchange.variants import variant_table
from namefold.core.matching.settings import Settings
from namefold.core.mentions.batch import Batch
from namefold.core.network.links import find_network
from namefold.core.project.pipeline import derive
from namefold.core.review.state import Inputs
from namefold.core.sheets.reading import read_sheet
from namefold.core.sheets.sheet import Source
from namefold.core.sheets.writing import write_table

BOOKS = b"printer,seller,year\nJohn Wolfe,Ann Oake,1590\nIohn VVolfe,Ann Oake,1591\nJohn Wolfe,0017,1592\n"


@pytest.fixture(scope="module")
def state():
    batch = Batch(read_sheet(Source("books.csv", BOOKS)), (0, 1), year_column=2)
    return derive(Inputs((batch,), Settings.for_preset("early-modern")))


@pytest.mark.parametrize(
    ("make", "numbers"),
    [
        (variant_table, {"group", "count", "first year", "last year"}),
        (lambda state: mention_table([state], 0), {"row", "group", "chance", "year"}),
        (lambda state: register([state]), {"mentions", "records", "first year", "partners"}),
        (lambda state: change_log(plan_export(state, Choices())), {"row"}),
        (lambda state: node_table(find_network(state)), {"records", "degree", "betweenness", "last year"}),
        (lambda state: edge_table(find_network(state)), {"Weight", "first year"}),
    ],
)
def test_counts_years_and_chances_are_numbers_and_names_stay_text(state, tmp_path, make, numbers):
    write_table(make(state), tmp_path / "table.xlsx")
    columns = {
        h: cells
        for h, *cells in openpyxl.load_workbook(tmp_path / "table.xlsx").active.iter_cols(values_only=True)
    }
    assert all(isinstance(cell, int | float) for header in numbers for cell in columns[header])
    assert not any(17 in cells for cells in columns.values())


@pytest.mark.parametrize("make", [graphml, lambda state: network_graphml(find_network(state))])
def test_graphml_keys_are_tokens_used_once_as_its_schema_asks(state, make):
    root = fromstring(make(state))
    keys = [key.get("id") for key in root.iterfind("{*}key")]
    assert len(set(keys)) == len(keys)
    assert all(re.fullmatch(r"[\w.:-]+", key) for key in keys)
    assert {data.get("key") for data in root.iterfind(".//{*}data")} <= set(keys)


def test_the_guessed_encoding_of_a_list_is_printed_and_can_be_changed(fixtures, tmp_path, capsys):
    faults, out = fixtures / "faults", tmp_path / "out.csv"
    command = ["clean", str(faults / "plain.csv"), "--column", "printer", "-o", str(out)]
    command += ["--authority", str(faults / "list_cp1252.csv")]
    assert main(command) == 0
    assert re.search("list_cp1252.csv: Read as .* --authority-encoding", "".join(capsys.readouterr()))
    assert main([*command, "--authority-encoding", "cp1252"]) == 0
    assert "Read as" not in "".join(capsys.readouterr())
