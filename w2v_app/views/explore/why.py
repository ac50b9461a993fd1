"""Why two words are close: the cosine of their PPMI rows, split up by context word."""

from functools import partial
from typing import NamedTuple

import streamlit as st

from w2v_app.charts import style
from w2v_app.charts.bars import word_bars
from w2v_app.code import Listed, Listing, Script
from w2v_app.session import link
from w2v_app.views.explore import provenance
from w2v_app.widgets import controls, preambles, rare_words, sentences, slow, stage, words
from w2v_app.widgets.vectors import InUse
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import concordance
from w2v_core.explore.contexts import Context, Contexts, Explanation
from w2v_core.movement import inherited

ANY = "any context"  # no word has a space
DISTINCTIVE = 8  # contexts of each word alone
OWN_DRAWN = 4  # of those
SENTENCES = 6


class Shown(NamedTuple):
    used: InUse
    word: str
    other: str


def draw(used: InUse, word: str) -> Shown:
    corpus, model = provenance.require_text(used, "Explaining a similarity")
    vectors = used.vectors
    near = [other for other, _ in vectors.neighbors(word, 6, rare=rare_words.wanted())]
    with stage.controls():
        other = controls.text("other", "Compared with", placeholder=near[0])
        words.buttons("Neighbors", near, lambda each: link.update(other=each))
    if not other or vectors.spelling(other) == word:
        other = near[0]
    with stage.picture():
        text = slow.need(provenance.contexts_task(corpus, model))
    found = text.explain(word, other)
    both, window = (found.a, found.b), model.settings.window
    a, b = map(plain, both)
    is_inherited = bool(inherited(vectors, found.a, [found.b]))

    stage.finding(_finding(found, is_inherited))
    with stage.picture():
        _draw_picture(found)
    st.markdown(_summary(found, window, has_start=bool(model.start)))
    if is_inherited:
        st.info(
            f"**Inherited:** {b} was already near {a} in the vectors that training started from. "
            "Any shared contexts are this text's, but they are not what brought the two together.",
            icon=":material/history:",
        )
    elif model.start:
        st.caption("Training started from other vectors, in which these two were not neighbors.")
    if found.letters:
        st.caption(
            f"fastText also builds both words from the piece “{plain(found.letters)}”, so part of "
            "their cosine is spelling, which no context explains."
        )
    if found.shared:
        _draw_contexts(found.shared, found, "shared-contexts")

    st.subheader("What tells them apart", anchor=False)
    distinctive = found.only_a[:DISTINCTIVE], found.only_b[:DISTINCTIVE]
    sides = zip(st.columns(2, gap="large"), (a, b), distinctive, strict=True)
    for place, (column, name, own) in enumerate(sides, 1):
        with column:
            st.markdown(f"More typical of **{name}**")
            _draw_contexts(own, found, f"contexts-of-word-{place}")

    st.subheader("The sentences behind it", anchor=False)
    listed = [each.word for each in (*found.shared, *distinctive[0], *distinctive[1])]
    choices = [*dict.fromkeys(listed), ANY]
    usual = choices[0] if found.shared else ANY  # so that both words have sentences
    beside = controls.choice("beside", "With this word in the window", choices, usual, width=240)
    find = partial(concordance, corpus, stream=text.stream, literal=True, window=window)
    for place, column, each in zip((1, 2), st.columns(2, gap="large"), both, strict=True):
        with column:
            st.markdown(f"**{plain(each)}**")
            search = partial(find, each, near=None if beside == ANY else beside)
            sentences.draw(search, SENTENCES, f"sentences-of-word-{place}")
    return Shown(used, word, other)


def _finding(found: Explanation, is_inherited: bool) -> str:
    said = f"**{plain(found.a)} and {plain(found.b)}: cosine {found.cosine:z.2f}.**"
    if is_inherited:
        return f"{said} They were near before this text was read, so it is not the reason."
    if not found.shared:
        return f"{said} They share no context: each keeps company of its own."
    first = plain(", ".join(each.word for each in found.shared[:3]))
    return f"{said} Both keep the company of *{first}*."


def _draw_picture(found: Explanation) -> None:
    """The shared contexts; if there is none, each word's own."""
    if found.shared:
        names, shares = zip(*(each[:2] for each in found.shared), strict=True)
        title, series = "share of the similarity", {"share": shares}
        words.chart(
            word_bars(names, series, title, ".1%", colors=[style.CONTEXT]), "shared-contexts"
        )
    elif own := [*found.only_a[:OWN_DRAWN], *found.only_b[:OWN_DRAWN]]:
        names, _, *counts = zip(*(each[:4] for each in own), strict=True)
        both = (f"with {style.label(each)}" for each in (found.a, found.b))
        figure = word_bars(names, dict(zip(both, counts, strict=True)), "times in the window")
        words.chart(figure, "own-contexts")


def _summary(found: Explanation, window: int, has_start: bool) -> str:
    text = "Beyond its start, the" if has_start else "The"
    text += f" model saw only which words stand at most {window} apart. "
    if not found.shared:
        return text + (
            "These two share **no** context more often than by chance, so their cosine comes from "
            "standing together, from words farther afield, or from luck."
        )
    return text + (
        f"These two share **{found.n_shared:,}** context{'s' * (found.n_shared > 1)} more often "
        f"than by chance. Counting contexts alone gives a cosine of {found.profile_cosine:.2f}, "
        "which the picture splits up. It measures the model's evidence, so it is not the same "
        "number as the model's cosine."
    )


def _draw_contexts(contexts: list[Context], found: Explanation, name: str) -> None:
    if not contexts:
        st.caption("Nothing.")
        return
    with_a, with_b = f"times with {found.a}", f"times with {found.b}"
    table = {
        "context": [each.word for each in contexts],
        "share": [each.share for each in contexts],
        with_a: [each.with_a for each in contexts],
        with_b: [each.with_b for each in contexts],
    }
    config = {"share": st.column_config.NumberColumn(format="percent", step=0.001)}
    words.table(table, name, ["context"], column_config=config, height="content", row_height=31)


def listing(shown: Shown) -> Listing:
    return [
        Listed(Contexts.counts, "Count the words that stand near one word."),
        Listed(Contexts.profile, "Keep those that do so more often than by chance."),
        Listed(Contexts.explain, "Split the two profiles' cosine into each context's share."),
    ]


def script(script: Script, shown: Shown) -> None:
    preambles.model_in_python(script, shown.used)
    script.add(
        """
        found = w2v.explain(corpus, model, $word, $other)
        print("cosine:", found.cosine)
        for context in found.shared:
            print(context.word, context.share, context.with_a, context.with_b)
        """,
        word=shown.word,
        other=shown.other,
    )


VIEW = View("why", "Why?", draw, listing, script, place=2, main=True)
