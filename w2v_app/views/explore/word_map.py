"""A map of the common words, a neighborhood or a typed list."""

from itertools import filterfalse, islice

import streamlit as st

from w2v_app import estimates
from w2v_app.charts.word_map import map_chart
from w2v_app.jobs.task import Task
from w2v_app.session import frame
from w2v_app.views.explore import provenance
from w2v_app.widgets import controls, show, slow, words
from w2v_app.widgets.default_words import is_function_word, with_direction
from w2v_app.widgets.vectors import InUse
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core.explore.word_map import FEWEST_WORDS, METHODS, MOST_WORDS, WordMap, word_map
from w2v_core.vectors import Vectors

SETS = {"near": "Neighborhood", "common": "Common words", "list": "My list"}
USUAL_SIZE = {"near": 40, "common": 120}
MOST_CLUSTERS = 7  # as many as there are colors


def draw(used: InUse, word: str) -> None:
    vectors = used.vectors
    tabs = {"style": "tabs", "label_visibility": "collapsed", "width": "content"}
    with st.container(horizontal=True):
        which = controls.choice("of", "Words", SETS, **tabs)
        method = controls.choice("by", "Method", METHODS, **tabs)
        dims = int(controls.choice("space", "Dimensions", {"2": "2-D", "3": "3-D"}, **tabs))
    chosen = _choose(vectors, which, word)
    with frame.current().data:
        usual = min(5, max(1, len(chosen) // 8))
        clusters = controls.slider("clusters", "Clusters", 1, MOST_CLUSTERS, usual)
    if len(chosen) < FEWEST_WORDS:
        st.info(f"A map needs at least {FEWEST_WORDS} words that have vectors.")
        return
    task = Task(
        "Draw the map",
        (vectors,),
        (tuple(chosen), method, dims, clusters),
        lambda _: word_map(vectors, chosen, method, dims, clusters),
        **estimates.mapping(len(chosen), vectors.dim, dims * (method == "tsne")),
    )
    drawn = slow.need(task, about=f"**{METHODS[method]}** of {len(chosen):,} words.")

    st.markdown(_honesty(drawn))
    pixels = show.picture_pixels(520)
    words.chart(map_chart(drawn, word, height=int(pixels) + 100, pixels=pixels), "map")
    st.caption(_how_to_read(drawn, word))
    table = {
        "word": drawn.words,
        "cluster": drawn.clusters + 1,
        "neighbors kept": drawn.kept_each,
        "true nearest": [drawn.words[place] for place in drawn.nearest[:, 0]],
    } | dict(zip("xyz", drawn.points.T, strict=False))
    config = {name: st.column_config.NumberColumn(format="%.3f") for name in "xyz"}
    config["neighbors kept"] = st.column_config.NumberColumn(format="percent", step=0.01)
    words.table(table, "map", ["word", "true nearest"], column_config=config)


def _choose(vectors: Vectors, which: str, word: str) -> list[str]:
    if which == "list":
        hint = "Words between commas, spaces or lines"
        return provenance.word_list(vectors, "mapped", "Words to map", MOST_WORDS, placeholder=hint)
    with frame.current().data:
        n = controls.number("size", "Words", FEWEST_WORDS, MOST_WORDS, USUAL_SIZE[which], step=20)
        if which == "near":
            return [word, *(other for other, _ in vectors.neighbors(word, n - 1))]
        skip = len(vectors) > n and controls.toggle("content", "Skip English function words", True)
    common = with_direction(vectors)
    return list(islice(filterfalse(is_function_word, common) if skip else common, n))


def _honesty(drawn: WordMap) -> str:
    nearest = f"{drawn.k} nearest words" if drawn.k > 1 else "nearest word"
    text = (
        f"This picture keeps **{drawn.kept:.0%}** of each word's true {nearest} among these "
        f"{len(drawn.words):,}; a random scatter would keep {drawn.chance:.0%}. "
    )
    if drawn.spread is None:
        return text + "In t-SNE, the sizes of groups and the gaps between them mean nothing."
    text += f"It shows {drawn.spread:.0%} of their spread"
    return text + (", so words can look closer than they are." if drawn.spread < 0.995 else ".")


def _how_to_read(drawn: WordMap, word: str) -> str:
    text = f"Lines run from {plain(word)} to its true neighbors. " * (word in drawn.words)
    if drawn.clusters.any():
        text += "Colors are clusters of the full vectors; asking for clusters always finds some. "
    if drawn.points.shape[1] == 3:
        return text + "Drag to turn it. Point at a dot to read it, or click it."
    return text + "A label with no room is left out: point at a dot to read it, or click it."


VIEW: View[None] = View(name="map", title="Map", place=4, draw=draw)
