"""Two models: where do their neighbors agree?"""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_app import estimates, wording
from w2v_app.charts.comparison import overlaps
from w2v_app.jobs.task import Task
from w2v_app.recipes import for_models
from w2v_app.report import findings
from w2v_app.report.comparing import models_report
from w2v_app.session import frame, link
from w2v_app.sources import downloads
from w2v_app.sources.corpora import settings_for
from w2v_app.views.compare import shared
from w2v_app.widgets import controls, models, show, sidebar, slow, vectors, words
from w2v_app.widgets.vectors import TRAINED, InUse, vector_file
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core.compare.agreement import Agreement, compare_models
from w2v_core.models.train import MODELS
from w2v_core.settings import Settings
from w2v_core.text.vocabulary import WordFilter

NAMES = ("Model A", "Model B")
IN_SIGHT = ("dim", "window", "seed")
LISTED = 200
PERCENT = st.column_config.NumberColumn(format="percent")


def draw() -> None:
    a = vectors.in_use(outdated=False, label="Train model A")
    b, b_name = _model_b(a)
    agreement = slow.need(_agreeing(a, b, "Compare A and B"))
    reseeded = findings.differ_in_seed(a.model, b.model)
    summary = st.container()
    again = None if reseeded else _with_another_seed(a)
    baseline = slow.offer(_agreeing(a, again, "Compare the two seeds")) if again else None

    table = findings.agreement_table(agreement, baseline)
    left, right = st.columns(2, gap="large")
    with left:
        show.chart(overlaps(agreement, baseline), "overlap")
    with right:
        st.markdown("**The words that differ most.** Click one to compare it.")
        formats = {"overlap": PERCENT, "with another seed": PERCENT, "distance": shared.TWO_PLACES}
        shown = {name: cells[:LISTED] for name, cells in table.items()}
        words.table(table, "differences", shown=shown, height=248, column_config=formats)
        st.caption(findings.AGREEMENT_CAPTION)

    def spell(typed: str) -> str:
        agreement.neighbors(typed)  # refuses a word that either model lacks
        return a.vectors.spelling(typed)

    st.subheader("One word in both models", anchor=False)
    word = shared.word_in_focus(table["word"][0], spell)
    shared.draw_neighbors(NAMES, (a.vectors, b.vectors), word, agreement.neighbors(word))
    shared.draw_map((a.vectors, b.vectors), len(agreement.words), word, agreement.map, NAMES)

    first = vector_file(a, a.link_name, "a.w2v")
    third = [vector_file(again, TRAINED, "a-again.w2v")] if again and baseline else []
    second = vector_file(b, b_name, "b.w2v").apart_from(first, *third)
    recipe = for_models(first, [second, *third], word)
    names, both = (a.name, b.name), (a.model, b.model)
    with summary:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.header(findings.agreement_headline(agreement), anchor=False)
            downloads.report(
                "models", lambda: models_report(names, both, agreement, baseline, word, recipe)
            )
        st.markdown(findings.agreement_verdict(agreement, baseline, reseeded))


def _model_b(a: InUse) -> tuple[InUse, str]:
    """The second model, and its name in the link."""
    offered = {TRAINED: "Trained on the same text"} if a.trained_here else {}
    offered |= vectors.titles()
    if len(offered) > 1 and not a.trained_here:
        offered.pop(a.link_name, None)
    st.markdown(f"**Model A** is the sidebar's: {plain(a.name)}.")
    row = st.container(horizontal=True)
    with row:
        name = vectors.second("Model B", offered, width=290)
    if name != TRAINED:
        if (opened := vectors.named(name)) is None:
            raise frame.Halt
        if opened.vectors is a.vectors:
            st.info("A and B are the same vectors. Open or train a second set.")
            with st.container(horizontal=True):
                link.button("Open a file", vectors=vectors.UPLOAD, b=name)
                link.button(
                    "Train on State of the Union addresses", vectors=TRAINED, corpus="sotu", b=name
                )
            raise frame.Halt
        return InUse(opened.name, opened.vectors, opened.model, None, False), name

    assert a.model
    settings = _settings_b(a.model.settings, row)
    model = models.trained(sidebar.corpus(), settings, outdated=False, label="Train model B")
    changes = wording.differences(settings, a.model.settings)
    title = f"the same with {changes}" if changes else "itself"
    if type(settings) is not type(a.model.settings):
        title = settings.title
    return InUse(title, model.vectors, model, a.corpus, True), name


def _settings_b(a: Settings, row: DeltaGenerator) -> Settings:
    """A's settings with the next seed, and whatever the link changes as `b_dim`, `b_window`, …"""
    titles = {name: kind.title for name, kind in MODELS.items()}
    with row:
        kind = controls.choice("b_model", "Kind", titles, a.name, width=130)
    usual = a
    if kind != a.name:
        same_words = {name: getattr(a, name) for name in WordFilter.options()}
        usual = settings_for(sidebar.corpus(), kind, **same_words)
    usual = replace(usual, seed=_next_seed(a))
    more = st.expander("More settings of model B").container(horizontal=True)
    chosen = {}
    for name, option in usual.options().items():
        with row if name in IN_SIGHT else more:
            own = replace(option, default=getattr(usual, name))
            chosen[name] = controls.setting(
                f"b_{name}", own, width=130 if name in IN_SIGHT else 200
            )
    return replace(usual, **chosen)


def _with_another_seed(a: InUse) -> InUse | None:
    """The yardstick for any other difference."""
    if not (a.trained_here and a.model and a.corpus):
        return None
    settings = replace(a.model.settings, seed=_next_seed(a.model.settings))
    task = models.training(a.corpus, settings, "Train A with another seed")
    model = slow.offer(task, about="How much of this difference is noise? A second run of A tells.")
    return replace(a, vectors=model.vectors, model=model) if model else None


def _next_seed(settings: Settings) -> int:
    return (settings.seed + 1) % 2**31


def _agreeing(a: InUse, b: InUse, button: str) -> Task[Agreement]:
    both = (a.vectors, b.vectors)
    cost = estimates.agreeing(*both)
    return Task("Compare models", both, (), lambda _: compare_models(*both), button=button, **cost)


VIEW: View[None] = View(name="models", title="Two models", place=1, draw=draw)
