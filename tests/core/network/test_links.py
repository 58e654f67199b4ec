import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from namefold.core.mentions.finding import FindSettings
from namefold.core.network import links
from namefold.core.network.communities import find_communities
from namefold.core.network.layout import lay_out
from namefold.core.network.links import Scope, find_network, partners_of
from namefold.core.project.pipeline import derive
from namefold.core.review import commands

SEMICOLONS = FindSettings((";",))
FORENAMES = ("Agnes", "Barnaby", "Cuthbert", "Dorothy", "Edmund", "Felix", "Gervase", "Humphrey")
SURNAMES = ("Penhallow", "Colthurst", "Gadsolt", "Zozzle", "Marchbank", "Thrale", "Yarrow", "Quennell")
PEOPLE = [f"{forename} {surname}" for surname in SURNAMES[:3] for forename in FORENAMES]


def weights(network):
    surname = [name.split()[-1] for name in network.state.groups.names]
    ends = zip(network.a, network.b, network.weight.tolist(), strict=True)
    return {"-".join(sorted((surname[a], surname[b]))): weight for a, b, weight in ends}


def test_a_link_counts_the_records_that_two_people_share_under_any_spelling(state):
    assert weights(find_network(state)) == {
        "Penhallow-Wolfe": 3,
        "Colthurst-Wolfe": 1,
        "Colthurst-Penhallow": 1,
        "Colthurst-Gadsolt": 1,
    }


@pytest.mark.parametrize(
    ("scope", "expected"),
    [
        (Scope(years=(1580, 1592)), {"Penhallow-Wolfe": 2}),
        (Scope(least_shared=2), {"Penhallow-Wolfe": 3}),
        (Scope(roles=frozenset({"printer", "bookseller"})), {"Colthurst-Wolfe": 1}),
        (Scope(roles=frozenset()), {}),
    ],
)
def test_a_scope_narrows_the_links(state, scope, expected):
    assert weights(find_network(state, scope)) == expected


def test_a_link_lists_its_books_in_order_of_year(state):
    network = find_network(state, Scope(least_shared=2))
    assert [state.catalogue.row_number(mention) for mention in network.books(0)] == [2, 3, 4]
    assert (network.link_spans.first[0], network.link_spans.last[0]) == (1590, 1594)


def test_the_network_follows_decisions(state, after):
    names = state.groups.names
    state = after(state, commands.merge(state, [names.index("John Wolfe"), names.index("William Gadsolt")]))
    assert weights(find_network(state))["Colthurst-Wolfe"] == 2
    state = after(
        state,
        commands.not_a_name(state, state.groups.mentions_of(state.groups.names.index("Agnes Penhallow"))),
    )
    assert weights(find_network(state)) == {"Colthurst-Wolfe": 2}
    partners, shared = partners_of(state, state.groups.mentions_of(state.groups.names.index("John Wolfe")))
    assert ([state.groups.name(group) for group in partners], shared.tolist()) == (["Barnaby Colthurst"], [2])


def test_rows_of_one_record_are_partners_and_a_role_column_gives_their_roles(state_of):
    rows = [("John Wolfe", "b1", "Printer"), ("Agnes Penhallow", "b1", "author"), ("Martha Zozzle", "b2", "")]
    state = state_of(rows, ("name", "book", "Role"), record_column=1, evidence=((2, ""),))
    assert weights(find_network(state)) == {"Penhallow-Wolfe": 1}
    assert weights(find_network(state, Scope(roles=frozenset({"printer"})))) == {}


def test_records_too_crowded_to_link_are_counted(state, monkeypatch):
    monkeypatch.setattr(links, "MOST_PAIRS", 4)
    network = find_network(state)
    assert weights(network) == {"Penhallow-Wolfe": 2, "Colthurst-Gadsolt": 1}
    assert network.notes == ("Records that hold too many names to link them: 1.",)


def three_trades(seed):
    """Each family works within itself, a generation after the last."""
    chance = random.Random(1)
    rows = [
        (
            "; ".join(chance.sample(PEOPLE[8 * trade : 8 * trade + 8], 3)),
            1550 + 40 * trade + chance.randrange(9),
        )
        for trade in range(3)
        for _ in range(40)
    ]
    rows.append((f"{PEOPLE[0]}; {PEOPLE[8]}", 1570))
    random.Random(seed).shuffle(rows)
    return rows


def test_the_links_are_those_that_a_plain_count_gives(state_of):
    state = state_of(three_trades(0), finding=SEMICOLONS)
    network, group, row = find_network(state), state.groups.of_mention, state.catalogue.row
    plain = Counter(pair for each in set(row) for pair in combinations(sorted(set(group[row == each])), 2))
    assert dict(zip(zip(network.a, network.b, strict=True), network.weight, strict=True)) == plain


def test_communities_are_found_and_laid_apart_in_order_of_time_whatever_the_order_of_the_rows(state_of):
    def overview(seed):
        # By names alone, since the judge may take the one row between two trades for other people's.
        inputs = state_of(three_trades(seed), finding=SEMICOLONS).inputs
        by_names = replace(inputs.settings, follow_every_link=True)
        network = find_network(derive(replace(inputs, settings=by_names)))
        return network.state.groups, lay_out(network, find_communities(network))

    groups, first = overview(0)
    left_to_right = [first.communities.members[at] for at in np.argsort(first.centres[:, 0])]
    families = [Counter(groups.name(group).split()[1] for group in members) for members in left_to_right]
    assert [family.most_common(1)[0][0] for family in families] == list(SURNAMES[:3])
    assert all(family.total() - max(family.values()) <= 1 for family in families)
    places = first.places[np.concatenate(first.communities.members)]
    assert np.linalg.norm(places[:, None] - places, axis=2)[~np.eye(len(places), dtype=bool)].min() > 0.7
    assert np.allclose(overview(1)[1].places, first.places)
