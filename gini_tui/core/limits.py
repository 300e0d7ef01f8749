"""The stated limits. Input past one of them is refused before work is spent on it."""

MAX_CLASSES = 100
MAX_COUNT = 10**12
MAX_ROWS = 5_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 25_000_000
MAX_BYTES = 160 * 2**20
MAX_DIGITS = 100
MAX_EXPONENT = 308
MAX_CATEGORIES = 100_000
MAX_NODES = 250_000
