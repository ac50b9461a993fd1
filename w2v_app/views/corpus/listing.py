"""A table of words that may be too long to send whole."""

from typing import Any

import pandas as pd
import streamlit as st

from w2v_app.widgets import words

MOST_ROWS = 2000
GROUPED = st.column_config.NumberColumn(format="localized")
PERCENT = st.column_config.NumberColumn(format="percent")


def draw(table: pd.DataFrame, name: str, **widget: Any) -> None:
    """The first rows of a table of words that may be long. Its CSV has them all."""
    words.table(table, name, shown=table[:MOST_ROWS], **widget)
    if len(table) > MOST_ROWS:
        st.caption(f"The first {MOST_ROWS:,} rows are listed. The CSV has all {len(table):,}.")
