"""Units of analysis by name: a document, a block of sentences, or a column's value."""

import numpy as np

from w2v_core.errors import InputError
from w2v_core.text.columns import fold
from w2v_core.text.corpus import Corpus

DOCUMENT, BLOCK = "document", "block"  # the units that are no column


def column_units(corpus: Corpus) -> dict[str, str]:
    """Unit → column. A column that is itself called document is the unit "document column"."""
    return {
        f"{name} column" if fold(name) in (DOCUMENT, BLOCK) else name: name
        for name in corpus.columns
    }


def unit_named(corpus: Corpus, typed: str) -> str:
    """DOCUMENT, BLOCK or one of the `column_units`, however it was capitalized."""
    units = (DOCUMENT, BLOCK, *column_units(corpus))
    found = typed if typed in units else {fold(name): name for name in units}.get(fold(typed))
    if found is None:
        raise InputError(f"The unit cannot be {typed!r}. Choose one of: {', '.join(units)}.")
    return found


def column_labels(corpus: Corpus, column: str) -> np.ndarray:
    """A number for each document, equal where the cells are. An empty cell equals no other."""
    numbers: dict[object, int] = {}
    cells = corpus.columns[column]
    folded = {cell: fold(cell) for cell in set(cells)}
    keys = (row if cell is None else folded[cell] for row, cell in enumerate(cells))
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])


def effective_number(sizes: np.ndarray) -> float:
    """How many equal units these are worth, (Σn)² / Σn²: a book among postcards is about one."""
    sizes = sizes.astype(float)
    return float(sizes.sum() ** 2 / (sizes @ sizes))


def hang_together(unit: str) -> str:
    """What to say of a column that was chosen as the unit."""
    return f"Documents with the same {unit} hang together, so they count as one unit."
