import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from namefold.core.base.errors import NamefoldError
from namefold.core.base.progress import Cancelled, silent
from namefold.core.themes.edits import apply_theme_edit, found_edit, merge_edit, move_edit
from namefold.core.themes.portrait import portray
from namefold.core.themes.result import NO_THEME
from namefold.core.themes.settings import METHODS, METRICS, ThemeSettings
from namefold.core.themes.themes import WEAK_NOTE, find_themes, read_points

SUBJECTS = (
    "sermon preached church bishop grace psalm sunday",
    "voyage ship island compass harbour mariner storm",
    "herbal remedy fever physician cure plague ointment",
    "statute court justice parliament trial jury verdict",
)


def titles(count=120):
    rng = np.random.default_rng(1)
    return ["The " + " of ".join(rng.choice(SUBJECTS[row % 4].split(), 5)) for row in range(count)]


def blobs(seed=0):
    """Six blobs of 50 on very different scales, with decimal commas, then 16 outliers."""
    rng = np.random.default_rng(seed)
    centres = np.array([(0, 0), (9, 0), (0, 9), (9, 9), (30, 4), (30, 22)])
    angle = rng.uniform(0, 7, 16)
    far = np.c_[np.cos(angle), np.sin(angle)] * rng.uniform(60, 300, (16, 1))
    values = np.r_[centres[np.arange(300) % 6] + rng.normal(size=(300, 2)), far] * (1, 1000)
    return [[f"{value:.2f}".replace(".", ",") for value in column] for column in values.T]


def repeats_every(theme, period):
    return len(set(theme[:period])) == period and (theme[period:] == theme[:-period]).all()


def test_titles_fall_into_their_subjects_and_are_named_by_their_words():
    themes = find_themes([titles()])
    assert repeats_every(themes.theme, 4)
    for name, subject in zip(themes.cells(), SUBJECTS, strict=False):
        assert set(name.split(", ")) <= set(subject.split())
    assert themes.notes == ("The words were read as English.",)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("metric", METRICS)
def test_each_method_and_metric_finds_plain_subjects(method, metric):
    themes = find_themes([titles(240)], ThemeSettings(method=method, metric=metric, max_k=7))
    assert repeats_every(themes.theme, 4)


@pytest.mark.parametrize("seed", range(3))
def test_numbers_fall_into_their_blobs_and_outliers_get_no_theme(seed):
    themes = find_themes(blobs(seed), ThemeSettings(seed=seed), headers=("width", "weight"))
    assert repeats_every(themes.theme[:300], 6)
    assert themes.cells()[300:] == [""] * 16
    assert themes.notes == ("Rows with no theme because they lie far from all others: 16.",)


def test_numeric_themes_are_named_by_their_ranges():
    years = [str(year) for start in (1500, 1700) for year in range(start, start + 20)]
    themes = find_themes([[*years, "", "lost", "17000"]], headers=["year"])
    assert themes.cells() == ["year 1500 to 1519"] * 20 + ["year 1700 to 1719"] * 20 + [""] * 3


def test_empty_and_unrelated_rows_get_no_theme():
    themes = find_themes([[*titles(), "", "  ", "the of", "Xylophone quartets"]])
    assert repeats_every(themes.theme[:120], 4)
    assert themes.cells()[120:] == [""] * 4


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("columns", [[titles() * 2], [column * 2 for column in blobs()]])
def test_the_order_of_the_rows_does_not_matter(columns, method):
    chosen = ThemeSettings(method=method, k=11)
    order = np.random.default_rng(0).permutation(len(columns[0]))
    cells = find_themes(columns, chosen).cells()
    shuffled = find_themes([[column[row] for row in order] for column in columns], chosen)
    assert shuffled.cells() == [cells[row] for row in order]


@pytest.mark.parametrize("k", [1, 2, 9, 40])
def test_a_given_number_of_themes_is_kept_and_each_has_its_own_name(k):
    themes = find_themes([titles()], ThemeSettings(k=k))
    assert len(set(themes.cells())) == k
    assert themes.curves is None


def test_each_curve_is_reported_as_it_is_done():
    seen = []
    themes = find_themes([titles()], ThemeSettings(samples=3, max_k=9), on_curve=lambda k, y: seen.append(y))
    assert themes.curves.k.tolist() == list(range(2, 10))
    assert np.array_equal(seen, themes.curves.samples)
    assert len(seen) == 3


@pytest.mark.parametrize(
    "change",
    [
        {"metric": "calinski-harabasz"},
        {"method": "published"},
        {"seed": 1},
        {"language": "none"},
        {"damp_counts": False},
        {"commonest": 0.13},
        {"rarest": 16},
        {"dimensions": 5},
    ],
)
def test_every_setting_changes_the_curves(change):
    usual = ThemeSettings(samples=2, max_k=6)
    texts = [f"{title} by" if row % 3 else title for row, title in enumerate(titles())]
    before, after = (find_themes([texts], each).curves.samples for each in (usual, replace(usual, **change)))
    assert not np.allclose(before, after)


def test_rows_without_structure_are_called_weak():
    rng = np.random.default_rng(0)
    words = [f"word{number}" for number in range(80)]
    for columns in (
        [[" ".join(rng.choice(words, 6)) for _ in range(200)]],
        [list(map(str, rng.random(200)))],
    ):
        assert find_themes(columns, ThemeSettings(max_k=12)).notes[0] == WEAK_NOTE


def test_chinese_needs_no_spaces():
    endings = ["研究", "概论", "史料", "目录", "辞典", "图说", "选集", "考证"]
    subjects = ["中国历史", "植物分类", "佛教经典"]
    assert find_themes([[a + b for b in endings for a in subjects]]).cells() == subjects * 8


def test_a_short_list_of_repeated_values_is_its_own_themes():
    genres = ["sermons", "ballads", "law", "plays", "maps", "music", "almanacs"] * 5
    assert find_themes([genres]).cells() == genres


def test_more_themes_than_a_sample_can_hold_are_not_tried():
    themes = find_themes([titles(20)], ThemeSettings(max_k=500))
    assert themes.curves.k[-1] == 15
    assert "at most 15 themes were tried, not 500" in themes.notes[-1]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ([["red apple", "green apple", "blue sky"]], "too few"),
        ([["1", "2", "30"]], "too few"),
        ([["A red apple", "red apples"] * 9], "same words"),
        ([["7", "7,0"] * 9], "same numbers"),
        ([["the of", "and the", "a"] * 9], "only stop words"),
        ([[f"shelfmark{number}" for number in range(30)]], "spaces between their words"),
        ([["", " "]], "is empty"),
        ([[]], "is empty"),
        ([["1", ""], ["", "2"]], "No row has a number in every"),
        ([["1", "2"], ["one", "two"]], "“column 1” holds numbers but “column 2” holds text"),
    ],
)
def test_hopeless_columns_get_a_message(columns, message, method):
    with pytest.raises(NamefoldError, match=message):
        find_themes(columns, ThemeSettings(method=method))


@pytest.mark.parametrize("bad", [{"k": 0}, {"max_k": 1}, {"samples": 0}, {"seed": -1}, {"method": "best"}])
def test_a_bad_setting_names_its_option(bad):
    with pytest.raises(NamefoldError) as caught:
        ThemeSettings(**bad)
    assert caught.value.option == "--" + next(iter(bad)).replace("_", "-")


def test_progress_runs_forward_and_can_cancel():
    seen = []
    find_themes([titles()], progress=lambda stage, done: seen.append(done))
    assert np.diff([0, *seen, 1]).min() > -1e-9

    def cancel(stage, done):
        if done > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        find_themes([titles()], progress=cancel)


def test_the_default_method_does_without_scikit_learn():
    script = (
        "import sys; from namefold.core.themes.themes import find_themes;"
        f"find_themes([{titles(30)!r}]); sys.exit('sklearn' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_portrait_follows_edits_and_keeps_islands_apart():
    texts = [*titles(), ""]
    themes = apply_theme_edit(None, found_edit(find_themes([texts])), 121)
    sermons, voyages = themes.theme[:2].tolist()
    themes = apply_theme_edit(themes, merge_edit(themes, themes.theme[2:4].tolist()), 121)
    themes = apply_theme_edit(themes, move_edit(themes, [1], sermons), 121)
    portrait = portray(read_points([texts], ["title"], ThemeSettings(), silent), themes, silent)

    assert set(portrait.words[voyages].split(", ")) == set(SUBJECTS[1].split())
    rows = themes.rows_of(sermons)
    assert rows[portrait.oddness[rows].argmax()] == 1
    assert portrait.typical[sermons] % 4 == 0
    assert np.isnan(portrait.places[120]).all()
    apart = np.linalg.norm(portrait.places[:120, None] - portrait.places[:120], axis=2)
    assert (themes.theme[np.argsort(apart)[:, 1]] == themes.theme[:120]).all()


CELLS = (
    st.lists(st.sampled_from(["cat", "cats", "dog", "ship", "the", "历史", "map"]), max_size=4).map(" ".join),
    st.sampled_from(["", "x", "0", "1", "2", "2,5", "-3", "4", "5", "6", "7", "1e9", "1e-9"]),
)


@settings(max_examples=70)
@given(
    st.one_of(st.lists(st.tuples(cell, cell), min_size=1, max_size=40) for cell in CELLS),
    st.integers(1, 2),
    st.builds(
        ThemeSettings,
        k=st.none() | st.integers(1, 8),
        max_k=st.integers(2, 5),
        samples=st.integers(1, 2),
        metric=st.sampled_from(METRICS),
        method=st.sampled_from(METHODS),
        dimensions=st.none() | st.just(2),
    ),
)
def test_any_small_table_gives_themes_or_a_message(rows, width, chosen):
    columns = list(zip(*rows, strict=True))[:width]
    try:
        themes = find_themes(columns, chosen)
    except NamefoldError:
        return
    assert set(themes.theme.tolist()) - {NO_THEME} == set(themes.names)
    assert len(set(themes.names.values()) - {""}) == len(themes.names)
    by_value = dict(zip(rows, themes.cells(), strict=True))
    assert [by_value[row] for row in rows] == themes.cells()
    portrait = portray(read_points(columns, "ab"[:width], chosen, silent), themes, silent)
    assert np.isfinite(portrait.places[themes.theme != NO_THEME]).all()
