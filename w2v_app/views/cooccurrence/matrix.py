"""The co-occurrence matrix, with the arithmetic and the sentences behind one cell."""

from typing import NamedTuple

import streamlit as st

from w2v_app.code import Listed, Listing, Script
from w2v_app.views.cooccurrence import submatrix
from w2v_app.views.cooccurrence.counts import COUNT_MATRIX, WeightedCounts
from w2v_app.views.cooccurrence.heatmap import trimmed, word_matrix
from w2v_app.widgets import controls, stage, views, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import cooccurrence
from w2v_core.counts.cooccurrence import Evidence
from w2v_core.counts.weighting import marginals
from w2v_core.errors import counted

SENTENCES = 8
MARGIN = 8  # words quoted on either side of a pair
WIDE_FROM = 40  # words, beyond which the matrix needs the whole width
WORDS_PRINTED = 12  # a matrix of so many is printed whole
CLICK = "Click any cell."
MEANING = {
    "raw": "A row is a first word vector: words that keep the same company have similar rows.",
    "log": "Each count is shown as ln(1 + count), so that common words drown out less.",
    "ppmi": "Each count is set against what chance would give (**PPMI**, positive pointwise "
    "mutual information), so that a pair stands out for being telling and not for being common.",
}


class Shown(NamedTuple):
    weighted: WeightedCounts
    row: str  # the words of the chosen cell
    column: str


def draw(weighted: WeightedCounts) -> Shown:
    window, weight = weighted.counts.counting.window, weighted.weighting.weight
    picture = stage.picture()
    rows = submatrix.choose_rows(weighted)
    names, values = weighted.words(rows), submatrix.square(weighted.matrix, rows)

    with stage.controls():
        # By count and not by weight, so that the same cell stays chosen as the weights change.
        strongest = submatrix.strongest_pair(submatrix.square(weighted.counts.matrix, rows))
        with st.container(horizontal=True, key="abreast"):
            row = names.index(controls.choice("row", "Row", names, names[strongest[0]]))
            column = names.index(controls.choice("column", "Column", names, names[strongest[1]]))
        _draw_cell(weighted, int(rows[row]), int(rows[column]))

    def cell(point: words.Clicked) -> dict[str, str]:
        return {"row": names[point["y"]], "column": names[point["x"]]} if "x" in point else {}

    width = stage.WIDTH
    if len(rows) > WIDE_FROM:
        stage.wide()
        width = stage.WIDE_WIDTH
    with picture:
        name, marked = weighted.cell_name, (row, column)
        figure = word_matrix(values, names, names, name, marked=marked, width=width)
        submatrix.draw(figure, "matrix", cell)
    st.markdown(
        f"A cell counts how often the column's word stands within {window} of the row's word. "
        + MEANING[weight]
    )
    submatrix.download_matrix(weighted, rows)
    views.next_button("make the rows short", "svd")
    return Shown(weighted, names[row], names[column])


def _draw_cell(weighted: WeightedCounts, row: int, column: int) -> None:
    """The cell's count, its weighting worked out with numbers, and the sentences that made it."""
    counts, weighting = weighted.counts, weighted.weighting
    count, value = counts.matrix[row, column], weighted.matrix[row, column]
    center, context = (plain(counts.words[each]) for each in (row, column))
    pair = f":green[**{context}**] near :blue[**{center}**]"
    if not count:
        stage.finding(f"No sentence has {pair}, so the cell is 0. {CLICK}")
        return
    seen = trimmed(count, 4)
    found, total = counts.evidence(row, column, SENTENCES)
    stage.finding(
        f"The count of {pair} is **{seen}**, from {counted(total, 'sentence')}. "
        + ("A word that repeats in the window is met from both sides." if row == column else CLICK)
    )
    if weighting.weight == "log":
        st.markdown(f"ln(1 + {seen}) = **{value:.4f}**")
    elif weighting.weight == "ppmi":
        totals, shares = marginals(counts.matrix, weighting.smoothing)
        row_total, share = float(totals[row]), float(shares[column])
        expected = trimmed(row_total * share, 4)
        shift = f" − ln {weighting.shift:g}" * (weighting.shift != 1)
        st.markdown(
            f"Chance would give {expected}: the row's total, {trimmed(row_total, 4)}, times "
            f"the column's {'smoothed ' * (weighting.smoothing != 1)}share of all counts, "
            f"{share:.4g}.\n\n"
            f"max(0, ln({seen} / {expected}){shift}) = **{value:.4f}**"
        )
    room = 190 if weighting.weight == "ppmi" else 310
    with st.container(border=True, height=room if len(found) > 1 else "content", gap="xsmall"):
        for evidence in found:
            _draw_sentence(weighted, evidence)
    if total > len(found):
        st.caption(f"The first {len(found)} of {total:,} sentences.")


def _draw_sentence(weighted: WeightedCounts, evidence: Evidence) -> None:
    """The words as they were counted, and under them the sentence as written if it differs."""
    corpus, ids = weighted.corpus, weighted.counts.sentence_ids(evidence.sentence)
    first = min(evidence.centers[0], evidence.contexts[0])
    start = max(0, first - MARGIN)
    end = first + weighted.counts.counting.window + MARGIN + 1
    colors = dict.fromkeys(evidence.contexts, "green") | dict.fromkeys(evidence.centers, "blue")
    quoted = weighted.words(ids[start:end])
    line = " ".join(
        f":{colors[place]}[**{plain(word)}**]" if place in colors else plain(word)
        for place, word in enumerate(quoted, start)
    )
    st.markdown("… " * (start > 0) + line + " …" * (end < len(ids)))

    source = f"Adds {trimmed(evidence.amount, 4)} · sentence {evidence.sentence + 1:,}"
    if corpus.n_documents > 1:
        source += f" · {plain(corpus.document_name(corpus.document_of(evidence.sentence)))}"
    written = corpus.sentence(evidence.sentence)
    whole = plain(written[:1000]) + "…" * (len(written) > 1000)
    st.caption(source, help=None if written in " ".join(quoted) else f"As written: {whole}")


def listing(shown: Shown) -> Listing:
    first = Listed(cooccurrence, "Choose the words, mark the sentences' ends if asked, and count.")
    return [first, COUNT_MATRIX, *shown.weighted.weighting_listing()]


def script(script: Script, shown: Shown) -> None:
    shown.weighted.write_matrix(script)
    if len(shown.weighted.counts.words) <= WORDS_PRINTED:
        script.add("""
            for word, row in zip(counts.words, matrix.toarray()):
                print(word, *row.round(4))
        """)
    script.add(
        """
        cell = counts.index[$row], counts.index[$column]
        print("count:", counts.matrix[cell], "cell:", matrix[cell])
        """,
        row=shown.row,
        column=shown.column,
    )


VIEW = View("matrix", "Matrix", draw, listing, script, place=3, main=True)
