"""A report's parts, and how they become one HTML file. The template escapes every value."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias

import plotly.graph_objects as go

from w2v_app.charts import labels
from w2v_app.recipes import Recipe
from w2v_app.report.findings import COARSE, P_VALUES, for_reading
from w2v_core.explore.concordance import Line

TEMPLATE = Path(__file__).with_name("report.html")
CONFIG = {"displaylogo": False, "responsive": True, "modeBarButtons": [["toImage"]]}


@dataclass(frozen=True)
class Table:
    columns: Mapping[str, Sequence[Any]]
    caption: str = ""
    folded: bool = False  # a long table opens on a click

    @property
    def numeric(self) -> list[bool]:
        """Which columns hold numbers."""
        return [any(isinstance(c, int | float) for c in cells) for cells in self.columns.values()]

    @property
    def rows(self) -> Iterator[tuple[Any, ...]]:
        """The cells as they are shown. A column's fractions all get the same number of decimals."""
        return zip(*map(_written, self.columns, self.columns.values()), strict=True)


Block: TypeAlias = str | Table | go.Figure | list[Table]  # a paragraph, …, tables abreast


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Report:
    title: str
    sections: Sequence[Section]
    recipe: Recipe = field(default_factory=Recipe)

    def html(self) -> bytes:
        from jinja2 import Environment, StrictUndefined  # no page waits for these to load
        from markupsafe import Markup
        from plotly.offline import get_plotlyjs

        numbers = count(1)

        def chart(figure: go.Figure) -> Markup:
            themed = go.Figure(figure).update_layout(template="plotly_white")
            config = CONFIG | {"toImageButtonOptions": {"format": "svg"}}
            name = f"chart-{next(numbers)}"
            return Markup(  # plotly escapes its data for a script
                themed.to_html(config=config, include_plotlyjs=False, full_html=False, div_id=name)
            )

        environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
        environment.globals.update(chart=chart)
        environment.tests["table"] = lambda block: isinstance(block, Table)
        environment.tests["sentence"] = lambda cell: isinstance(cell, Line)
        environment.tests["figure"] = lambda block: isinstance(block, go.Figure)
        template = environment.from_string(TEMPLATE.read_text("utf-8"))
        page = template.render(report=self, plotly=Markup(f"{get_plotlyjs()};\n{labels.SCRIPT}"))
        return page.encode(errors="replace")


def _written(name: str, cells: Sequence[Any]) -> list[Any]:
    if name in (*P_VALUES, *COARSE):
        return for_reading({name: list(cells)})[name]
    fractions = [cell for cell in cells if isinstance(cell, float)]
    exact = (n for n in (1, 2) if any(fractions) and all(round(x, n) == x for x in fractions))
    decimals = next(exact, 3)

    def written(cell: Any) -> Any:
        if isinstance(cell, bool):
            return "yes" if cell else "no"
        if isinstance(cell, float):
            return f"{cell:z.{decimals}f}"
        return "" if cell is None else f"{cell:,}" if type(cell) is int else cell

    return list(map(written, cells))
