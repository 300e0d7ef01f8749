"""Each feature's best cut, or with a depth a whole tree, as one would script it with pandas and scikit-learn."""

import sys

import pandas as pd
from sklearn.tree import DecisionTreeClassifier, export_text

frame = pd.read_csv(sys.argv[1])
labels = frame.pop(frame.columns[-1]).factorize()[0]
if sys.argv[2:]:
    print(export_text(DecisionTreeClassifier(max_depth=int(sys.argv[2])).fit(frame, labels)))
else:
    for name in frame:
        tree = DecisionTreeClassifier(max_depth=1).fit(frame[[name]], labels).tree_
        print(name, tree.threshold[0], tree.impurity[1:] @ tree.n_node_samples[1:] / len(frame))
