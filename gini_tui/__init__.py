"""Learn how a decision tree chooses a split. The names in __all__ are for use from a notebook."""

__version__ = "1.1.0"
__all__ = ["Bag", "features", "grow", "read_table", "splits", "table_of"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gini_tui.notebook import Bag, features, grow, read_table, splits, table_of


def __getattr__(name: str) -> object:
    """Load the notebook names on first use, so that the app's first screen does not wait for NumPy."""
    if name not in __all__:
        raise AttributeError(f"module 'gini_tui' has no attribute {name!r}")
    from gini_tui import notebook

    return getattr(notebook, name)
