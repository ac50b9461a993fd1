"""The documents' columns while they are gathered, in memory that grows with the cells given."""

from array import array
from collections.abc import Mapping

from w2v_core.errors import listed
from w2v_core.text.columns import Columns, Value, fold, typed
from w2v_core.text.limits import Limits

# Where each record has a key of its own, the columns would hold the square of the records.
_RARE = 100  # Columns that under one document in so many has are left out, if more than so many.


class ColumnStore:
    """Add each document's cells, then take the columns. Case makes no difference to a name."""

    def __init__(self, allowed: Limits) -> None:
        self.documents = 0
        self.notes: list[str] = []
        self._allowed = allowed
        self._names: dict[str, str] = {}  # folded or as written → as first seen
        self._columns: dict[str, tuple[array[int], list[Value]]] = {}  # documents, and their cells
        self._doubled: dict[str, None] = {}
        self._cells = self._characters = 0

    def add(self, cells: Mapping[str, Value]) -> None:
        for key, cell in cells.items():
            documents, values = self._columns[self._names.get(key) or self._new(key)]
            if values and documents[-1] == self.documents and values[-1]:
                self._doubled[key] = None
            documents.append(self.documents)
            values.append(cell)
            self._characters += len(cell) if isinstance(cell, str) else 0
        self.documents += 1
        self._cells += len(cells)
        self._allowed.check("documents", self.documents)
        self._allowed.check("table_cells", self._cells)
        self._allowed.check("characters_in_columns", self._characters)

    def finish(self) -> Columns:
        """A value for each document, in each column that has any."""
        if self._doubled:
            self.notes.append(
                f"Of two columns of one name, kept the last: {listed([*self._doubled])}."
            )
        columns = self._columns
        rare = [key for key in columns if _RARE * len(columns[key][0]) < self.documents]
        if len(rare) > _RARE:
            self.notes.append(f"Left out columns that under 1% of documents have: {listed(rare)}.")
            for key in rare:
                del columns[key]
        self._allowed.check("table_cells", self.documents * len(columns))
        whole = {}
        for key, (documents, values) in columns.items():
            cells: list[Value] = [None] * self.documents
            for document, value in zip(documents, values, strict=True):
                cells[document] = value
            whole[key] = typed(cells)
        return {key: cells for key, cells in whole.items() if set(cells) != {None}}

    def _new(self, key: str) -> str:
        name = self._names[key] = self._names.setdefault(fold(key), key)
        self._columns.setdefault(name, (array("i"), []))
        self._allowed.check("columns", len(self._columns))
        return name
