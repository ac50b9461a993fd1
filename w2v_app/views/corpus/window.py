"""The context window sliding along a sentence, and the (center, context) pairs that it makes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import streamlit as st

from w2v_app.charts import style
from w2v_app.charts.player import Animation, Trace, playable
from w2v_app.code import Listed, Listing, Script
from w2v_app.session import link
from w2v_app.views.corpus import chips, cursor, vocabulary
from w2v_app.views.corpus.cursor import Cursor
from w2v_app.widgets import animations, controls, sidebar, stage, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Corpus
from w2v_core.errors import counted
from w2v_core.settings import Settings
from w2v_core.text.vocabulary import Stream
from w2v_core.text.windows import Pairs, count_pairs, pair_positions, sentence_pairs

CENTERS_SHOWN = 10
FEW_WORDS = 8  # leave room for the table of pairs beside the picture
LOWEST_ROW = 15  # pixels
STEP_MILLISECONDS = 700
LONGEST_LABEL = 18
EDGE = 1.25  # room for the words on each side of the lines, which run from 0 to 1


class Shown(NamedTuple):
    corpus: Corpus
    settings: Settings
    stream: Stream
    here: Cursor


class Segment(NamedTuple):
    """A stretch of one sentence: some centers, and all that their windows reach."""

    start: int  # of the stretch in its sentence
    ids: np.ndarray
    centers: range  # positions in ids
    pairs: Pairs  # of those centers, as positions in ids


def draw() -> Shown:
    corpus = sidebar.corpus()
    settings = sidebar.settings(corpus, only=("window", "min_count", "stop_words"))
    stream = vocabulary.stream(corpus, settings)
    here = cursor.choose(corpus, stream, stream.vocabulary)
    sentence = stream.sentence_ids(here.sentence)
    if not len(sentence):
        stage.finding(
            "Min count and the stop words leave nothing of this sentence. Choose another."
        )
        return Shown(corpus, settings, stream, here)
    total = count_pairs(np.array([0, len(sentence)]), settings.window)
    stage.finding(
        "Each word in turn is the :blue[**center**], and pairs up with the :green[**context**] "
        f"within {counted(settings.window, 'word')} of it. This sentence makes "
        f"**{counted(total, 'pair')}**."
    )
    part = segment_around(sentence, here.center, settings.window, CENTERS_SHOWN)
    tokens = [stream.vocabulary.words[word] for word in part.ids]
    first_token = here.token - here.center + part.start
    with stage.picture():
        frame = animations.chart(
            sliding_window(tokens, part, here.center - part.start),
            "window",
            animations.of_corpus("The sliding window", corpus, settings),
            lambda point: cursor.link_to(stream, first_token + point["y"]),
            hold=lambda frame: cursor.link_to(stream, first_token + part.centers[frame]),
        )
    center = part.centers[frame]
    here = here._replace(center=part.start + center, token=first_token + center)
    contexts = part.pairs.context[part.pairs.center == center].tolist()

    with stage.controls():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _draw_stepper(stream, here, len(sentence))
        looks = dict.fromkeys(contexts, "context") | {center: "center"}
        marked = [chips.Chip(word, looks.get(at, "plain")) for at, word in enumerate(tokens)]
        goes_on = part.start + len(tokens) < len(sentence)
        animations.following("chips").html(chips.row(marked, before=part.start > 0, after=goes_on))
    if len(part.centers) < len(sentence):
        first = part.start + part.centers.start
        st.caption(
            f"This sentence has {len(sentence):,} words. Centers {first + 1:,} to "
            f"{first + len(part.centers):,} are drawn; slide on for the rest."
        )
    beside = len(tokens) <= FEW_WORDS
    with stage.controls() if beside else st.container(), animations.following("pairs", gap=None):
        _draw_pairs(tokens, part, center, cursor.link_to(stream, here.token))

    st.markdown(
        "A model never sees a whole sentence: it learns from these pairs alone. The window stops "
        "at a sentence's ends, so the words there make fewer."
    )
    if stream.vocabulary.left_out:
        st.caption("Rare words and stop words are already gone from these sentences.")
    with st.container(horizontal=True):
        if settings.subsample or getattr(settings, "shrink_window", False):
            link.to(
                "corpus", "See what training skips", icon=":material/content_cut:", view="filters"
            )
        link.to("corpus", "See all the pairs", icon=":material/table:", view="pairs")
        link.to("training", "See what one pair does", icon=":material/arrow_forward:", view="step")
    return Shown(corpus, settings, stream, here)


def _draw_stepper(stream: Stream, here: Cursor, length: int) -> None:
    """Back and Next, which go on into the neighboring sentences, and a slider for this one."""
    for label, to in (("Back", here.token - 1), ("Next", here.token + 1)):
        st.button(
            label,
            type="primary" if to > here.token else "secondary",
            disabled=not 0 <= to < stream.n_tokens,
            on_click=link.update,
            kwargs=cursor.link_to(stream, to),
        )
    if length > 1:
        center = here.center + 1
        st.slider("Center word", 1, length, center, **controls.bind("center", center, 0))


def _draw_pairs(tokens: list[str], part: Segment, center: int, keep_cursor: words.Also) -> None:
    """The pairs so far, with the newest on top where they can be seen."""
    order = np.argsort(-part.pairs.center, kind="stable")
    order = order[part.pairs.center[order] <= center]
    table = pd.DataFrame(
        {
            "center": [tokens[at] for at in part.pairs.center[order]],
            "context": [tokens[at] for at in part.pairs.context[order]],
            "distance": part.pairs.distance[order],
        }
    )
    new = table.index[part.pairs.center[order] == center]
    marked = table.style
    for column, color in (("center", style.CENTER), ("context", style.CONTEXT)):
        marked.set_properties((new, [column]), **{"background-color": style.tint(color, 0.2)})
    st.caption(
        f"**{plain(tokens[center])}** adds {counted(len(new), 'pair')}, which makes "
        f"{len(table):,} so far."
    )
    height = 38 + 35 * min(max(len(table), 1), 4)
    words.table(
        table, "pairs-so-far", ["center", "context"], keep_cursor, shown=marked, height=height
    )


def segment_around(sentence: np.ndarray, center: int, window: int, size: int) -> Segment:
    """Cut a sentence into runs of `size` centers, and give the run that `center` is in."""
    first = center - center % size
    last = min(first + size, len(sentence))
    start = max(first - window, 0)
    ids, centers = sentence[start : last + window], range(first - start, last - start)
    pairs = sentence_pairs(len(ids), window)
    own = (pairs.center >= centers.start) & (pairs.center < centers.stop)
    return Segment(start, ids, centers, Pairs(*(column[own] for column in pairs)))


def sliding_window(words: Sequence[str], part: Segment, center: int) -> Animation:
    """Centers on the left and contexts on the right. There is a frame for each center.

    A point reports its word, and its place in `words` as y.
    """
    fixed = [
        _column(0, list(part.centers), words, "middle left"),
        _column(1, list(range(len(words))), words, "middle right"),
    ]
    frames, shown = [_frame(part, at) for at in part.centers], part.centers.index(center)
    made = style.figure(
        frames[shown] + fixed,
        height=max(stage.PLAYED_HEIGHT, 40 + LOWEST_ROW * len(words)),
        showlegend=False,
        xaxis={
            "range": [-EDGE, 1 + EDGE],
            "side": "top",
            "tickvals": [-0.3, 1.3],
            "ticktext": ["<b>center</b>", "<b>context</b>"],
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
        },
        yaxis={"range": [max(len(words), 3) - 0.4, -0.6], "visible": False, "fixedrange": True},
    )
    # No labels, so no slider: the page has one for the whole sentence.
    return playable(made, frames, [], shown=shown, redraw=True, slowest=STEP_MILLISECONDS)


def _frame(part: Segment, center: int) -> list[Trace]:
    """What moves: the center's box, the window's, the earlier pairs and the new ones."""
    now = part.pairs.center == center
    contexts = part.pairs.context[now]
    sides = (contexts[contexts < center], contexts[contexts > center])
    spans = [(int(side[0]), int(side[-1])) for side in sides if len(side)]
    return [
        _boxes(-EDGE + 0.05, 0.06, [(center, center)], style.CENTER),
        _boxes(0.94, 0.95 + EDGE, spans, style.CONTEXT),
        _lines(part, part.pairs.center < center, style.tint(style.MUTED, 0.45), 1),
        _lines(part, now, style.CONTEXT, 2.5),
    ]


def _boxes(left: float, right: float, rows: list[tuple[int, int]], color: str) -> Trace:
    """A tinted box around each (first, last) range of rows."""
    x = [left, right, right, left, left, None] * len(rows)
    y = [y for a, b in rows for y in (a - 0.45, a - 0.45, b + 0.45, b + 0.45, a - 0.45, None)]
    outline = style.line(x, y, color=color, width=1)
    return outline | {"fill": "toself", "fillcolor": style.tint(color, 0.2)}


def _lines(part: Segment, chosen: np.ndarray, color: str, width: float) -> Trace:
    """A line from center to context for each of the chosen pairs."""
    ends = np.column_stack([part.pairs.center[chosen], part.pairs.context[chosen]]).tolist()
    y = [y for pair in ends for y in (*pair, None)]
    return style.line([0, 1, None] * len(ends), y, color=color, width=width)


def _column(x: int, rows: list[int], words: Sequence[str], side: str) -> Trace:
    return {
        "x": [x] * len(rows),
        "y": rows,
        "text": [f" {style.label(words[row], LONGEST_LABEL)} " for row in rows],
        **style.clickable(words[row] for row in rows),
        "mode": "markers+text",
        "textposition": side,
        "textfont": {"size": 18 if len(words) <= FEW_WORDS else 13},
        "marker": {"color": style.MUTED, "size": 8},
        "hovertemplate": "Put the center here<extra></extra>",
    }


def listing(shown: Shown) -> Listing:
    return [
        vocabulary.MAKE_STREAM,
        Listed(segment_around, "Take the part of the sentence that is drawn."),
        Listed(pair_positions, "Pair every position with those within its window."),
    ]


def script(script: Script, shown: Shown) -> None:
    vocabulary.write_stream(script, shown.corpus, shown.settings)
    script.add(
        """
        words = stream.sentence_tokens($n)  # sentences and places count from 0
        pairs = sentence_pairs(len(words), window=$window)
        for context in pairs.context[pairs.center == $center]:
            print(words[$center], words[context])
        """,
        sentence_pairs,
        n=shown.here.sentence,
        center=shown.here.center,
        window=shown.settings.window,
    )


VIEW = View("window", "Window", draw, listing, script, place=3, main=True)
