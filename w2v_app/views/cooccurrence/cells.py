"""The matrix, and the sentences behind a cell."""

import streamlit as st

from w2v_app.charts.word_matrix import number, word_matrix
from w2v_app.session import link
from w2v_app.views.cooccurrence import files
from w2v_app.views.cooccurrence.choice import shown_rows
from w2v_app.views.cooccurrence.counting import Counted
from w2v_app.views.cooccurrence.tallies import strongest_pair
from w2v_app.widgets import controls, views, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core.counts.cooccurrence import Evidence
from w2v_core.counts.weighting import cell_pmi

SENTENCES = 8
MARGIN = 8  # words quoted on either side of a pair
MEANING = {
    "raw": "A row is a first word vector: words that keep the same company have similar rows.",
    "log": "Each count is shown as ln(1 + count), so that common words drown out less.",
    "ppmi": "Each count is set against what chance would give (**PPMI**, positive pointwise "
    "mutual information), so that a pair stands out for being telling and not for being common.",
}


def draw(counted: Counted) -> None:
    st.markdown(
        f"A cell counts how often the column's word stands within {counted.counts.counting.window} "
        f"of the row's word. {MEANING[counted.weighting.weight]} **Click a cell** to see where its "
        "number comes from."
    )
    rows = shown_rows(counted)
    names, values = counted.words(rows), counted.matrix[rows][:, rows].toarray()
    left, right = st.columns([3, 2], gap="large")

    with right:
        # By count and not by weight, so that the same cell stays chosen as the weights change.
        strongest = strongest_pair(counted.counts.matrix[rows][:, rows].toarray())
        with st.container(horizontal=True):
            row = names.index(controls.choice("row", "Row", names, names[strongest[0]]))
            column = names.index(controls.choice("column", "Column", names, names[strongest[1]]))
        _explain(counted, int(rows[row]), int(rows[column]))

    def cell(point: words.Clicked) -> dict[str, str]:
        return {"row": names[point["y"]], "column": names[point["x"]]} if "x" in point else {}

    with left:
        figure = word_matrix(values, names, names, counted.cell_name, marked=(row, column))
        words.chart(figure, "matrix", cell)
        files.offer_matrix(counted, rows)
    with views.onward():
        link.button("Next: make the rows short", view="svd")


def _explain(counted: Counted, row: int, column: int) -> None:
    counts, weighting = counted.counts, counted.weighting
    count, value = counts.matrix[row, column], counted.matrix[row, column]
    center, context = (plain(counts.words[each]) for each in (row, column))
    pair = f":green[**{context}**] near :blue[**{center}**]"
    if not count:
        st.markdown(f"No sentence has {pair}, so the cell is 0.")
        return
    found, total = counts.behind(row, column, SENTENCES)
    st.markdown(
        f"The count of {pair} is **{number(count, 4)}**, from {total:,} "
        f"sentence{'s' * (total != 1)}."
        + " A word that repeats within the window is met from both sides."
        * (row == column)
    )
    if weighting.weight == "log":
        st.markdown(f"ln(1 + {number(count, 4)}) = **{value:.4f}**")
    elif weighting.weight == "ppmi":
        cell = cell_pmi(counts.matrix, row, column, weighting.smoothing)
        shift = f" − ln {weighting.shift:g}" * (weighting.shift != 1)
        st.markdown(
            f"Chance would give {number(cell.expected, 4)}: the row's total, "
            f"{number(cell.word_total, 4)}, times the column's "
            f"{'smoothed ' * (weighting.smoothing != 1)}share of all counts, "
            f"{cell.context_share:.4g}.\n\n"
            f"max(0, ln({number(count, 4)} / {number(cell.expected, 4)}){shift}) = **{value:.4f}**"
        )
    with st.container(border=True, height=360 if len(found) > 3 else "content"):
        for evidence in found:
            _quote(counted, evidence)
    if total > len(found):
        st.caption(f"The first {len(found)} of {total:,} sentences.")


def _quote(counted: Counted, evidence: Evidence) -> None:
    """The words as they were counted, and under them the sentence as written if it differs."""
    corpus, ids = counted.corpus, counted.counts.sentence_ids(evidence.sentence)
    first = min(evidence.centers[0], evidence.contexts[0])
    start = max(0, first - MARGIN)
    end = first + counted.counts.counting.window + MARGIN + 1
    colors = dict.fromkeys(evidence.contexts, "green") | dict.fromkeys(evidence.centers, "blue")
    quoted = counted.words(ids[start:end])
    line = " ".join(
        f":{colors[place]}[**{plain(word)}**]" if place in colors else plain(word)
        for place, word in enumerate(quoted, start)
    )
    st.markdown("… " * (start > 0) + line + " …" * (end < len(ids)))

    source = f"Adds {number(evidence.amount, 4)} · sentence {evidence.sentence + 1:,}"
    if corpus.n_documents > 1:
        source += f" · {plain(corpus.document_name(corpus.document_of(evidence.sentence)))}"
    written = corpus.sentence(evidence.sentence)
    whole = plain(written[:1000]) + "…" * (len(written) > 1000)
    st.caption(source, help=None if written in " ".join(quoted) else f"As written: {whole}")


VIEW: View[None] = View(name="matrix", title="Matrix", place=3, draw=draw)
