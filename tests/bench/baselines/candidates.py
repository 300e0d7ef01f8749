"""The candidate table of a file's first column, in floats, as one would script it with pandas."""

import sys

import pandas as pd

frame = pd.read_csv(sys.argv[1])
counts = frame.groupby(list(frame.columns[[0, -1]])).size().unstack(fill_value=0)
left = counts.cumsum().iloc[:-1]
right = counts.sum() - left
table = pd.DataFrame({"low": counts.index[:-1], "high": counts.index[1:]}, index=left.index)
table["midpoint"] = (table.low + table.high) / 2
table = table.join(left.add_prefix("left ")).join(right.add_prefix("right "))
table["weighted"] = sum(side.sum(axis=1) - (side**2).sum(axis=1) / side.sum(axis=1) for side in (left, right))
table["weighted"] /= len(frame)
print(table.to_string(index=False))
