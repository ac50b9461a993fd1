"""fastText: a word taken apart into character n-grams, and what each adds to its vector.

Bojanowski et al. (2017), Enriching Word Vectors with Subword Information.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_app.charts import style
from w2v_app.charts.bars import named_bars, neighbor_bars
from w2v_app.code import Listed, Listing, Script
from w2v_app.jobs.task import Task
from w2v_app.recipes import query_command
from w2v_app.session import link
from w2v_app.views.training import monitoring
from w2v_app.widgets import controls, preambles, prose, rare_words, show, slow, stage, words
from w2v_app.widgets.default_words import has_direction
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Corpus, FastText, InputError, Model
from w2v_core.lookup import STAR
from w2v_core.models import cost
from w2v_core.models.fasttext import ngram_hashes, ngrams
from w2v_core.vectors import Ranking

LONG_ENOUGH = 8  # letters, for a typo to leave most n-grams whole
SEARCHED = 300  # common words, for the example
ENOUGH_DIM = 8
LONGEST_WORD = 40
EXAMPLES = 4
MOST_BARS = 18  # which fit the stage


class Shown(NamedTuple):
    corpus: Corpus
    model: Model
    word: str  # as typed


def draw(corpus: Corpus, settings: FastText) -> Shown:
    with stage.picture():
        model = monitoring.trained(corpus, settings)
    common = model.vectors.words[:SEARCHED]
    # Misspelled, a word with a star would be taken for a pattern.
    real = max(common, key=lambda word: (STAR not in word, min(len(word), LONG_ENOUGH)))
    real = real[: LONGEST_WORD - 1]
    with stage.controls():
        typo = misspell(real)
        typed = controls.text("spelling", "Any word, or a misspelling", typo) or typo
        with st.container(horizontal=True, gap="xsmall"):
            for at, example in enumerate((real, typo, f"un{real}ish"[:LONGEST_WORD])):
                link.button(plain(example), key=f"example-{at}", spelling=example)
        st.caption(
            f"Every run of {settings.shortest_ngram} to {settings.longest_ngram} letters, an "
            "*n-gram*, has a vector, and a word is the mean of its pieces. Click a neighbor to "
            "take it apart."
        )

    word = model.vectors.spelling(typed)

    def run(_: object) -> tuple[list[Subword], list[Ranking]]:
        parts = subwords(model, word)
        nearest = model.vectors.nearest
        return parts, [nearest(p.vector, 3) if p.vector.any() else Ranking() for p in parts]

    searches = 2 * len(settings.ngrams(word[:LONGEST_WORD]))  # among spellings, and among vectors
    priced = cost.searching(model.vectors, searches)
    with stage.picture():
        parts, nearest = slow.need(Task("Take the word apart", (model,), word, run, **priced))
    stage.finding(_summary(word, parts))
    if not any(part.vector.any() for part in parts):
        return Shown(corpus, model, typed)
    shares, near = stage.picture().columns(2)
    with shares:
        cut = f": the largest {MOST_BARS} of {len(parts)}" * (len(parts) > MOST_BARS)
        st.markdown(f"What each piece adds{cut}")
        show.chart(share_bars(parts), "pieces")
    with near:
        st.markdown(f"Nearest to {prose.word(word)}")
        cosines = dict(model.vectors.neighbors(word, rare=rare_words.wanted()))
        figure = neighbor_bars(model.vectors, cosines)
        words.chart(figure, "neighbors", lambda point: {"spelling": point["customdata"]})
    with stage.controls():
        rare_words.offer(model.vectors, word)
        if settings.dim < ENOUGH_DIM:
            st.caption("In so few dimensions, many words point almost the same way.")
            link.button("Try the State of the Union", corpus="sotu", model="fasttext")
    st.markdown(
        "fastText is skip-gram with pieces, so a word that was never in the text still gets a "
        "vector. Spelling can mislead: words that merely look alike are drawn together too."
    )
    _draw_table(parts, nearest)
    st.caption(
        "< and > mark a word's ends. Each n-gram is hashed into one of "
        f"{settings.buckets:,} buckets; the {len(model.tables['buckets']):,} in use have a row, "
        "and the others take no memory. Shares add up to 100%; a piece that points away from the "
        "whole has a negative one."
    )
    return Shown(corpus, model, typed)


def misspell(word: str) -> str:
    """The word with its middle letter dropped or, if it is short, with its last one doubled."""
    middle = len(word) // 2
    return word[:middle] + word[middle + 1 :] if len(word) > 6 else word + word[-1:]


@dataclass(frozen=True, eq=False)
class Subword:
    """A row of the input table that goes into the mean."""

    text: str
    bucket: int | None  # None for the word's own row
    vector: np.ndarray  # (D,); zero if training never used the bucket
    share: float  # its part of the word vector's length; the shares add up to 1
    words: int  # how many words of the vocabulary contain it
    examples: tuple[str, ...]  # the commonest of them

    @property
    def collides(self) -> bool:
        """A hash collision: no word has it, but it shares a bucket with another n-gram."""
        return not self.words and bool(self.vector.any())


def subwords(model: Model, typed: str) -> list[Subword]:
    """The rows that fastText averages for a word: its own, if it has one, and its n-grams'.

    The word's vector is v = Σ rows / n, so each row adds (row·v) / (n·v·v) of it.
    """
    settings, vectors = model.settings, model.vectors
    if not isinstance(settings, FastText):
        raise InputError(f"{settings.title} has no n-grams. Train a fastText model.")
    word = vectors.spelling(typed)
    if not 0 < len(word) <= LONGEST_WORD:
        raise InputError(f"Type a word of 1 to {LONGEST_WORD} letters.")
    texts = settings.ngrams(word)
    buckets: list[int | None] = settings.buckets_of(word)[0].tolist()
    rows = settings.ngram_vectors(model.tables, word)
    wrapped = [f"<{each}>" for each in vectors.words]
    having = [[each[1:-1] for each in wrapped if text in each] for text in texts]
    if word in vectors.index:
        texts, buckets, having = [word, *texts], [None, *buckets], [[word], *having]
        rows = np.vstack([model.tables["input"][vectors.index[word]], rows])
    total = rows.sum(axis=0, dtype=float)
    shares = rows @ total / (total @ total or 1)
    counts, examples = map(len, having), (tuple(words[:EXAMPLES]) for words in having)
    return list(map(Subword, texts, buckets, rows, shares.tolist(), counts, examples))


def share_bars(parts: list[Subword]) -> go.Figure:
    """The pieces that add or take away most, in their own order."""
    largest = sorted(parts, key=lambda part: -abs(part.share))[:MOST_BARS]
    drawn = [part for part in parts if part in largest]
    return named_bars(
        [_name(part) for part in drawn],
        [part.share for part in drawn],
        [f"{part.share:z.0%}" if part.vector.any() else "never seen" for part in drawn],
        "share of the word's vector",
        color=[style.MUTED if part.collides else style.ACCENT for part in drawn],
        row=19,
    )


def _name(part: Subword) -> str:
    return "its own row" if part.bucket is None else part.text


def _summary(word: str, parts: list[Subword]) -> str:
    if parts and parts[0].bucket is None:
        return (
            f"{prose.word(word)} is in the vocabulary. Its own row gives **{parts[0].share:z.0%}** "
            f"of its vector, and its {len(parts) - 1} n-grams give the rest."
        )
    known, colliding = sum(part.words > 0 for part in parts), sum(part.collides for part in parts)
    text = (
        f"{prose.word(word)} is not in the vocabulary, so skip-gram would have no vector for it. "
    )
    if not known + colliding:
        return text + "Nor has fastText: no word here shares an n-gram with it. Try a closer one."
    text += f"**{known} of its {len(parts)}** n-grams are in words that were trained."
    if colliding:
        text += f" {colliding} more, in gray, share a bucket with another by accident."
    return text


def _draw_table(parts: list[Subword], nearest: list[Ranking]) -> None:
    columns = {
        "piece": [_name(part) for part in parts],
        "share": [round(100 * part.share, 1) for part in parts],
        "words with it": [part.words for part in parts],
        "such as": [", ".join(part.examples) for part in parts],
        "nearest to it alone": [", ".join(dict(near)) for near in nearest],
        "bucket": ["" if part.bucket is None else str(part.bucket) for part in parts],
    }
    lists = ["such as", "nearest to it alone"]
    words.table(columns, "pieces", (), lists=lists, formats={"share": "%.1f%%"})


def listing(shown: Shown) -> Listing:
    return [
        Listed(ngrams, "Cut the word into runs of letters."),
        Listed(ngram_hashes, "Turn each run into a number, which picks its row."),
        Listed(subwords, "Look up every piece, and measure its share of the word's vector."),
    ]


def script(script: Script, shown: Shown) -> None:
    corpus, model, word = shown
    file = preambles.model(script, corpus, model)
    if has_direction(model.vectors, word):
        lines = """
            for piece in subwords(model, $word):
                if piece.bucket is not None:
                    print(piece.text, "percent:", round(100 * piece.share, 1))
        """
        script.add(lines, subwords, word=word)
        preambles.print_neighbors(script, word, of="model.vectors", rare=rare_words.wanted())
        script.commands.append(query_command("neighbors", file, word))


VIEW = View(
    "fasttext", "Pieces of words", draw, listing, script, place=4, main=True, models=("fasttext",)
)
