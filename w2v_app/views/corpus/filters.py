"""What stop words, min count, subsampling and the shrinking window take away."""

from typing import Any

import numpy as np
import streamlit as st

from w2v_app.charts import chips
from w2v_app.charts.bars import named_bars
from w2v_app.jobs.task import Task
from w2v_app.session import link
from w2v_app.views.corpus import filtered, finding, listing, stop_list
from w2v_app.views.corpus.thinning import Fate, Thinning, neighborhood, thin
from w2v_app.widgets import show, sidebar, slow
from w2v_app.widgets.views import View
from w2v_app.wording import counted, plain
from w2v_core.models import cost
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus

TOKENS_SHOWN = 60
NEXT_SENTENCES = 3  # short sentences are followed by a few more
MARGIN = 3  # words shown beyond a window
SETTINGS = ("stop_words", "min_count", "subsample", "window", "shrink_window", "seed")


def draw() -> None:
    corpus = sidebar.corpus()
    settings = sidebar.settings(corpus, only=SETTINGS)
    stop_list.draw_in_sidebar(with_words=False)
    thinning = _thinning(corpus, settings)
    st.markdown(
        "Before any pair is made, three steps take words out and the gaps close up, so a window "
        "reaches words that were further apart. A fourth step then narrows the window."
    )
    _draw_steps(thinning, settings)
    here = finding.place(corpus, thinning.text, thinning.text)
    with st.container(border=True):
        st.markdown("**The text**, with what is taken out struck through")
        _draw_text(thinning, here)
    with st.container(border=True):
        _draw_window(thinning, here, settings.window)

    names = [stage.name for stage in thinning.stages]
    left, right = st.columns(2, gap="large")
    with left:
        pairs_left = [stage.pairs for stage in thinning.stages]
        labels = [f"{each:,.0f}" for each in pairs_left]
        figure = named_bars(names, pairs_left, labels, "pairs left after each step")
        show.chart(figure, "pairs-left")
    with right:
        _, words, tokens, pairs = zip(*thinning.stages, strict=True)
        table = {"after": names, "words": words, "tokens": tokens, "pairs": list(map(round, pairs))}
        config = dict.fromkeys(list(table)[1:], listing.GROUPED)
        show.table(table, "what-is-left", column_config=config)
    st.caption(
        "Subsampling is one random draw, and the shrinking window's pairs are an average. Training "
        "draws afresh in every epoch; change the seed to see another draw."
    )


def _thinning(corpus: Corpus, settings: Settings) -> Thinning:
    chosen = filtered.word_filter(settings)
    draws: dict[str, Any] = {
        "t": settings.subsample,
        "window": settings.window,
        "shrink": getattr(settings, "shrink_window", False),
        "seed": settings.seed,
    }
    return slow.need(
        Task(
            "Mark the text",
            (corpus,),
            (chosen, *draws.values()),
            lambda _: thin(corpus, chosen, **draws),
            **cost.stream(corpus, chosen, passes=3),
        )
    )


def _draw_steps(thinning: Thinning, settings: Settings) -> None:
    """A card for each step: what it takes, or a button that makes it take something."""
    words, counts = thinning.text.words, thinning.text.counts
    top = int(np.argmax(np.where(thinning.chances > 0, counts, 0)))
    whole, unstopped, known, drawn, shrunk = thinning.stages
    skipped = _skipped(thinning, top)
    odds = f"“{plain(words[top])}” in {skipped:.0%} of cases" if skipped else "the commonest most"
    wider = {"shrink_window": True, "window": max(settings.window, 2)}
    steps: list[tuple[float, str, str, dict[str, Any]]] = [
        (
            whole.tokens - unstopped.tokens,
            "token",
            f"Words that you list always go. You have listed {len(settings.stop_words) or 'none'}.",
            {"stop_words": (*settings.stop_words, words[top])},
        ),
        (
            unstopped.tokens - known.tokens,
            "token",
            f"Rare words go. To stay, a word needs a count of {settings.min_count:,}.",
            {"min_count": int(counts[counts > 0].min()) + 1} if np.ptp(counts) else {},
        ),
        (
            known.tokens - drawn.tokens,
            "token",
            f"Common words are skipped at random, {odds}.",
            {"subsample": 0.02 if whole.tokens < 100 else 0.001},
        ),
        (
            drawn.pairs - shrunk.pairs,
            "pair",
            "Each center draws its own reach, so near words count more.",
            wider if "shrink_window" in settings.options() else {},
        ),
    ]
    for column, stage, (lost, unit, why, trial) in zip(
        st.columns(4, border=True), thinning.stages[1:], steps, strict=True
    ):
        with column.container(gap="xsmall"):
            st.markdown(
                f"**{stage.name}**  \n"
                + (f"takes {counted(lost, unit)}" if lost else "takes nothing")
            )
            st.caption(why)
            if not lost and any(getattr(settings, name) != trial[name] for name in trial):
                link.button("Try it", key=f"try-{next(iter(trial))}", **trial)


def _draw_text(thinning: Thinning, here: finding.Place) -> None:
    starts, room = thinning.text.sentence_starts, TOKENS_SHOWN
    for sentence in range(here.sentence, len(starts) - 1)[: 1 + NEXT_SENTENCES]:
        first, end = int(starts[sentence]), int(starts[sentence + 1])
        if sentence > here.sentence and end - first > room:
            break
        start = first + (here.center - here.center % TOKENS_SHOWN) * (sentence == here.sentence)
        shown = range(start, min(start + room, end))
        marked = [_chip(thinning, token) for token in shown]
        st.html(chips.row(marked, before=start > first, after=shown.stop < end))
        room -= len(shown)


def _chip(thinning: Thinning, token: int) -> chips.Chip:
    word, fate = thinning.text.ids[token], Fate(thinning.fates[token])
    look, tag = {
        Fate.STOPPED: ("stopped", "stop word"),
        Fate.RARE: ("rare", f"count {thinning.text.counts[word]:,}"),
        Fate.SKIPPED: ("skipped", f"skip {_skipped(thinning, word):.0%}"),
        Fate.KEPT: ("plain", ""),
    }[fate]
    return chips.Chip(thinning.text.words[word], look, tag)


def _skipped(thinning: Thinning, word: int) -> float:
    """The chance that subsampling skips a word. It never sees those outside the vocabulary."""
    return 1 - (thinning.chances[word] or 1)


def _draw_window(thinning: Thinning, here: finding.Place, window: int) -> None:
    """One center's window on what is left, with the part that shrinking cuts off."""
    text = thinning.text
    first, end = text.sentence_starts[here.sentence : here.sentence + 2].tolist()
    fates = thinning.fates[first:end]
    kept = np.flatnonzero(fates == Fate.KEPT)
    if not len(kept):
        st.markdown(
            "**Nothing is left** of this sentence. Choose another, or leave fewer words out."
        )
        return
    center = int(kept.take(kept.searchsorted(here.center), mode="clip"))
    radius = int(thinning.radii[first + center])
    near, distances = neighborhood(fates, center, window + MARGIN)
    word = plain(text.words[text.ids[first + center]])
    reach = f"its full window of {window}" if radius == window else f"only {radius} of {window}"
    st.markdown(f"**What is left.** :blue[**{word}**] reaches {reach}.")
    marked = [
        chips.Chip(text.words[text.ids[first + at]], *_role(distance, radius, window))
        for at, distance in zip(near, distances, strict=True)
    ]
    st.html(chips.row(marked, before=bool(near[0] > kept[0]), after=bool(near[-1] < kept[-1])))
    if len(kept) > 1:
        following = kept[kept.searchsorted(center, side="right") % len(kept)]
        link.button("Next center", center=int(following) + 1)


def _role(distance: int, radius: int, window: int) -> tuple[str, str]:
    if distance == 0:
        return "center", "center"
    if distance <= radius:
        return "context", "context"
    return ("cut", "cut off") if distance <= window else ("plain", "")


VIEW: View[None] = View(name="filters", title="Taken away", place=6, draw=draw)
