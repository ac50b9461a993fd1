"""A PCA or t-SNE map of a word's neighbors, the common words or a typed list."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import streamlit as st

from w2v_app.charts.word_map import map_chart
from w2v_app.code import Listed, Listing, Script
from w2v_app.jobs.task import Task
from w2v_app.report import movement
from w2v_app.views.explore.focus import word_list
from w2v_app.widgets import controls, preambles, rare_words, show, slow, stage, words
from w2v_app.widgets.default_words import is_function_word, with_direction
from w2v_app.widgets.vectors import InUse
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Vectors, word_map
from w2v_core.explore.word_map import (
    FEWEST_WORDS,
    METHODS,
    MOST_WORDS,
    WordMap,
    kept_neighbors,
    tsne,
)
from w2v_core.linalg import fit_plane
from w2v_core.models.cost import Cost

SETS = {"near": "Neighborhood", "common": "Common words", "list": "My list"}
USUAL_SIZE = {"near": 40, "common": 120}
MOST_CLUSTERS = 7  # as many as there are colors


class Shown(NamedTuple):
    used: InUse
    drawn: WordMap
    clusters: int  # as many as were asked for
    word: str
    neighbors: int  # asked for around that word; 0 if the map is of other words


def draw(used: InUse, word: str) -> Shown | None:
    vectors = used.vectors
    with stage.controls():
        which = controls.choice("of", "Words to map", SETS)
        chosen, size = _choose_words(vectors, which, word)
        with st.container(horizontal=True, gap="xsmall"):
            method = controls.tabs("by", "Method", METHODS)
            dims = int(controls.tabs("space", "Dimensions", {"2": "2-D", "3": "3-D"}))
        usual = min(5, max(1, len(chosen) // 8))
        clusters = controls.slider("clusters", "Clusters", 1, MOST_CLUSTERS, usual)
    if len(chosen) < FEWEST_WORDS:
        stage.picture().info(f"A map needs at least {FEWEST_WORDS} words that have vectors.")
        return None
    task = Task(
        "Draw the map",
        (vectors,),
        (tuple(chosen), method, dims, clusters),
        lambda _: word_map(vectors, chosen, method, dims, clusters),
        **_mapping_cost(len(chosen), vectors.dim, dims * (method == "tsne")),
    )
    with stage.picture():
        drawn = slow.need(task, about=f"**{METHODS[method]}** of {len(chosen):,} words.")
        pixels = show.picture_pixels(stage.HEIGHT - 60)
        words.chart(map_chart(drawn, word, height=stage.HEIGHT, pixels=pixels), "map")
    stage.finding(_faithfulness(drawn))

    st.caption(_how_to_read(drawn, word))
    if which == "near":
        rare_words.offer_for_all(vectors)
    brought = _draw_inherited(vectors, word, drawn.words if which == "near" else ())
    table = {
        "word": drawn.words,
        **brought,
        "cluster": drawn.clusters + 1,
        "neighbors kept": drawn.kept_each,
        "true nearest": [drawn.words[place] for place in drawn.nearest[:, 0]],
    } | dict(zip("xyz", drawn.points.T, strict=False))
    config = {name: st.column_config.NumberColumn(format="%.3f") for name in "xyz"}
    config["neighbors kept"] = st.column_config.NumberColumn(format="percent", step=0.01)
    words.table(table, "map", ["word", "true nearest"], column_config=config)
    return Shown(used, drawn, clusters, word, neighbors=size - 1 if which == "near" else 0)


def _choose_words(vectors: Vectors, which: str, word: str) -> tuple[list[str], int]:
    """The words to map, and the most that were asked for."""
    if which == "list":
        hint = "Words between commas, spaces or lines"
        typed = word_list(vectors, "mapped", "Your list", MOST_WORDS, placeholder=hint)
        return typed, MOST_WORDS
    n = controls.number("size", "How many", FEWEST_WORDS, MOST_WORDS, USUAL_SIZE[which], step=20)
    if which == "near":
        return [word, *dict(vectors.neighbors(word, n - 1, rare=rare_words.wanted()))], n
    skip = len(vectors) > n and controls.toggle("content", "Skip function words", True)
    common = with_direction(vectors)
    kept = (word for word in common if not (skip and is_function_word(word, vectors.reading)))
    return list(islice(kept, n)), n


def _draw_inherited(vectors: Vectors, word: str, mapped: Sequence[str]) -> dict[str, list[str]]:
    """Say how much of the map the start may explain. A `mapped` neighborhood gets a column."""
    if vectors.start is None:
        return {}
    said = "Training began at other vectors, so words may lie together here because they did there."
    if word not in mapped:
        st.caption(said)
        return {}
    marks = movement.inherited_column(vectors, word, mapped)["inherited"]
    marks[mapped.index(word)] = ""
    st.caption(
        f"{said} **Inherited** neighbors of {plain(word)}: {marks.count('yes'):,} of these "
        f"{len(mapped) - 1:,} words, marked in the table. They are no finding about this text."
    )
    return {"inherited": marks}


def _faithfulness(drawn: WordMap) -> str:
    nearest = f"{drawn.k} nearest words" if drawn.k > 1 else "nearest word"
    text = (
        f"**This picture keeps {drawn.kept:.0%} of each word's true {nearest}** among these "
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


def _mapping_cost(words: int, dim: int, tsne_dims: int) -> Cost:
    """A word map with its clusters, and with t-SNE if it has `tsne_dims`."""
    seconds = words**2 * (4e-7 + dim * 5e-10) + 0.008 * words * max(0, tsne_dims - 1)
    return Cost(seconds=seconds, memory=36 * words**2 + 32 * words * dim + 60e6 * bool(tsne_dims))


def listing(shown: Shown) -> Listing:
    moving = Listed(tsne, "t-SNE: from there, move the points so that neighbors stay near.")
    return [
        Listed(word_map, "Flatten the words' directions, and judge the picture."),
        Listed(fit_plane, "PCA: find the plane in which they spread most."),
        *[moving] * (shown.drawn.method == "tsne"),
        Listed(kept_neighbors, "How many true neighbors are still neighbors on the map."),
    ]


def script(script: Script, shown: Shown) -> None:
    preambles.vectors_in_python(script, shown.used)
    drawn, n = shown.drawn, shown.neighbors
    if n:
        line = "words = [$word, *dict(vectors.neighbors($word, $n$rare))]"
        script.add(line, word=shown.word, n=n, rare=preambles.rare_keyword(rare_words.wanted()))
    else:
        script.listed("words", drawn.words)
    script.add(
        """
        drawn = w2v.word_map(vectors, words, $method, dims=$dims, clusters=$clusters)
        print("neighbors kept:", drawn.kept)
        for word, point in zip(drawn.words[:10], drawn.points):
            print(word, *point)
        """,
        method=drawn.method,
        dims=drawn.points.shape[1],
        clusters=shown.clusters,
    )


VIEW = View("map", "Map", draw, listing, script, place=4, main=True)
