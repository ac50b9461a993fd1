"""A concordance: sentences from the corpus, each with its document's name and columns."""

from collections.abc import Callable, Sequence
from html import escape

import streamlit as st

from w2v_app.widgets import show
from w2v_core.explore.concordance import Concordance, Line
from w2v_core.io.spreadsheet import table_to_csv

REACH = 170  # characters shown on each side of the word
MOST_SAVED = 5_000  # sentences in one CSV
MOST_COLUMNS, LONGEST_VALUE = 6, 60
_ITEM = "border-top: 1px solid rgb(128 128 150 / 0.2); padding: 0.45rem 0; overflow-wrap: anywhere"
_MARK = "background: rgb(132 120 232 / 0.28); color: inherit; border-radius: 3px; padding: 0 2px"


def draw(search: Callable[..., Concordance], shown: int, name: str) -> None:
    """Some of a word's sentences, and a CSV of them all. `search` takes a `limit`.

    `name` is unique on the page, and names the CSV.
    """
    found = search(limit=shown)
    if not found.total:
        st.caption("No such sentence.")
        return
    label = "CSV"
    if len(found.lines) < found.total:
        st.caption(f"{len(found.lines)} of {found.total:,} sentences, spread through the text")
        saved = f"all {found.total:,}" if found.total <= MOST_SAVED else f"{MOST_SAVED:,} of them"
        label = f"CSV of {saved}"
    else:
        st.caption(f"All {found.total} sentences" if found.total > 1 else "The only sentence")
    with st.container(gap=None):
        st.html("".join(map(_item, found.lines)))
        show.download(label, f"{name}.csv", lambda: _csv(search(limit=MOST_SAVED).lines))


def ranked(lines: Sequence[Line], name: str, scores: Sequence[float], measure: str) -> None:
    """Sentences, each with a score, and a button that saves them in full."""
    if lines:
        with st.container(gap=None):
            st.html("".join(map(_item, lines, (f"{measure} {score:z.2f}" for score in scores))))
            show.download("CSV", f"{name}.csv", lambda: _csv(lines, **{measure: scores}))


def quote(lines: Sequence[Line], reach: int = REACH) -> None:
    """Just these sentences."""
    st.html("".join(_item(line, reach=reach) for line in lines))


def _csv(lines: Sequence[Line], **measures: Sequence[float]) -> bytes:
    rows = []
    for place, line in enumerate(lines):
        row: dict[str, object] = {"sentence": line.text, "document": line.document}
        row |= {measure: scores[place] for measure, scores in measures.items()}
        row |= {f"document {key}" if key in row else key: v for key, v in line.columns.items()}
        rows.append(row)
    return table_to_csv(rows)


def _item(line: Line, remark: str = "", reach: int = REACH) -> str:
    reach = reach if line.match else 2 * reach
    before, after = line.before, line.after
    if len(before) > reach:
        before = "… " + before[-reach:].split(" ", 1)[-1]
    if len(after) > reach:
        after = after[:reach].rsplit(" ", 1)[0] + " …"
    match = f'<mark style="{_MARK}">{escape(line.match)}</mark>' if line.match else ""
    columns = [
        f"{key} {value}"
        for key, value in line.columns.items()
        if value not in (None, "") and str(value) != line.document
    ]
    about = [part[:LONGEST_VALUE] for part in (remark, line.document, *columns[:MOST_COLUMNS])]
    return (
        f'<div style="{_ITEM}"><div dir="auto">{escape(before)}{match}{escape(after)}</div>'
        f'<small style="opacity: 0.7">{escape(" · ".join(filter(None, about)))}</small></div>'
    )
