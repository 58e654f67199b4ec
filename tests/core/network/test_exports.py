import io

import networkx as nx
import numpy as np

from namefold.core.exchange.network import edge_table, network_graphml, node_table, period_table
from namefold.core.exchange.register import register
from namefold.core.network import centrality
from namefold.core.network.centrality import Periods
from namefold.core.network.links import Scope, find_network
from namefold.core.review import commands


def rows_of(columns):
    header, *rows = zip(*columns, strict=True)
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_the_register_has_a_row_a_person_in_order_of_surname(state):
    rows = rows_of(register([state]))
    surnames = [row["standard"].split()[-1] for row in rows]
    assert surnames == ["Colthurst", "Gadsolt", "Penhallow", "Wolfe", "Zozzle"]
    assert rows[3] == {
        "kind": "person",
        "heading": "John Wolfe",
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


def ties_of(state, **scope):
    rows = rows_of(edge_table(find_network(state, Scope(**scope))))
    return {
        (row["source name"], row["Kind"], row["target name"]): (row["Type"], row["Weight"]) for row in rows
    }


def test_links_have_a_kind_and_a_direction(state_of):
    state = state_of(
        [
            ("Printed by Martha Zozzle for Agnes Penhallow, and sold by John Wolfe", 1590),
            ("Printed by Agnes Penhallow for Martha Zozzle", 1591),
            ("Printed for Agnes Penhallow and Martha Zozzle", 1592),
        ]
    )
    assert ties_of(state) == {
        ("Martha Zozzle", "printed for", "Agnes Penhallow"): ("Directed", "1"),
        ("Agnes Penhallow", "printed for", "Martha Zozzle"): ("Directed", "1"),
        ("Agnes Penhallow", "shared with", "Martha Zozzle"): ("Undirected", "1"),
        ("Agnes Penhallow", "sold by", "John Wolfe"): ("Directed", "1"),
        ("Martha Zozzle", "sold by", "John Wolfe"): ("Directed", "1"),
    }
    assert len(ties_of(state, kinds=frozenset({"sold by"}))) == 2
    graph = nx.read_graphml(io.BytesIO(network_graphml(find_network(state))))
    assert (graph.is_directed(), graph.number_of_edges()) == (True, 6)


def test_a_reprinter_and_a_false_name_are_no_partners_of_the_printer(state_of):
    state = state_of(
        [
            ("Printed at Leith by John Wolfe, and re-printed by Martha Zozzle for Agnes Penhallow", 1590),
            ("Printed by Martin Claw-Clergy [i.e. John Wolfe]", 1591),
        ]
    )
    assert list(ties_of(state)) == [("Martha Zozzle", "printed for", "Agnes Penhallow")]


def test_degree_and_betweenness_are_those_of_networkx(state, monkeypatch):
    monkeypatch.setattr(centrality, "_STEPS_AT_ONCE", 1)
    network = find_network(state)
    wanted = nx.betweenness_centrality(network.graph(np.arange(len(network.a))))
    found = {row["Label"]: (row["degree"], row["betweenness"]) for row in rows_of(node_table(network))}
    assert found == {
        state.groups.name(g): (str(network.degree[g]), f"{value:.6f}") for g, value in wanted.items()
    }
    assert found["Barnaby Colthurst"] == ("3", "0.666667")


def test_two_periods_are_set_side_by_side(state):
    periods = Periods.of(state, Scope(periods=((1590, 1591), (1592, 1600))))
    rows = {row["Label"]: row for row in rows_of(period_table(periods))}
    wolfe = rows["John Wolfe"]
    assert (wolfe["degree, A: 1590–91"], wolfe["degree, B: 1592–1600"]) == ("1", "2")
    assert (wolfe["partners in both"], wolfe["only in A"], wolfe["only in B"]) == ("1", "0", "1")
    assert len(rows) == 3
