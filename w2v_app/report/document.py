"""A report's parts, and how they become HTML. The template escapes every value."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, TypeAlias

import plotly.graph_objects as go

from w2v_app import wording
from w2v_app.recipes import Recipe
from w2v_core.explore.concordance import Concordance, Line
from w2v_core.model import Model
from w2v_core.options import Options
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus
from w2v_core.vectors import Vectors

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
        return zip(*map(_written, self.columns.values()), strict=True)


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
        page = template.render(report=self, plotly=Markup(get_plotlyjs()))
        return page.encode(errors="replace")


def corpus_table(corpora: Mapping[str, Corpus]) -> Table:
    return Table(
        {
            "text": list(corpora),
            "words": [corpus.n_tokens for corpus in corpora.values()],
            "sentences": [corpus.n_sentences for corpus in corpora.values()],
            "documents": [corpus.n_documents for corpus in corpora.values()],
            "fingerprint": [corpus.fingerprint[:12] for corpus in corpora.values()],
        },
        "Corpus",
    )


def sentences_table(found: Concordance, side: str = "") -> Table:
    """The sentences keep their parts, so that the word is marked."""
    columns: dict[str, Sequence[Any]] = {
        "document": [line.document for line in found.lines],
        "sentence": found.lines,
    }
    return Table(
        columns, f"{side}: " * bool(side) + f"{len(found.lines)} of {found.total:,} sentences"
    )


def settings_table(settings: Settings, *more: Options) -> Table:
    rows = {"Model": settings.title}
    for group in (settings, *more):
        for name, option in group.options().items():
            rows[option.label] = wording.setting(getattr(group, name))
    return Table({"setting": list(rows), "value": list(rows.values())}, "Settings")


def model_tables(vectors: Vectors, model: Model | None) -> list[Table]:
    """What is known of where some vectors came from."""
    facts: dict[str, object] = {"Vectors": len(vectors), "Dimensions": vectors.dim}
    if model is not None:
        source = model.source
        facts |= {
            "Corpus": source.name,
            "Words read": source.tokens,
            "Sentences": source.sentences,
            "Documents": source.documents,
            "Fingerprint": source.fingerprint[:12],
        }
    about = Table({"fact": list(facts), "value": _written(list(facts.values()))}, "Source")
    return [about, settings_table(model.settings, model.source.reading)] if model else [about]


def _written(cells: Sequence[Any]) -> list[Any]:
    fractions = [cell for cell in cells if isinstance(cell, float)]
    decimals = next((n for n in range(1, 4) if all(round(x, n) == x for x in fractions)), 3)

    def written(cell: Any) -> Any:
        if isinstance(cell, float):
            return f"{cell:z.{decimals}f}"
        return "" if cell is None else f"{cell:,}" if type(cell) is int else cell

    return list(map(written, cells))
