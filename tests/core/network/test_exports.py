import io

import networkx as nx

from namefold.core.exchange.network import edge_table, network_graphml, node_table
from namefold.core.exchange.register import register
from namefold.core.network.links import find_network
from namefold.core.review import commands


def rows_of(columns):
    header, *rows = zip(*columns, strict=True)
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_the_register_has_a_row_a_person_in_order_of_surname(state):
    rows = rows_of(register([state]))
    surnames = [row["standard"].split()[-1] for row in rows]
    assert surnames == ["Colthurst", "Gadsolt", "Penhallow", "Wolfe", "Zozzle"]
    assert rows[3] == {
        "group": "1",
        "standard": "John Wolfe",
        "spellings": "John Wolfe (4) | Iohn VVolfe (1)",
        "first year": "1590",
        "last year": "1595",
        "mentions": "5",
        "records": "4",
        "roles": "printer (4) | bookseller (1)",
        "as printer": "4",
        "as publisher": "0",
        "as bookseller": "1",
        "partners": "2",
        "chief partners": "Agnes Penhallow (3) | Barnaby Colthurst (1)",
        "status": "not checked",
    }
    assert rows[1]["first year"] == ""


def test_the_register_tells_checked_from_accepted_in_bulk_and_leaves_out_what_is_no_name(state, after):
    at = state.groups.names.index
    decisions = (
        commands.accept(state, [at("John Wolfe")]),
        commands.accept(state, [at("Agnes Penhallow"), at("William Gadsolt")]),
        commands.not_a_name(state, state.groups.mentions_of(at("Martha Zozzle"))),
    )
    for decision in decisions:
        state = after(state, decision)
    statuses = [row["status"] for row in rows_of(register([state]))]
    assert statuses == ["one spelling", "accepted in bulk", "accepted in bulk", "checked"]


def test_the_edge_table_refers_to_the_node_table_and_gives_weights_and_years(state):
    network = find_network(state)
    nodes = {row["Id"]: row for row in rows_of(node_table(network))}
    edges = {
        frozenset((nodes[row["Source"]]["Label"], nodes[row["Target"]]["Label"])): row
        for row in rows_of(edge_table(network))
    }
    assert (len(nodes), len(edges)) == (4, 4)
    assert (nodes["1"]["role"], nodes["1"]["records"], nodes["1"]["last year"]) == ("printer", "4", "1595")
    edge = edges[frozenset(("John Wolfe", "Agnes Penhallow"))]
    assert (edge["Weight"], edge["first year"], edge["years"]) == ("3", "1590", "1590 (2) | 1594 (1)")
    assert edges[frozenset(("William Gadsolt", "Barnaby Colthurst"))]["first year"] == ""


def test_graphml_reads_back_with_numbers_as_numbers_and_text_as_text(state, after):
    state = after(state, commands.rename(state, state.groups.names.index("John Wolfe"), "<Wolfe> & Co\x0b"))
    graph = nx.read_graphml(io.BytesIO(network_graphml(find_network(state))))
    graph = nx.relabel_nodes(graph, dict(graph.nodes(data="label")))
    edge = graph.edges["<Wolfe> & Co ", "Agnes Penhallow"]
    assert (edge["weight"], edge["first year"], edge["last year"]) == (3, 1590, 1594)
    assert "first year" not in graph.nodes["William Gadsolt"]
