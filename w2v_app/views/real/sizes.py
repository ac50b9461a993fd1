"""The toy, the visitor's run and Google News, in one chart and one table."""

from contextlib import suppress
from html import escape

import streamlit as st

from w2v_app.charts.sizes import size_bars
from w2v_app.session import frame
from w2v_app.sources.corpora import settings_for
from w2v_app.sources.questions import BUILT_IN, own_set
from w2v_app.views.real import common
from w2v_app.views.real.rows import ROWS, cells
from w2v_app.views.real.size_counts import GOOGLE_NEWS, Size, size_of
from w2v_app.widgets import models, show, sidebar, slow, vectors
from w2v_app.widgets.views import View
from w2v_app.wording import amount, plain
from w2v_core.io.spreadsheet import table_to_csv
from w2v_core.model import Model
from w2v_core.vectors import Vectors

TOY, YOURS, REAL = "The toy", "Your run", "Google News"


def draw() -> None:
    used = None
    with suppress(frame.Halt):  # The other two columns need not wait for the visitor's run.
        used = vectors.in_use()
    corpus = sidebar.named_corpus("toy")
    toy = slow.cached(models.training(corpus, settings_for(corpus)))
    runs: dict[str, tuple[Vectors, Model | None]] = {TOY: (toy.vectors, toy)}
    if used:
        runs[YOURS if used.trained_here else "Your vectors"] = (used.vectors, used.model)
    sizes = {name: size_of(*run) for name, run in runs.items()}

    st.markdown(_introduction(sizes[TOY], used))
    if used and own_set(used.model) == "toy":
        common.offer_more_text()
    show.chart(size_bars(sizes | {f"{REAL} (published, derived)": GOOGLE_NEWS}), "sizes")

    st.subheader("What differs, and why", anchor=False)
    _draw_table({name: _column(name, sizes[name], *run) for name, run in runs.items()})
    st.caption(
        "**Published** figures are those given for the Google News vectors, and for the recipe in "
        "word2vec's papers and program (Mikolov et al., 2013). **Derived** ones are worked out "
        "from them. Neither was measured here; the other columns come from the runs themselves."
    )


def _introduction(toy: Size, used: vectors.InUse | None) -> str:
    assert GOOGLE_NEWS.tokens
    assert toy.tokens
    times = round(GOOGLE_NEWS.tokens / toy.tokens, -9)
    text = (
        "The Google News vectors made word2vec famous. They learned by the same kind of step as "
        f"the toy, from about **{amount(times)} times** as much text."
    )
    if used is None:
        return f"{text} Your run joins the comparison once it is ready."
    if own_set(used.model) == "toy":
        return (
            f"{text} Your run is on the toy's text too. Choose more text, and see how far it gets."
        )
    return f"{text} Yours is **{plain(used.name)}**."


def _column(title: str, size: Size, scored: Vectors, model: Model | None) -> dict[str, str]:
    name = own_set(model) or BUILT_IN
    scores = common.scored(name, scored, button=f"Score {title.lower()}")
    return cells(size, model, scores[0] if scores else None, name)


def _draw_table(columns: dict[str, dict[str, str]]) -> None:
    """HTML, since a grid would cut the explanations short. Each runs under its row."""
    head = "".join(f"<th scope='col'>{escape(name)}</th>" for name in [*columns, REAL])
    body = "".join(
        f"<tbody><tr><th scope='row'>{row.label}</th>"
        + "".join(f"<td>{escape(column[name])}</td>" for column in columns.values())
        + f"<td>{row.real} <small>{row.standing}</small></td></tr>"
        f"<tr><td></td><td class='why' colspan='{len(columns) + 1}'>{row.why}</td></tr></tbody>"
        for name, row in ROWS.items()
    )
    st.html(f"<table class='versus'><thead><tr><td></td>{head}</tr></thead>{body}</table>")
    records = [
        {"what": row.label}
        | {title: column[name] for title, column in columns.items()}
        | {REAL: row.real, "known as": row.standing, "why": row.why}
        for name, row in ROWS.items()
    ]
    show.download("CSV", "this-vs-real.csv", lambda: table_to_csv(records))


VIEW: View[None] = View(name="sizes", title="Sizes", place=2, draw=draw)
