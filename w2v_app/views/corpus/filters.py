"""What stop words, min count, subsampling and the shrinking (dynamic) window take from a text.

Subsampling of frequent words is from Mikolov et al. 2013, "Distributed representations of words
and phrases and their compositionality". Its formula is in `keep_probability`.
"""

from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from w2v_app.charts.bars import named_bars
from w2v_app.code import Code, Listed, Listing, Script
from w2v_app.jobs.task import Task
from w2v_app.session import link
from w2v_app.views.corpus import chips, cursor, preprocessing, vocabulary
from w2v_app.views.corpus.cursor import Cursor
from w2v_app.widgets import preambles, show, sidebar, slow, stage
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Corpus, WordFilter
from w2v_core.errors import counted
from w2v_core.models import cost
from w2v_core.settings import Settings
from w2v_core.text import ragged
from w2v_core.text.phrases import Tokens
from w2v_core.text.sampling import keep_probability
from w2v_core.text.vocabulary import joined_tokens, stop_set
from w2v_core.text.windows import count_pairs

TOKENS_SHOWN = 32
NEXT_SENTENCES = 3  # short sentences are followed by a few more
MARGIN = 3  # words shown beyond a window
SETTINGS = ("stop_words", "min_count", "subsample", "window", "shrink_window", "seed")


class Shown(NamedTuple):
    corpus: Corpus
    word_filter: WordFilter
    sampling: dict[str, Any]  # the keywords of `filter_statistics`


class Status(IntEnum):
    """What becomes of a token, in the order in which it is decided."""

    STOPPED = 0
    RARE = 1
    SKIPPED = 2  # by subsampling, in this one draw
    KEPT = 3


class Stage(NamedTuple):
    """What is left after a step."""

    name: str
    words: int
    tokens: int
    pairs: float


@dataclass(frozen=True, eq=False)
class FilterStatistics:
    """The filters' effect in one epoch. Training makes its own draws, afresh for each epoch."""

    text: Tokens  # phrases joined, nothing left out
    p_keep: np.ndarray  # (words,) by subsampling; 0 for a word outside the vocabulary
    status: np.ndarray  # (tokens,) Status
    radii: np.ndarray  # (tokens,) how far each token's window reaches
    stages: tuple[Stage, ...]  # all the text, then one after each of the four steps


def draw() -> Shown:
    corpus = sidebar.corpus()
    settings = sidebar.settings(corpus, only=SETTINGS)
    preprocessing.draw_stop_list(with_words=False)
    chosen = vocabulary.word_filter(settings)
    sampling: dict[str, Any] = {
        "t": settings.subsample,
        "window": settings.window,
        "shrink": getattr(settings, "shrink_window", False),
        "seed": settings.seed,
    }
    stats = slow.need(
        Task(
            "Mark the text",
            (corpus,),
            (chosen, *sampling.values()),
            lambda _: filter_statistics(corpus, chosen, **sampling),
            **cost.stream(corpus, chosen, passes=3),
        )
    )
    names, words, tokens, pairs = zip(*stats.stages, strict=True)
    stage.finding(
        f"An epoch sees **{tokens[-1]:,} of {counted(tokens[0], 'token')}**, and "
        f"**{pairs[-1]:,.0f} of {counted(pairs[0], 'pair')}**."
        + " Nothing is taken away yet: try a step."
        * (pairs[-1] == pairs[0] and tokens[-1] == tokens[0])
    )
    here = cursor.choose(corpus, stats.text, stats.text)
    with stage.controls():
        _draw_steps(stats, settings)
    with stage.picture():
        with st.container(border=True, gap="xsmall"):
            _draw_text(stats, here)
        with st.container(border=True):
            _draw_window(stats, here, settings.window)

    st.markdown(
        "Before any pair is made, three steps take words out and the gaps close up, so a window "
        "reaches words that were further apart. A fourth step then narrows the window."
    )
    left, right = st.columns(2, gap="large")
    with left:
        labels = [f"{each:,.0f}" for each in pairs]
        show.chart(named_bars(names, pairs, labels, "pairs left after each step"), "pairs-left")
    with right:
        table = {"after": names, "words": words, "tokens": tokens, "pairs": list(map(round, pairs))}
        formats = dict.fromkeys(["words", "tokens", "pairs"], "localized")
        show.table(table, "what-is-left", formats=formats)
    st.caption(
        "Subsampling is one random draw, and the shrinking window's pairs are an average. Training "
        "draws afresh in every epoch; change the seed to see another draw."
    )
    return Shown(corpus, chosen, sampling)


def filter_statistics(
    corpus: Corpus, word_filter: WordFilter, *, t: float, window: int, shrink: bool, seed: int
) -> FilterStatistics:
    """What stop words, min count, subsampling and the shrinking window each leave of a text.

    `t` is the subsampling threshold. The random choices are one draw, made from `seed`.
    """
    text = joined_tokens(corpus, word_filter, word_filter.phrases)
    stop_words = stop_set(corpus, word_filter)
    word_status = np.where(text.counts < word_filter.min_count, Status.RARE, Status.KEPT)
    word_status[[word in stop_words for word in text.words]] = Status.STOPPED
    known = word_status == Status.KEPT
    p_keep = np.zeros(len(text.words))
    p_keep[known] = keep_probability(text.counts[known], t)

    random = np.random.default_rng(seed)
    status = np.empty(len(text.ids), np.int8)
    for block in ragged.blocks(len(status)):
        ids = text.ids[block]
        skipped = known[ids] & (random.random(len(ids)) >= p_keep[ids])
        status[block] = np.where(skipped, Status.SKIPPED, word_status[ids])
    radii = random.integers(1 if shrink else window, window + 1, len(status), np.int8)

    def after(name: str, least: Status, shrinking: bool = False) -> Stage:
        starts = ragged.totals_before(text.sentence_starts, status, np.array(list(Status)) >= least)
        words = np.count_nonzero(text.counts[word_status >= least])
        return Stage(name, int(words), int(starts[-1]), count_pairs(starts, window, shrinking))

    stages = (
        after("All the text", Status.STOPPED),
        after("Stop words", Status.RARE),
        after("Min count", Status.SKIPPED),
        after("Subsampling", Status.KEPT),
        after("Shrinking window", Status.KEPT, shrink),
    )
    return FilterStatistics(text, p_keep, status, radii, stages)


def _draw_steps(stats: FilterStatistics, settings: Settings) -> None:
    """A row for each step: what it takes, or a button that makes it take something."""
    words, counts = stats.text.words, stats.text.counts
    top = int(np.argmax(np.where(stats.p_keep > 0, counts, 0)))
    skipped = _skip_probability(stats, top)
    odds = f"“{plain(words[top])}” in {skipped:.0%} of cases" if skipped else "the commonest most"
    captions = (
        f"Words that you list: {len(settings.stop_words) or 'none'} so far.",
        f"To stay, a word needs a count of {settings.min_count:,}.",
        f"Skips common words at random, {odds}.",
        "Each center draws its own reach.",
    )
    wider = {"shrink_window": True, "window": max(settings.window, 2)}
    trials: tuple[dict[str, Any], ...] = (
        {"stop_words": (*settings.stop_words, words[top])},
        {"min_count": int(counts[counts > 0].min()) + 1} if np.ptp(counts) else {},
        {"subsample": 0.02 if stats.stages[0].tokens < 100 else 0.001},
        wider if "shrink_window" in settings.options() else {},
    )
    for (before, after), caption, trial in zip(
        pairwise(stats.stages), captions, trials, strict=True
    ):
        lost, unit = float(before.tokens - after.tokens), "token"
        if after is stats.stages[-1]:  # the shrinking window takes no tokens
            lost, unit = before.pairs - after.pairs, "pair"
        taken = f"−{counted(lost, unit)}" if lost else "none taken"
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{after.name}**: {taken}  \n:small[{caption}]", width="stretch")
            if not lost and any(getattr(settings, name) != trial[name] for name in trial):
                link.button("Try it", key=f"try-{next(iter(trial))}", **trial)


def _draw_text(stats: FilterStatistics, here: Cursor) -> None:
    starts, room = stats.text.sentence_starts, TOKENS_SHOWN
    for sentence in range(here.sentence, stats.text.n_sentences)[: 1 + NEXT_SENTENCES]:
        first, end = int(starts[sentence]), int(starts[sentence + 1])
        if sentence > here.sentence and end - first > room:
            break
        start = first + (here.center - here.center % TOKENS_SHOWN) * (sentence == here.sentence)
        shown = range(start, min(start + room, end))
        marked = [_chip(stats, token) for token in shown]
        st.html(chips.row(marked, before=start > first, after=shown.stop < end))
        room -= len(shown)


def _chip(stats: FilterStatistics, token: int) -> chips.Chip:
    word, status = stats.text.ids[token], Status(stats.status[token])
    look, tag = {
        Status.STOPPED: ("stopped", "stop word"),
        Status.RARE: ("rare", f"count {stats.text.counts[word]:,}"),
        Status.SKIPPED: ("skipped", f"skip {_skip_probability(stats, word):.0%}"),
        Status.KEPT: ("plain", "\N{NO-BREAK SPACE}"),  # so that a row keeps its height
    }[status]
    return chips.Chip(stats.text.words[word], look, tag)


def _skip_probability(stats: FilterStatistics, word: int) -> float:
    """The chance that subsampling skips a word. It never sees those outside the vocabulary."""
    return 1 - (stats.p_keep[word] or 1)


def _draw_window(stats: FilterStatistics, here: Cursor, window: int) -> None:
    """One center's window on what is left, with the part that shrinking cuts off."""
    text = stats.text
    first, end = text.sentence_starts[here.sentence : here.sentence + 2].tolist()
    kept = first + np.flatnonzero(stats.status[first:end] == Status.KEPT)  # with the gaps closed
    if not len(kept):
        st.markdown(
            "**Nothing is left** of this sentence. Choose another, or leave fewer words out."
        )
        return
    center = min(int(kept.searchsorted(here.token)), len(kept) - 1)  # an index into `kept`
    word, radius = plain(text.words[text.ids[kept[center]]]), int(stats.radii[kept[center]])
    reach = f"its full window of {window}" if radius == window else f"only {radius} of {window}"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**What is left.** :blue[**{word}**] reaches {reach}.", width="stretch")
        if len(kept) > 1:
            link.button("Next center", center=int(kept[(center + 1) % len(kept)]) - first + 1)
    near = range(max(center - window - MARGIN, 0), min(center + window + MARGIN + 1, len(kept)))
    marked = [
        chips.Chip(text.words[text.ids[kept[at]]], *_role(abs(at - center), radius, window))
        for at in near
    ]
    st.html(chips.row(marked, before=near.start > 0, after=near.stop < len(kept)))


def _role(distance: int, radius: int, window: int) -> tuple[str, str]:
    """The look and the tag of a chip at this distance from the center."""
    if distance == 0:
        return "center", "center"
    if distance <= radius:
        return "context", "context"
    return ("cut", "cut off") if distance <= window else ("plain", "")


def listing(shown: Shown) -> Listing:
    return [
        Listed(keep_probability, "The commoner a word, the more often it is skipped."),
        Listed(filter_statistics, "Decide every token's fate, and count what each step leaves."),
    ]


def script(script: Script, shown: Shown) -> None:
    preambles.corpus(script, shown.corpus)
    script.options("keep", shown.word_filter)
    script.assign("left", filter_statistics, Code("corpus"), Code("keep"), **shown.sampling)
    script.add("""
        for step, words, tokens, pairs in left.stages:
            print(step, words, tokens, round(pairs))
    """)


VIEW = View("filters", "Taken away", draw, listing, script, place=6)
