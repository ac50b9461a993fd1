"""How a result shows itself: one line as its repr, a table in Jupyter, and a DataFrame."""

import html
from collections.abc import Callable, Iterable, Sequence
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, TypeVar

from w2v_core.errors import counted

T = TypeVar("T")
Table = dict[str, Any]  # each column's name, and its cells

MOST_ROWS = 20  # that are shown; `to_frame` has them all
MOST_COLUMNS = 12
LONGEST_CELL = 200  # letters
LONGEST_REPR = 800


class Result:
    """A base class. A result gives its `to_columns` and a short repr, and gets the rest."""

    def to_columns(self) -> Table:
        """The table, without pandas: each column's name, and its cells."""
        raise NotImplementedError

    def to_frame(self) -> Any:
        """The whole table, unrounded, as a pandas DataFrame."""
        import pandas as pd

        return pd.DataFrame(self.to_columns())

    def _caption(self) -> list[str]:
        """What stands above the table. No table goes without its verdict and its notes."""
        return [repr(self), getattr(self, "verdict", ""), *getattr(self, "notes", ())]

    def _repr_html_(self) -> str:
        table = self.to_columns()
        names, length = list(table)[:MOST_COLUMNS], len(next(iter(table.values()), ()))
        rows = zip(*(table[name][:MOST_ROWS] for name in names), strict=True)
        body = "".join(f"<tr>{''.join(_cell('td', each) for each in row)}</tr>" for row in rows)
        head = "".join(_cell("th", name) for name in names)
        said = "<br>".join(map(html.escape, filter(None, self._caption()[:MOST_ROWS])))
        size = f"{counted(length, 'row')} × {counted(len(table), 'column')}"
        is_cut = length > MOST_ROWS or len(table) > MOST_COLUMNS
        return (  # The classes keep the text between two dollar signs from becoming a formula.
            f'<div class="tex2jax_ignore mathjax_ignore"><p>{said}</p>'
            f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
            f"{f'<p>The start of {size}. to_frame() has them all.</p>' * is_cut}</div>"
        )


def columns_of(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """A table from its rows, of which there may be none."""
    rows = list(rows)
    return {name: [row[at] for row in rows] for at, name in enumerate(header)}


def fields_of(names: Iterable[str], rows: Sequence[object]) -> Table:
    """A table of some attributes of each row."""
    return {name: [getattr(row, name) for row in rows] for name in names}


def rounded(number: float | None, style: str = ".3f") -> str:
    """A number that may be missing, for a repr."""
    return "none" if number is None else format(number, style)


class Rows(Result, list[T]):
    """A plain list, which `tabulate` can also make a table of. `print` gives all of it."""

    def __init__(
        self, items: Iterable[T] = (), tabulate: Callable[[Any], Table] | None = None
    ) -> None:
        super().__init__(items)
        self.tabulate = tabulate

    def __repr__(self) -> str:
        shown: list[str] = []
        for item in self:
            if shown and sum(map(len, shown)) + len(repr(item)) > LONGEST_REPR:
                return f"[{', '.join(shown)}, … and {len(self) - len(shown):,} more]"
            shown.append(repr(item))
        return f"[{', '.join(shown)}]"

    if not TYPE_CHECKING:  # A type checker knows a list's own better.

        def __getitem__(self, at: Any) -> Any:
            """A slice is a table too."""
            found = super().__getitem__(at)
            if isinstance(at, slice):
                found = type(self)(found)
                vars(found).update(vars(self))
            return found

    def __str__(self) -> str:
        return repr(list(self))

    def to_columns(self) -> Table:
        return self.tabulate(self) if self.tabulate else {"item": list(self)}

    def _caption(self) -> list[str]:
        return [getattr(item, "verdict", "") for item in self[:MOST_ROWS]]


def _cell(tag: str, value: object) -> str:
    text = "" if value is None else str(value)
    if isinstance(value, Real) and not isinstance(value, Integral):
        text = f"{value:.3g}" if 0 < abs(float(value)) < 0.01 else f"{value:,.3f}"
    return f"<{tag}>{html.escape(text[:LONGEST_CELL])}{'…' * (len(text) > LONGEST_CELL)}</{tag}>"
