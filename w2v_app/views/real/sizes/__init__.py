"""The toy, the visitor's run and the Google News vectors, in one chart and one table."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from html import escape
from typing import NamedTuple

import plotly.graph_objects as go
import streamlit as st

from w2v_app.charts import style
from w2v_app.charts.bars import LABELED
from w2v_app.code import Code, Listed, Listing, Script
from w2v_app.session import frame
from w2v_app.sources.corpora import settings_for
from w2v_app.sources.questions import BUILT_IN, own_set
from w2v_app.views.real import benchmark
from w2v_app.views.real.sizes.model_size import GOOGLE_NEWS, Size, size_of
from w2v_app.views.real.sizes.table import ROWS, cells
from w2v_app.widgets import models, preambles, show, sidebar, slow, stage, vectors
from w2v_app.widgets.views import View
from w2v_app.wording import POWERS, amount, plain
from w2v_core import Model, Vectors
from w2v_core.errors import byte_size
from w2v_core.io.spreadsheet import table_to_csv

TOY, YOURS, REAL = "The toy", "Your run", "Google News"
MEASURES = {
    "tokens": "Words of text",
    "words": "Vocabulary",
    "parameters": "Parameters",
    "memory": "Memory",
    "pairs": "Pairs an epoch",
}
COUNTED = ("parameters", "memory")  # from the tables, of which a file may hold only one
COLORS = (style.MUTED, style.ACCENT, style.SERIES[1])


class Shown(NamedTuple):
    used: vectors.InUse | None  # None until the visitor's run is ready


def draw() -> Shown:
    used = None
    # The other two columns need not wait for the visitor's run.
    with stage.controls(), suppress(frame.Halt):
        used = vectors.in_use()
    corpus = sidebar.named_corpus("toy")
    toy = slow.cached(models.training(corpus, settings_for(corpus)))
    runs: dict[str, tuple[Vectors, Model | None]] = {TOY: (toy.vectors, toy)}
    if used:
        runs[YOURS if used.trained_here else "Your vectors"] = (used.vectors, used.model)
    sizes = {name: size_of(*run) for name, run in runs.items()}

    stage.finding(_finding(sizes[TOY]))
    with stage.picture():
        show.chart(size_bars(sizes | {f"{REAL} (published, derived)": GOOGLE_NEWS}), "sizes")
    with stage.controls():
        _say_whose(used)

    st.subheader("What differs, and why", anchor=False)
    _draw_table({name: _column(name, sizes[name], *run) for name, run in runs.items()})
    st.caption(
        "**Published** figures are those given for the Google News vectors, and for the recipe in "
        "word2vec's papers and program (Mikolov et al., 2013). **Derived** ones are worked out "
        "from them. Neither was measured here; the other columns come from the runs themselves."
    )
    return Shown(used)


def _finding(toy: Size) -> str:
    assert GOOGLE_NEWS.tokens
    assert toy.tokens
    times = round(GOOGLE_NEWS.tokens / toy.tokens, -9)
    return (
        "The famous Google News vectors learned by the same kind of step as the toy, from about "
        f"**{amount(times)} times** as much text."
    )


def _say_whose(used: vectors.InUse | None) -> None:
    if used is None:
        st.markdown("Your run joins the comparison once it is ready.")
        return
    if own_set(used.model) == "toy":
        st.markdown("Your run is on the toy's text too. See how far more text gets it.")
        benchmark.offer_more_text()
    else:
        st.markdown(f"Yours is **{plain(used.name)}**. Choose other data in the sidebar.")


def _column(title: str, size: Size, scored: Vectors, model: Model | None) -> dict[str, str]:
    name = own_set(model) or BUILT_IN
    scores = benchmark.scores(name, scored, button=f"Score {title.lower()}")
    return cells(size, model, scores[0] if scores else None, name)


def _draw_table(columns: dict[str, dict[str, str]]) -> None:
    """HTML, since a grid would cut the explanations short. Each runs under its row."""
    head = "".join(f"<th scope='col'>{escape(name)}</th>" for name in [*columns, REAL])
    body = "".join(
        f"<tbody><tr><th scope='row'>{row.label}</th>"
        + "".join(f"<td>{escape(column[name])}</td>" for column in columns.values())
        + f"<td>{row.real} <small>{row.known_as}</small></td></tr>"
        f"<tr><td></td><td class='why' colspan='{len(columns) + 1}'>{row.why}</td></tr></tbody>"
        for name, row in ROWS.items()
    )
    st.html(f"<table class='versus'><thead><tr><td></td>{head}</tr></thead>{body}</table>")
    records = [
        {"what": row.label}
        | {title: column[name] for title, column in columns.items()}
        | {REAL: row.real, "known as": row.known_as, "why": row.why}
        for name, row in ROWS.items()
    ]
    show.download("CSV", "this-vs-real.csv", lambda: table_to_csv(records))


def size_bars(sizes: Mapping[str, Size]) -> go.Figure:
    """A bar for each model and measure, on a log scale. The last model is the published one."""
    colors = [*COLORS[: len(sizes) - 1], COLORS[-1]]
    traces = []
    for (name, size), color in zip(sizes.items(), colors, strict=True):
        values = {key: value for key in MEASURES if (value := getattr(size, key))}
        texts = [
            "at least " * (key in COUNTED and size.tables is None)
            + (byte_size if key == "memory" else amount)(value)
            for key, value in values.items()
        ]
        traces.append(
            go.Bar(
                x=list(values.values()),
                y=[MEASURES[key] for key in values],
                name=style.escape(name),
                marker={"color": color},
                text=texts,
                hovertemplate="%{y}: %{text}",
                **LABELED,
            )
        )
    return style.figure(
        traces,
        height=stage.HEIGHT,
        barmode="group",
        bargap=0.25,
        margin={"r": 48},
        xaxis={
            "type": "log",
            "range": [0, 13],
            "tickvals": [1000**power for power in range(len(POWERS))],
            "ticktext": ["1", *POWERS[1:]],
            "showgrid": True,
            "title": "how many (log scale: × 1,000 a line)",
        },
        yaxis={
            "categoryorder": "array",
            "categoryarray": list(MEASURES.values()),
            "autorange": "reversed",
        },
    )


def listing(shown: Shown) -> Listing:
    return [Listed(size_of, "Count a model's words, numbers and pairs."), benchmark.SCORE]


def script(script: Script, shown: Shown) -> None:
    if (used := shown.used) is None:
        return
    preambles.vectors(script, used)
    if used.model and not used.trained_here:
        preambles.model_in_use(script, replace(used, corpus=None))
    script.add(
        """
        size = size_of(vectors, $model)
        print("words:", size.words)
        print("dimensions:", size.dim)
        print("parameters:", size.parameters)
        """,
        size_of,
        model=Code("model") if used.model else None,
    )


VIEW = View("sizes", "Sizes", draw, listing, script, place=2, main=True)
