"""Quality and speed of themes. Usage: python tests/benchmarks/themes.py SHARED_FOLDER"""

import csv
import json
import resource
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path

import numpy as np

from namefold.core.base.progress import silent
from namefold.core.themes.edits import found_edit
from namefold.core.themes.settings import ThemeSettings
from namefold.core.themes.themes import find_themes, read_points

TARGETS = {"headlines": 0.86, "tweets": 0.87, "googlenews": 0.85}


def labelled(shared, name):
    with (shared / "data" / "themes" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [row["text"] for row in rows], [row["label"] for row in rows]


def many_titles(shared, count):
    """Nearly all different: halves of two headlines on one story, and a word from a long tail."""
    texts, labels = labelled(shared, "googlenews")
    stories = {}
    for text, label in zip(texts, labels, strict=True):
        stories.setdefault(label, []).append(text.split())
    rng = np.random.default_rng(0)
    titles = []
    for row, a, b in zip(
        rng.integers(len(texts), size=count), *rng.integers(10**6, size=(2, count)), strict=True
    ):
        story = stories[labels[row]]
        titles.append(
            " ".join([*story[a % len(story)][:5], *story[b % len(story)][-4:], f"w{a % (count // 3)}"])
        )
    return titles


def six_blobs(seed, dimensions, count=600):
    """Unit blobs at random centres at least 6 apart, and 5% of points scattered far and wide."""
    rng = np.random.default_rng(seed)
    while True:
        centres = rng.uniform(-10, 10, (6, dimensions))
        if np.sort(np.linalg.norm(centres[:, None] - centres, axis=2))[:, 1].min() >= 6:
            break
    blobs = centres[np.arange(count) % 6] + rng.normal(size=(count, dimensions))
    values = np.vstack((blobs, rng.uniform(-40, 40, (round(count / 19), dimensions))))
    return [[f"{value:.3f}".replace(".", ",") for value in column] for column in values.T]


def table(title, header, rows):
    print(f"### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


def span(values, form=""):
    return f"{min(values):{form}}–{max(values):{form}}"


def quality(shared):
    from sklearn.metrics import adjusted_mutual_info_score as ami
    from sklearn.metrics import normalized_mutual_info_score as nmi

    rows = []
    for name, target in TARGETS.items():
        texts, labels = labelled(shared, name)
        runs = [find_themes([texts], ThemeSettings(seed=seed)) for seed in range(5)]
        scores = [ami(labels, run.theme) for run in runs]
        normalised = f"{np.mean([nmi(labels, run.theme) for run in runs]):.3f}"
        normalised += " (GSDMM, published: 0.874)" * (name == "googlenews")
        ks = span([len(run.names) for run in runs])
        rows.append(
            (name, len(set(labels)), ks, f"{scores[0]:.3f}", f"{np.mean(scores):.3f}", target, normalised)
        )
    header = ("Set", "True K", "K", "AMI, default seed", "AMI, mean of 5 seeds", "Target", "NMI, mean")
    table("Themes at the defaults (rows with no theme count as one more theme)", header, rows)

    texts, labels = labelled(shared, "headlines")
    runs = [find_themes([texts], ThemeSettings(method="published", seed=seed)) for seed in range(20)]
    ks = [len(run.names) for run in runs]
    scores = [ami(labels, run.theme, average_method="max") for run in runs]
    rows = [("John Jung's result", 20, "", 0.644, ""), ("Default seed", ks[0], "", f"{scores[0]:.3f}", "")]
    rows += [
        (
            f"Mean of {n} seeds",
            np.mean(ks[:n]),
            span(ks[:n]),
            f"{np.mean(scores[:n]):.3f}",
            span(scores[:n], ".2f"),
        )
        for n in (5, 20)
    ]
    table("The published method on headlines", ("", "K", "Range", "AMI (max)", "Range"), rows)


def blobs():
    def right(dimensions, method):
        runs = (
            find_themes(six_blobs(seed, dimensions), ThemeSettings(method=method, seed=seed))
            for seed in range(10)
        )
        return sum(len(run.names) == 6 for run in runs)

    rows = [
        (dimensions, right(dimensions, "improved"), right(dimensions, "published")) for dimensions in (2, 5)
    ]
    table(
        "Six blobs with 5% outliers: seeds of 10 that give K = 6", ("Columns", "improved", "published"), rows
    )


def against_all_rows(shared):
    from sklearn.cluster import KMeans
    from sklearn.metrics import silhouette_score

    texts, _ = labelled(shared, "googlenews")
    start = time.perf_counter()
    ks = find_themes([texts]).curves.k
    ours = time.perf_counter() - start
    matrix = read_points([texts], ["text"], ThemeSettings(method="published"), silent).matrix
    start = time.perf_counter()
    for k in ks:
        silhouette_score(matrix, KMeans(k, n_init=1, random_state=0).fit_predict(matrix), metric="cosine")
    theirs = time.perf_counter() - start
    header = ("Namefold, from text to named themes", "k-means and silhouette on all rows", "Ratio")
    table(
        f"googlenews, {len(ks)} values of k",
        header,
        [(f"{ours:.1f} s", f"{theirs:.1f} s", f"{theirs / ours:.0f}×")],
    )


def one_size(shared, kind, count):
    """Run in a process of its own, so that the peak of memory is this size's alone."""
    columns = [many_titles(shared, count)] if kind == "text" else six_blobs(0, 3, round(count * 0.95))
    calls = [time.perf_counter()]
    themes = find_themes(columns, progress=lambda stage, done: calls.append(time.perf_counter()))
    calls.append(time.perf_counter())
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    gap = max(after - before for before, after in pairwise(calls))
    stored = len(json.dumps(found_edit(themes))) / 1024
    cells = (f"{calls[-1] - calls[0]:.1f} s", f"{megabytes:.0f} MB", f"{gap:.2f} s", f"{stored:.0f} KB")
    print(json.dumps((kind, f"{count:,}", len(themes.names), *cells)))


def growth(shared):
    rows = [
        json.loads(subprocess.check_output([sys.executable, __file__, shared, kind, str(count)]))
        for kind in ("text", "numbers")
        for count in (10_000, 30_000, 100_000)
    ]
    table("Growth", ("Kind", "Rows", "K", "Time", "Peak memory", "Longest wait for Cancel", "Stored"), rows)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    if len(sys.argv) > 2:
        one_size(folder, sys.argv[2], int(sys.argv[3]))
    else:
        # First, because a child's peak of memory starts from its parent's.
        growth(folder)
        quality(folder)
        blobs()
        against_all_rows(folder)
