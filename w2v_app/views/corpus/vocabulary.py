"""The vocabulary that the sidebar's word filter leaves: building it, and showing it by rank.

Words are in order of falling count, so a word's rank is its id + 1.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from w2v_app.charts import style
from w2v_app.charts.player import Trace
from w2v_app.code import Listed, Script
from w2v_app.jobs.task import Task
from w2v_app.recipes import command
from w2v_app.widgets import preambles, slow, text_origins, words
from w2v_core import Corpus, WordFilter, make_stream
from w2v_core.models import cost
from w2v_core.text.vocabulary import Stream

MOST_ROWS = 2000  # of a table
MOST_POINTS = 600  # of a chart
MAKE_STREAM = Listed(make_stream, "Leave out stop words and rare words, and number the rest.")


def word_filter(settings: WordFilter) -> WordFilter:
    """Just the settings that decide the vocabulary, so that the others do not repeat the work."""
    return WordFilter(**{name: getattr(settings, name) for name in WordFilter.options()})


def stream(corpus: Corpus, settings: WordFilter) -> Stream:
    """The text as token ids, with phrases joined, and without stop words and rare words."""
    chosen = word_filter(settings)
    return slow.need(
        Task(
            "Make the vocabulary",
            (corpus,),
            chosen,
            lambda _: make_stream(corpus, chosen),
            **cost.stream(corpus, chosen),
        )
    )


def table(columns: Mapping[str, Any], name: str, **widget: Any) -> None:
    """The first rows of a table of words that may be long. Its CSV has them all."""
    rows = pd.DataFrame(columns)
    words.table(rows, name, shown=rows[:MOST_ROWS], **widget)
    if len(rows) > MOST_ROWS:
        st.caption(f"{MOST_ROWS:,} rows are listed. The CSV has all {len(rows):,}.")


def rank_trace(name: str, ranks: np.ndarray, known: Sequence[str], values: np.ndarray) -> Trace:
    """Clickable points of value against rank, for these ranks of the words and their values."""
    chosen = [known[rank - 1] for rank in ranks]
    return {
        "mode": "markers",
        "name": name,
        "x": ranks.tolist(),
        "y": values[ranks - 1].tolist(),
        "text": [style.escape(word) for word in chosen],
        **style.clickable(chosen),
    }


def log_spaced_ranks(size: int, most: int = MOST_POINTS) -> np.ndarray:
    """All the ranks 1..size, or at most `most` of them evenly spread on a log scale."""
    if size <= most:
        return np.arange(1, size + 1)
    return np.unique(np.geomspace(1, size, most).round().astype(np.int64))


def write_corpus(script: Script, corpus: Corpus) -> None:
    """Give the script `corpus`, and the `w2v vocab` line that lists all its words."""
    text = text_origins.text_of(corpus)
    preambles.corpus(script, corpus)
    flags = {**text.flags, "min_count": 1}
    script.commands.append(command("vocab", text.paths, flags, text.reading))


def write_stream(script: Script, corpus: Corpus, settings: WordFilter) -> None:
    """Give the script `corpus`, the filter `keep` and `stream`."""
    preambles.corpus(script, corpus)
    script.options("keep", word_filter(settings))
    script.add("stream = w2v.make_stream(corpus, keep)")
