"""A word's nearest neighbors by cosine, set against random pairs, and the word's sentences."""

from functools import partial
from typing import NamedTuple

import streamlit as st

from w2v_app.charts import style
from w2v_app.charts.bars import word_bars
from w2v_app.charts.neighbors import among_random_pairs
from w2v_app.code import Listed, Listing, Script
from w2v_app.jobs.task import Task
from w2v_app.recipes import query_command
from w2v_app.report import findings, movement
from w2v_app.session import link
from w2v_app.views.explore import provenance
from w2v_app.widgets import controls, preambles, rare_words, sentences, slow, stage, words
from w2v_app.widgets.vectors import InUse
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Model, Vectors, concordance, neighborhood
from w2v_core.errors import counted
from w2v_core.explore.neighbors import RAREST, Neighbor, random_pairs
from w2v_core.movement import inherited, moved
from w2v_core.options import Option

LEAST_MOVED = 0.001  # that a chart to three places can show
NEIGHBORS = Option(default=10, label="Neighbors", help="", low=1, high=200)
RARITY = "random pairs this close"  # a column's name in the CSV
NEXT_WORDS = 6  # neighbors that get a button
FEW_USES = 50  # a word with fewer gets a warning


class Shown(NamedTuple):
    used: InUse
    word: str
    n: int  # neighbors


def draw(used: InUse, word: str) -> Shown:
    vectors = used.vectors
    with stage.controls():
        n = controls.setting("neighbors", NEIGHBORS, step=5)
    pairs = slow.cached(Task("Sample pairs", (vectors,), None, lambda _: random_pairs(vectors)))
    near = neighborhood(vectors, word, n, pairs, rare=rare_words.wanted())
    if not near:
        stage.picture().info("There is no other word to be near.")
        return Shown(used, word, n)
    listed = [each.word for each in near]
    brought = inherited(vectors, word, listed)
    stage.finding(_finding(vectors, word, near[0], len(brought)))
    with stage.picture():
        words.chart(among_random_pairs(pairs, near, brought, stage.HEIGHT), "random-pairs")
    with stage.controls():
        words.buttons("Go to", listed[:NEXT_WORDS], words.focus)
        rare_words.offer(vectors, word, n)
        _offer_next(used, word, near[0].word)

    left, right = st.columns([3, 2], gap="large")
    with left:
        letters = findings.letters_column(vectors, word, listed)
        _draw_table(near, letters, movement.inherited_column(vectors, word, listed))
    with right:
        st.markdown(
            f"Two words picked at random have a cosine of about {pairs.quantile(0.5):z.2f}, and 9 "
            f"pairs in 10 lie between {pairs.quantile(0.05):z.2f} and {pairs.quantile(0.95):z.2f}. "
            "*By chance* is how often they are as close as that neighbor. Some word has to be "
            "nearest, so a rare cosine does not yet make a reliable neighbor."
        )
        if (row := vectors.find(word)) is not None and vectors.counts is not None:
            seen = counted(int(vectors.counts[row]), "time")
            st.markdown(f"**{plain(word)}** was seen {seen}: rank {row + 1:,} of {len(vectors):,}.")
    if used.model and used.model.start:
        _draw_movement(used.model, word)
    _draw_sentences(used, word)
    return Shown(used, word, n)


def _finding(vectors: Vectors, word: str, nearest: Neighbor, n_inherited: int) -> str:
    said = (
        f"**Nearest to {plain(word)} is {plain(nearest.word)}**, at a cosine of "
        f"{nearest.cosine:z.2f}. Of random pairs, {_one_in(nearest.rarity)} are as close."
    )
    if n_inherited:
        return f"{said} Open dots are inherited from the start: {n_inherited} of these."
    count = vectors.count(word) if word in vectors else None
    if count is not None and count < FEW_USES:
        return f"{said} It was seen only {counted(count, 'time')}, so expect luck in this list."
    return said


def _offer_next(used: InUse, word: str, nearest: str) -> None:
    """The ways on, to the views that need the text."""
    if used.corpus is None:
        return
    with st.container(horizontal=True, gap="xsmall"):
        link.button(f"Why {plain(nearest)}?", key="why", view="why", other=None)
        link.button("Would another run agree?", view="trust")
        if used.trained_here and used.corpus.n_documents > 1 and used.corpus.columns:
            link.to("compare", "Did its use change?", view="corpora", word=word)


def _draw_table(near: list[Neighbor], letters: findings.Columns, brought: findings.Columns) -> None:
    table = {
        "word": [each.word for each in near],
        "cosine": [each.cosine for each in near],
        **brought,
        "count": [each.count for each in near],
        RARITY: [each.rarity for each in near],
        **letters,
    }
    if near[0].count is None:
        del table["count"]
    tip = "How many random pairs of words are this close"
    rarity = st.column_config.TextColumn("by chance", alignment="right", help=tip)
    words.table(
        table,
        "neighbors",
        shown=table | {RARITY: [_one_in(each.rarity) for each in near]},
        height="content" if len(near) <= 15 else 560,
        formats={"cosine": "%.3f", "count": "localized"},
        column_config={RARITY: rarity},
    )
    st.caption("Choose a word to put it in focus, here and on every other page.")
    if letters:
        st.caption(findings.LETTERS_CAPTION)
    if brought:
        st.caption(movement.INHERITED_CAPTION)


def _has_moved(vectors: Vectors) -> bool:
    return max(moved(vectors).values(), default=0) >= LEAST_MOVED


def _draw_movement(model: Model, word: str) -> None:
    assert model.start
    st.subheader(f"Moved since {plain(model.start.name)}", anchor=False)
    st.markdown(plain(movement.of_word(model, word)))
    if not _has_moved(model.vectors):
        st.caption(
            f"No word has moved as much as {LEAST_MOVED}, so these are still the start's vectors. "
            f"It takes more text, or more epochs. {movement.of_vocabulary(model)}"
        )
        return
    table = movement.most_moved_table(model)
    left, right = st.columns(2, gap="large")
    with left:
        st.markdown("**Moved most**, for their counts (content words first)")
        most, colors = table.pop("word"), [style.ACCENT, style.MUTED]
        words.chart(
            word_bars(most, table, "distance from the start", ".3f", colors=colors), "moved"
        )
    with right:
        st.markdown("**Every word**")
        every = {"word": list(model.moved), "moved": list(model.moved.values())}
        every["usual for its count"] = [model.usually_moved[each] for each in model.moved]
        formats = dict.fromkeys(list(every)[1:], "%.3f")
        words.table(every, "moved-words", formats=formats, height=390)
    st.caption(f"{movement.MOVED_CAPTION} {movement.of_vocabulary(model)}")


def _one_in(share: float) -> str:
    if share < RAREST:
        return f"under 1 in {1 / RAREST:,.0f}"
    return f"{share:.0%}" if share > 0.5 else f"1 in {float(f'{1 / share:.2g}'):,.0f}"


def _draw_sentences(used: InUse, word: str) -> None:
    if used.corpus is None or used.model is None:
        st.caption(
            f"Sentences need the text that made these vectors. {provenance.why_no_text(used)}"
        )
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader("In the text", anchor=False)
        quoted = controls.number("quoted", "Sentences", 1, 200, 6, step=5, width=140)
    stream = None
    if used.model.settings.phrases and word in used.vectors:  # "new" is not that of "new_york"
        stream = slow.need(provenance.contexts_task(used.corpus, used.model)).stream
    search = partial(concordance, used.corpus, word, stream=stream, literal=True)
    sentences.draw(search, quoted, "sentences")


def listing(shown: Shown) -> Listing:
    start = [
        Listed(inherited, "Mark the neighbors that were near at the start already."),
        Listed(moved, "Measure how far each word has turned from its start."),
    ]
    return [
        Listed(Vectors.cosines, "The cosine of every word with one vector."),
        Listed(Vectors.nearest, "Pass over the words that are too rare to trust."),
        Listed(Vectors.best, "Take the highest, but for the word itself."),
        Listed(random_pairs, "Sample pairs of words, to see what cosine chance gives."),
        *(start if shown.used.vectors.start is not None else []),
    ]


def script(script: Script, shown: Shown) -> None:
    file = preambles.vectors(script, shown.used)
    rare = rare_words.wanted()
    preambles.print_neighbors(script, shown.word, shown.n, rare=rare)
    if shown.used.trained_here and _has_moved(shown.used.vectors):
        script.add("""
            for word, distance in model.most_moved():
                print(word, distance)
        """)
    script.commands.append(query_command("neighbors", file, shown.word, shown.n, rare=rare))


VIEW = View("near", "Neighbors", draw, listing, script, place=1, main=True)
