"""The window sliding along a sentence, and the pairs that it makes."""

import numpy as np
import pandas as pd
import streamlit as st

from w2v_app.charts import chips, style
from w2v_app.charts.window import sliding_window
from w2v_app.session import link
from w2v_app.views.corpus import filtered, finding
from w2v_app.views.corpus.passage import Passage, passage
from w2v_app.widgets import animations, sidebar, words
from w2v_app.widgets.shown import note
from w2v_app.widgets.views import View
from w2v_app.wording import counted, plain
from w2v_core.text.vocabulary import Stream

CENTERS_SHOWN = 20


def draw() -> None:
    corpus = sidebar.corpus()
    settings = sidebar.settings(corpus, only=("window", "min_count", "stop_words"))
    stream = filtered.stream(corpus, settings)
    st.markdown(
        "A model never sees a whole sentence. Each word in turn is the :blue[**center**], and "
        f"whatever stands within {counted(settings.window, 'word')} of it is its "
        ":green[**context**]. Each center and context make a pair, and it learns from those alone."
    )
    here = finding.place(corpus, stream, stream.vocabulary)
    sentence = stream.sentence_ids(here.sentence)
    if not len(sentence):
        st.info("Min count and the stop words leave nothing of this sentence. Choose another.")
        return
    part = passage(sentence, here.center, settings.window, CENTERS_SHOWN)
    shown = [stream.vocabulary.words[word] for word in part.ids]
    first_token = here.token - here.center + part.start
    marks, (left, right) = st.container(), st.columns([3, 2], gap="large")
    with left:
        frame = animations.chart(
            sliding_window(shown, part, here.center - part.start),
            "window",
            animations.of_corpus("The sliding window", corpus, settings),
            lambda point: finding.link_to(stream, first_token + point["y"]),
            hold=lambda frame: finding.link_to(stream, first_token + part.centers[frame]),
        )
    center = part.centers[frame]
    here = here._replace(center=part.start + center, token=first_token + center)
    note(place=here)
    contexts = part.pairs.context[part.pairs.center == center].tolist()

    with marks.container(border=True):
        looks = dict.fromkeys(contexts, "context") | {center: "center"}
        marked = [chips.Chip(word, looks.get(at, "plain")) for at, word in enumerate(shown)]
        goes_on = part.start + len(shown) < len(sentence)
        animations.following("chips").html(chips.row(marked, before=part.start > 0, after=goes_on))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _draw_steps(stream, here.token)
            finding.center_slider(here.center, len(sentence))
    if len(part.centers) < len(sentence):
        first = part.start + part.centers.start
        marks.caption(
            f"This sentence has {len(sentence):,} words. Centers {first + 1:,} to "
            f"{first + len(part.centers):,} are drawn; slide on for the rest."
        )
    with right, animations.following("pairs"):
        st.markdown(
            f":blue[**{plain(shown[center])}**] makes {counted(len(contexts), 'pair')}. "
            + ("The window stops at the sentence's ends." * (len(contexts) < 2 * settings.window))
        )
        _draw_pairs(shown, part, center, finding.link_to(stream, here.token))

    if stream.vocabulary.left_out:
        st.caption("Rare words and stop words are already gone from these sentences.")
    with st.container(horizontal=True):
        if settings.subsample or getattr(settings, "shrink_window", False):
            link.to(
                "corpus", "See what training skips", icon=":material/content_cut:", view="filters"
            )
        link.to("corpus", "See all the pairs", icon=":material/table:", view="pairs")
        link.to("training", "See what one pair does", icon=":material/arrow_forward:", view="step")


def _draw_steps(stream: Stream, token: int) -> None:
    """Back and Next go on into the neighboring sentences."""
    for label, to in (("Back", token - 1), ("Next", token + 1)):
        st.button(
            label,
            type="primary" if to > token else "secondary",
            disabled=not 0 <= to < stream.n_tokens,
            on_click=link.update,
            kwargs=finding.link_to(stream, to),
        )


def _draw_pairs(shown: list[str], part: Passage, center: int, staying: words.Also) -> None:
    """The pairs so far, with the newest on top where they can be seen."""
    order = np.argsort(-part.pairs.center, kind="stable")
    order = order[part.pairs.center[order] <= center]
    table = pd.DataFrame(
        {
            "center": [shown[at] for at in part.pairs.center[order]],
            "context": [shown[at] for at in part.pairs.context[order]],
            "distance": part.pairs.distance[order],
        }
    )
    new = table.index[part.pairs.center[order] == center]
    marked = table.style
    for column, color in (("center", style.CENTER), ("context", style.CONTEXT)):
        marked.set_properties((new, [column]), **{"background-color": style.tint(color, 0.2)})
    st.caption(f"{counted(len(table), 'pair')} so far, the newest first")
    words.table(table, "pairs-so-far", ["center", "context"], staying, shown=marked)


VIEW: View[None] = View(name="window", title="Window", place=3, draw=draw)
