"""The notebook names, beside scikit-learn. Sorting is included on both sides, and parsing on neither."""

from functools import partial
from itertools import count, product

import numpy as np
from measuring import heading, in_turns, made_up, report
from sklearn.datasets import load_iris
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from gini_tui import features, grow, splits, table_of
from gini_tui.core.analysis import Analysis
from gini_tui.core.settings import SplitSettings


def fit(values, labels, depth=1, measure="gini"):
    return DecisionTreeClassifier(max_depth=depth, criterion=measure).fit(values, labels)


def table(values, labels):
    return table_of(labels, **{f"x{at}": column for at, column in enumerate(values.T)})


def best_cut(what, values, labels, measure="gini"):
    ours, theirs = in_turns(
        lambda: splits(values[:, 0], labels, measure).best.weighted,
        lambda: fit(values, labels, 1, measure),
        seconds=0.6,
    )
    report(f"Best cut: {what}", ours, "ms", theirs, 1 / 3)


def tree(what, values, labels, most, depth=5, measure="gini"):
    ours, theirs = in_turns(
        lambda: grow(table(values, labels), depth or len(labels), measure).rows_right,
        lambda: fit(values, labels, depth, measure),
    )
    report(f"{f'Tree of depth {depth}' if depth else 'Fully grown tree'}: {what}", ours, "ms", theirs, most)


def searches():
    heading("The search", "scikit-learn")
    best_cut("4 rows", *made_up(4))
    for rows, classes, distinct in product([1000, 30_000, 1_000_000], [2, 20], [None, 10]):
        best_cut(
            f"{rows:,} rows, {classes} classes, {'few' if distinct else 'many'} values",
            *made_up(rows, 1, classes, distinct),
        )
    best_cut("5,000,000 rows", *made_up(5_000_000))
    best_cut("300,000 rows, 100 classes", *made_up(300_000, 1, 100))
    best_cut("300,000 rows, half missing", *made_up(300_000, missing=0.5))
    best_cut("300,000 rows, by entropy", *made_up(300_000, 1, 3), "entropy")
    values, labels = made_up(300_000)
    best_cut("300,000 rows, every cut tied", labels.argsort().argsort()[:, None] % 150_000 * 1.0, labels)
    values, labels = made_up(2000, 1000)
    ours, theirs = in_turns(lambda: features(table(values, labels)), lambda: fit(values, labels))
    report("Ranking 2,000 × 1,000, beside one stump over all", ours, "ms", theirs)
    values, labels = made_up(100_000)
    analysis, edits = Analysis.of(table(values, labels), SplitSettings()), count()

    def edit():
        edited = analysis.with_table(analysis.table.with_cells(next(edits), {0: "0.123456"}))
        return edited.candidates.best.weighted, edited.sorted_rows

    ours, theirs = in_turns(edit, lambda: fit(values, labels))
    report("Editing one row of 100,000, beside a refit", ours, "ms", theirs, 0.5)
    tree("iris", *load_iris(return_X_y=True), 1)
    tree("100,000 × 8", *made_up(100_000, 8, 3), 0.5)
    tree("1,000,000 × 8", *made_up(1_000_000, 8, 3), 0.5)
    tree("100,000 × 8, 20 classes, a fifth missing", *made_up(100_000, 8, 20, missing=0.2), 0.5)
    for rows in 1000, 10_000, 100_000:
        tree(f"{rows:,} × 8", *made_up(rows, 8, 3), 0.5, None)
    tree("10,000 × 8, few values", *made_up(10_000, 8, 2, 10), 0.5, None)
    tree("10,000 × 8, by entropy", *made_up(10_000, 8, 3), 0.5, None, "entropy")
    tree("10,000 × 8, 20 classes, a fifth missing", *made_up(10_000, 8, 20, missing=0.2), 0.5, None)
    values, labels = made_up(10_000, 8, 3, 5)
    words = np.array(list("abcde"))[values.astype(int)]
    texts, one_hot = table(words, labels), OneHotEncoder(sparse_output=False).fit_transform(words)
    for multiway in False, True:
        ours, theirs = in_turns(partial(grow, texts, 99, multiway=multiway), lambda: fit(one_hot, labels, None))
        report(
            f"Fully grown tree: 10,000 × 8 of text{', multiway' * multiway}, beside one-hot", ours, "ms", theirs, 0.5
        )
    tree("1,000 × 200", *made_up(1000, 200), 0.5, None)
